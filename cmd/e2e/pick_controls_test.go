package e2e

import (
	"fmt"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

var pureGreen = [3]int{0, 255, 0}

// wantGreenPicture checks both ends of a pin's picture.
func wantGreenPicture(t *testing.T, path string) {
	t.Helper()
	picture := harness.ReadPNG(t, path)
	size := picture.Bounds().Size()
	for _, x := range []int{2, size.X - 3} {
		wantSame(t, fmt.Sprint("the picture's colour at x = ", x), harness.RGB(picture, x, size.Y-3), pureGreen)
	}
}

func TestPickAnIconsControl(t *testing.T) {
	t.Parallel()
	const icon = `<svg width=24 height=24><g><circle cx=12 cy=12 r=9 /></g></svg>`
	const chart = `<svg width=200 height=120><circle cx=12 cy=12 r=9 /></svg>`
	app := harness.Open(t, `<style>div{margin:20px 80px} i{display:inline-block;width:20px;height:20px;background:red}</style>
		<div id=button><button>`+icon+`</button></div>
		<div id=link><a href=/away>`+icon+` Settings</a></div>
		<div id=role><b role=tab><i></i></b></div>
		<div id=font><button><span style="font-family:'Material Icons'">close</span></button></div>
		<div id=component><x-b><template shadowrootmode=open><button><slot></slot></button></template>`+icon+`</x-b></div>
		<div id=alone>`+icon+`</div>
		<div id=chart>`+chart+`</div>
		<div id=card><a href=/away>`+chart+`</a></div>`)
	for _, test := range []struct{ element, tag string }{
		{"#button circle", "button"}, {"#link circle", "a"}, {"#role i", "b"}, {"#component circle", "button"},
		{"#font span", "button"}, {"#alone circle", "svg"}, {"#chart circle", "circle"}, {"#card circle", "circle"},
	} {
		wantSame(t, "the pick at "+test.element, app.Pin(test.element, test.element).Pin.Tag, test.tag)
	}

	tab, at := app.Tab, app.Tab.Box("#link circle").Centre()
	tab.Hover(at)
	tab.Find("StaticText", "a")
	for _, tag := range []string{"svg", "g", "circle"} {
		tab.Key("ArrowDown")
		tab.Find("StaticText", tag)
	}
	tab.MouseDown(at)
	tab.MouseUp(at)
	wantSame(t, "the pick after the arrow keys", app.Describe("inside").Pin.Tag, "circle")
}

func TestPickHoldsFocusMenusOpen(t *testing.T) {
	t.Parallel()
	const menu = `<style>body{margin:0} button,p{display:block;margin:0;width:200px;height:40px} p{display:none;background:lime}</style>
		<div><button>Account</button><p id=item tabindex=0>Sign out</p></div>`
	const watch = `<script>onmessage = ({data}) => window.isOpen = data;
		item = window.item ?? window.root?.querySelector('p'); button = item?.previousSibling;
		if (item) new ResizeObserver(() => top.postMessage(item.offsetHeight > 0, '*')).observe(item)</script>`
	const within = menu + `<style>div:focus-within p{display:block}</style>`
	closedBy := func(listener string) string {
		return menu + watch + `<script>button.onclick = () => item.style.display = 'block'; shut = () => item.style.display = '';` + listener + `</script>`
	}
	site := harness.Serve(t, harness.Pages{
		"/":            "<p>Start",
		"/within":      within + watch,
		"/sibling":     menu + `<style>button:focus + p{display:block}</style>` + watch,
		"/shadow":      `<body style="margin:0"><div id=host></div><script>root = host.attachShadow({mode: 'closed'}); root.innerHTML = ` + "`" + within + "`</script>" + watch,
		"/blur":        closedBy(`button.onblur = shut`),
		"/window-blur": closedBy(`onblur = shut`),
	})
	for _, kind := range []string{"within", "blur", "window-blur"} {
		site.Set("/framed-"+kind, `<body style="margin:0"><iframe style="border:0" src="`+site.CrossSiteURL()+"/"+kind+`"></iframe>`+watch)
	}
	app := harness.Shared(t).OpenURL(site.URL + "/")

	for i, kind := range []string{"within", "sibling", "shadow", "blur", "window-blur", "framed-within", "framed-blur", "framed-window-blur", "within"} {
		t.Run(kind, func(t *testing.T) {
			app := app.With(t)
			tab, item := app.Tab, harness.Point{X: 100, Y: 104}
			tab.Navigate(site.URL + "/" + kind)
			tab.Press("Interact")
			harness.Until(t, "the menu to open", func() bool {
				tab.Click(harness.Point{X: 100, Y: 64})
				return tab.Eval(`window.isOpen`) == true
			})

			if i == 0 {
				tab.Key("S", browsertest.Alt, browsertest.Shift)
			} else {
				tab.Select()
			}
			harness.Until(t, "the item to be outlined", func() bool {
				tab.Hover(harness.Point{X: item.X + 1, Y: item.Y})
				tab.Hover(item)
				_, err := tab.Peek("StaticText", "p")
				return err == nil
			})
			tab.Click(item)
			pin := app.Pictured(app.Describe(fmt.Sprint(i))).Pin
			wantSame(t, "the element picked", pin.Selector, "#item")
			wantGreenPicture(t, pin.Screenshot)
			tab.WaitFor(`isOpen`)

			tab.Press("Interact")
			if kind == "blur" {
				tab.Click(harness.Point{X: 600, Y: 400}) // The top document hears of the blur when the reviewer goes back to it.
			}
			if kind != "window-blur" {
				tab.WaitFor(`!isOpen`)
			}
		})
	}
}

func TestTheBrowsersOwnPopupsWork(t *testing.T) {
	t.Parallel()
	const styled = `<style>select,::picker(select){appearance:base-select} option{background:lime!important}</style>
		<select id=s style="margin:80px;width:200px"><option>Small<option id=medium>Medium</select>`
	site := harness.Serve(t, harness.Pages{
		"/":       styled,
		"/dialog": `<dialog id=d>` + styled + `</dialog><script>d.showModal()</script>`,
		"/others": `<style>body>*{display:block;margin:20px 80px}</style><select><option>One<option>Two</select>
			<input type=date><input type=color><input list=l><datalist id=l><option>One</datalist><input type=range>
			<details><summary>More</summary>Text</details><audio controls></audio><video controls></video>
			<svg width=99 height=60><symbol id=r><rect width=99 height=60 /></symbol><use href=#r /></svg>`,
	})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	tab := app.Tab

	for _, path := range []string{"/", "/dialog"} {
		tab.Navigate(site.URL + path)
		open := func() {
			tab.ClickOn("#s")
			tab.WaitFor(`s.matches(':open')`)
			// The list is drawn over the bar, which then asks what is in the top layer.
			tab.WaitFor(`(window.since ??= performance.now()) + 500 < performance.now() && delete window.since`)
		}
		open()
		tab.ClickOn("#medium")
		tab.WaitFor(`s.value == 'Medium' && !s.matches(':open')`)

		open()
		tab.Key("S", browsertest.Alt, browsertest.Shift)
		pin := app.Pin("#medium", path).Pin
		wantSame(t, "the element picked", pin.Selector, "#medium")
		wantSame(t, "the picture's colour", harness.RGB(harness.ReadPNG(t, pin.Screenshot), 150, 10), pureGreen)
		tab.Press("Interact")
	}

	tab.Navigate(site.URL + "/others")
	for _, control := range []string{"select", "[type=date]", "[type=color]", "[list]", "[type=range]", "summary", "audio", "video", "use"} {
		tab.Press("Interact")
		tab.ClickOn(control)
		tab.Run(fmt.Sprintf(`try { document.querySelector(%q).showPicker?.() } catch {}`, control))
		tab.Key("Escape")
		app.Pin(control, control)
	}
}
