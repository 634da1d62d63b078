package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// pickStage puts markup in a box whose top left is at (100, 224) in the viewport, on a page that notes what it hears.
const pickStage = `<style>body{margin:0} main{position:relative;left:100px;top:180px;width:300px} p{margin:0;line-height:40px}
	button,input,select,iframe{width:200px;height:40px;border:0}</style><main>%s</main>
	<script>heard = []; for (const type of 'pointerdown mousedown mouseup click dblclick keydown keyup input submit'.split(' '))
		addEventListener(type, () => heard.push(type), true)</script>`

var pickSpot = harness.Point{X: 150, Y: 244}

func pickNear(a, b harness.Box) bool {
	near := func(a, b float64) bool { return a-b <= 1 && b-a <= 1 }
	return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Width, b.Width) && near(a.Height, b.Height)
}

// pickOutlined waits for the label of the outline in Select, which gives a tag and a size.
func pickOutlined(tab *harness.Tab, tag string, width, height int) {
	tab.Find("StaticText", fmt.Sprintf("%d × %d", width, height))
	tab.Find("StaticText", tag)
}

// hoverInFrame moves the pointer until the element is outlined. A frame hears of Select a moment later, and until it
// has been drawn the browser gives its pointer events to the parent.
func hoverInFrame(tab *harness.Tab, at harness.Point, tag string, width, height int) {
	_ = browsertest.Poll(browsertest.Patience, func() error { // pickOutlined says what is there instead.
		tab.Hover(at)
		_, err := tab.Peek("StaticText", tag)
		return err
	})
	pickOutlined(tab, tag, width, height)
}

func TestPickAnything(t *testing.T) {
	t.Parallel()
	const framed = `<style>body{margin:0} button,iframe{width:200px;height:40px;border:0;display:block}</style>`
	site := harness.Serve(t, harness.Pages{
		"/":       "<p>Start",
		"/button": framed + `<button onclick="document.title='clicked'">Framed</button>`,
	})
	other := site.CrossSiteURL()
	site.Set("/nest", framed+`<x-a><template shadowrootmode=closed><iframe style="border:0" src="`+site.URL+`/button"></iframe></template></x-a>`)
	app := harness.Shared(t).OpenURL(site.URL + "/")

	for i, test := range []struct {
		name, html, selector, text string
		within                     []string
	}{
		{"disabled button", `<button disabled>Pay</button>`, "button", "Pay", nil},
		{"link", `<p><a href=/away>A link that leads away</a>`, `a[href="/away"]`, "A link that leads away", nil},
		{"submit button", `<form action=/away><button>Send</button></form>`, "button", "Send", nil},
		{"drop-down", `<select><option>One<option selected>Two</select>`, "select", "Two", nil},
		{"password", `<input type=password value=hunter2>`, `input[type="password"]`, "", nil},
		{"password on show", `<input autocomplete=current-password value=hunter2>`, "input", "", nil},
		{"SVG shape", `<svg width=200 height=40><rect width=200 height=40 /></svg>`, "rect", "", nil},
		{"SVG text", `<svg width=200 height=40><text y=30 font-size=30>Label</text></svg>`, "text", "Label", nil},
		{"under an empty overlay", `<p>Words<i hidden>not these</i></p><div style="position:fixed;inset:0"></div>`, "p", "Words", nil},
		{"under a stretched link", `<style>a::after{content:'';position:absolute;inset:0}</style><p>Words</p><a href=/away>More</a>`, "p", "Words", nil},
		{"under a tint", `<p>Words</p><div style="position:fixed;inset:0;background:#f002;pointer-events:none"></div>`, "p", "Words", nil},
		{"pointer-events: none", `<p>Under</p><b style="position:absolute;inset:0;background:#fff;pointer-events:none">Tip</b>`, "b", "Tip", nil},
		{
			"pointer-events: none on a large page",
			`<p>Under</p><b style="position:absolute;inset:0;background:#fff;pointer-events:none">Tip</b><div hidden>` + strings.Repeat("<i></i>", 6000) + `</div>`,
			"b", "Tip", nil,
		},
		{"inert", `<div inert><p>Asleep</p></div>`, "p", "Asleep", nil},
		{"behind a modal", `<p>Behind</p><dialog id=d>Hello</dialog><script>d.showModal()</script>`, "p", "Behind", nil},
		{"open shadow root", `<x-a><template shadowrootmode=open><p>In <slot></slot></p></template><b>it</b></x-a>`, "p", "In it", []string{"x-a"}},
		{"words in a slot", `<x-a style="display:block"><template shadowrootmode=open><slot style="display:block;line-height:40px"></slot></template>Item</x-a>`, "x-a", "Item", nil},
		{
			"closed shadow roots",
			`<div id=a><template shadowrootmode=closed><x-b><template shadowrootmode=closed><button style="width:200px;height:40px">Deep</button></template></x-b></template></div>`,
			"button", "Deep", []string{"#a", "x-b"},
		},
		{"srcdoc frame", `<iframe srcdoc="` + framed + `<button>Framed</button>"></iframe>`, "button", "Framed", []string{"iframe"}},
		{"sandboxed frame", `<iframe sandbox src=/button></iframe>`, "button", "Framed", []string{"iframe"}},
		{"cross-site frame", `<iframe id=pay src="` + other + `/button"></iframe>`, "button", "Framed", []string{"#pay"}},
		{"frames in frames", `<iframe src="` + other + `/nest"></iframe>`, "button", "Framed", []string{"iframe", "x-a", "iframe"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			app, path := app.With(t), fmt.Sprintf("/%d", i)
			site.Set(path, fmt.Sprintf(pickStage, test.html))
			app.Tab.Navigate(site.URL + path)
			app.Tab.Select()
			app.Tab.Hover(pickSpot)
			if len(test.within) > 0 && test.selector == "button" {
				hoverInFrame(app.Tab, pickSpot, "button", 200, 40)
			}
			pin := app.PinAt(pickSpot, fmt.Sprint(i)).Pin

			if pin.Selector != test.selector || pin.Text != test.text || !slices.Equal(pin.Within, test.within) {
				t.Errorf("picked %q %q within %q, want %q %q within %q", pin.Selector, pin.Text, pin.Within, test.selector, test.text, test.within)
			}
			if want := (harness.Box{X: 100, Y: 224, Width: 200, Height: 40}); test.selector == "button" && !pickNear(pin.Box, want) {
				t.Errorf("its box is %v, want %v", pin.Box, want)
			}
			if heard := app.Tab.Eval(`location.pathname + heard`); heard != path {
				t.Errorf("the page is at, and has heard, %q", heard)
			}
			app.Tab.Run("window.d?.close()") // A marker hides under a modal.
			app.Tab.FindWhen("button", fmt.Sprint("Comment ", len(app.State().Comments)), "on its corner", func(marker harness.Control) bool {
				at, corner := marker.Centre(), pin.Box.TopRight()
				return pickNear(harness.Box{X: at.X, Y: at.Y}, harness.Box{X: corner.X, Y: corner.Y})
			})
		})
	}
}

func TestPickLeavesScrollingAlone(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, fmt.Sprintf(pickStage, `<input id=field>
		<div id=inner style="height:200px;overflow:scroll"><p style="height:2000px">Tall</p></div><p style="height:4000px">`))
	tab := app.Tab
	tab.Select()
	inner := tab.Box("#inner")

	tab.Wheel(inner.Centre(), 0, 100)
	tab.WaitFor(`inner.scrollTop == 100`)
	tab.Click(harness.Point{X: inner.X + inner.Width - 7, Y: inner.Y + inner.Height - 50})
	tab.WaitFor(`inner.scrollTop > 150`)

	tab.Run(`field.focus()`)
	tab.Type("k/")
	tab.Key("PageDown")
	tab.WaitFor(`scrollY > 300`)
	if _, err := tab.Peek("textbox", harness.PinBox); err == nil {
		t.Error("a click on a scrollbar picked something")
	}
	if got := tab.Eval(`field.value + heard`); got != "" {
		t.Errorf("the page heard %q", got)
	}

	tab.Key("Escape")
	tab.FindWhen("button", "Select", "off", func(c harness.Control) bool { return !c.Pressed })
	tab.Type("k")
	tab.WaitFor(`field.value == 'k'`)
}

func TestPickWithKeysAlone(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Pages{"/frame": `<body style="margin:0"><b style="display:block;width:70px;height:20px">Framed</b>`})
	site.Set("/", `<style>body{margin:0;width:500px} li,iframe{display:block;height:30px;border:0} ul{margin:0;padding:0}</style>
		<ul><li>One<li hidden style="display:none">Hidden<li style="height:31px">Two</ul><iframe src="`+site.CrossSiteURL()+`/frame"></iframe>`)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	tab := app.Tab
	tab.WaitFor(`document.readyState == 'complete'`)
	step := func(key, tag string, width, height int) {
		t.Helper()
		tab.Key(key)
		pickOutlined(tab, tag, width, height)
	}
	pick := func(text string) {
		t.Helper()
		tab.Key("Enter")
		if pin := app.Describe(text).Pin; pin.Text != text {
			t.Errorf("picked %q, want %q", pin.Text, text)
		}
	}

	tab.Key("S", browsertest.Alt, browsertest.Shift)
	step("ArrowDown", "body", 500, 91)
	step("ArrowDown", "ul", 500, 61)
	step("ArrowDown", "li", 500, 30)
	step("ArrowRight", "li", 500, 31)
	pick("Two")
	step("ArrowUp", "ul", 500, 61)
	step("ArrowRight", "iframe", 300, 30)
	step("ArrowDown", "body", 300, 20)
	step("ArrowDown", "b", 70, 20)
	pick("Framed")
	step("ArrowUp", "body", 300, 20)
	step("ArrowUp", "iframe", 300, 30)
	step("ArrowLeft", "ul", 500, 61)
}

func TestPickHoldsHoverMenusOpen(t *testing.T) {
	t.Parallel()
	const menu = `<style>body{margin:0} #trigger{width:200px;height:40px;background:#eee} #menu{display:none;width:120px;height:60px;background:#ccc}</style>
		<div id=around style="width:200px"><div id=trigger>Account</div><div id=menu>Sign out</div></div>`
	const byCSS = menu + `<style>#around:hover #menu{display:block}</style>`
	const byScript = menu + `<script>around.onpointerenter = () => menu.style.display = 'block'; around.onpointerleave = () => menu.style.display = ''</script>`
	const tellParent = `<script>new ResizeObserver(() => top.postMessage(menu.offsetHeight > 0, '*')).observe(menu)</script>`
	const listen = `<script>onmessage = ({data}) => window.isOpen = data</script>`
	site := harness.Serve(t, harness.Pages{"/": "<p>Start", "/css": byCSS + listen + tellParent, "/script": byScript + listen + tellParent})
	site.Set("/frame", listen+`<body style="margin:0"><iframe style="border:0" src="`+site.CrossSiteURL()+`/css"></iframe>`)
	app := harness.Shared(t).OpenURL(site.URL + "/")

	for _, kind := range []string{"css", "script", "frame"} {
		t.Run(kind, func(t *testing.T) {
			app := app.With(t)
			tab := app.Tab
			tab.Navigate(site.URL + "/" + kind)
			tab.Find("toolbar", "Gloss")
			harness.Until(t, "the menu to open", func() bool {
				tab.Hover(harness.Point{X: 60, Y: 64})
				return tab.Eval(`window.isOpen`) == true
			})

			tab.Key("S", browsertest.Alt, browsertest.Shift)
			pickOutlined(tab, "div", 200, 40)
			tab.Click(harness.Point{X: 60, Y: 110})
			tab.Click(tab.Find("textbox", harness.PinBox).Centre())
			if pin := app.Describe(kind).Pin; pin.Selector != "#menu" {
				t.Errorf("picked %s, want #menu", pin.Selector)
			}
			tab.Hover(harness.Point{X: 280, Y: 180}) // In the frame, which DevTools would not tell that the pointer had left.
			tab.Frames()
			tab.WaitFor(`isOpen`)

			tab.Press("Interact")
			tab.WaitFor(`!isOpen`)
		})
	}
}

func TestPickRegion(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, fmt.Sprintf(pickStage, `<div id=chart style="height:200px"><p>One</p><p>Two</p></div>`))
	app.Tab.Select()
	app.Tab.Drag(harness.Point{X: 260, Y: 300}, harness.Point{X: 120, Y: 240})
	pin := app.Describe("this area").Pin

	want := harness.Box{X: 120, Y: 240, Width: 140, Height: 60}
	if pin.Selector != "#chart" || pin.Region == nil || *pin.Region != want {
		t.Errorf("picked %v of %s, want %v of #chart", pin.Region, pin.Selector, want)
	}
	app.Tab.Run(`chart.style.marginLeft = '50px'; chart.style.width = '300px'`)
	app.Tab.FindWhen("button", "Comment 1", "on the area", func(marker harness.Control) bool {
		return marker.Centre() == harness.Point{X: 310, Y: 240}
	})
}

func TestPickQuote(t *testing.T) {
	t.Parallel()
	const words = `<style>body{margin:0} p{margin:0;font:20px/40px monospace;width:600px}</style><p>red <span>green</span> blue green</p>`
	const reportHover = `<script>onpointermove = () => top.postMessage(0, '*'); onmessage = () => window.hovered = true</script>`
	site := harness.Serve(t, harness.Pages{
		"/":       "<p>Start",
		"/plain":  reportHover + words,
		"/shadow": reportHover + `<body style="margin:0"><div><template shadowrootmode=closed>` + words + `</template></div>`,
	})
	site.Set("/frame", `<script>onmessage = () => window.hovered = true</script><body style="margin:0"><iframe style="border:0;width:700px" src="`+site.CrossSiteURL()+`/plain"></iframe>`)
	app := harness.Shared(t).OpenURL(site.URL + "/")

	for within, kinds := range [][]string{{"plain"}, {"shadow", "frame"}} {
		for _, kind := range kinds {
			t.Run(kind, func(t *testing.T) {
				app := app.With(t)
				app.Tab.Press("Interact") // Or the saved draft could turn Select on again after the next press.
				app.Tab.Navigate(site.URL + "/" + kind)
				app.Tab.Press("Interact")
				harness.Until(t, "the words to get the pointer", func() bool {
					app.Tab.Hover(harness.Point{X: 49, Y: 64})
					return app.Tab.Eval("window.hovered") == true
				})
				// Each letter is 12 px wide.
				app.Tab.Drag(harness.Point{X: 49, Y: 64}, harness.Point{X: 168, Y: 64})
				app.Tab.Key("S", browsertest.Alt, browsertest.Shift)
				pin := app.Describe(kind).Pin
				if pin.Quote != "green blue" || pin.Tag != "p" || !strings.HasPrefix(pin.Text, "red") || len(pin.Within) != within {
					t.Errorf("picked %q in %s %q within %q", pin.Quote, pin.Tag, pin.Text, pin.Within)
				}
				app.Tab.FindWhen("button", fmt.Sprint("Comment ", len(app.State().Comments)), "at the end of the words", func(marker harness.Control) bool {
					return marker.Centre().X > 160 && marker.Centre().X < 176
				})
			})
		}
	}
}
