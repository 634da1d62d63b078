package e2e

// What gloss look says has changed, for a comment and elsewhere.

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestLookSaysWhatChanged(t *testing.T) {
	t.Parallel()
	cards := func(class string) string {
		return fmt.Sprintf(`<div id=it class="%[1]s">Sales</div><div id=b class="%[1]s"><h2>Users</h2></div><div id=c class="%[1]s">Orders</div>`, class)
	}
	checkRevisits(t, []revisit{{
		name: "nothing, though the bar has moved and shortened the page",
		page: `<header style="position:fixed;top:0;left:0;height:30px">Shop</header><aside style="position:fixed;inset:0 0 0 auto;width:99px;background:tan"></aside>
			<div style="position:absolute;top:0;left:300px;height:50%;background:tan">Half</div>
			<style>main{height:80vh;display:grid;place-items:center;border:1px solid}</style><main><p id=it>Middle</p></main>`,
	}, {
		name: "nothing, though it has a hover style and an outline touched it",
		page: `<style>p{margin:0;width:200px;height:60px}#it:hover{color:red}</style><p id=it>Total</p><p id=next>Tax</p><div style=height:200vh></div>`,
		visit: func(tab *harness.Tab) {
			tab.Hover(tab.Box("#next").Centre())
			tab.Key("S", browsertest.Alt, browsertest.Shift)
			tab.Says("200 × 60")
			tab.Run("scrollTo(0, 1)") // The viewport is photographed again after a scroll.
			tab.Frames()
			tab.Click(tab.Box("#it").Centre())
		},
	}, {
		name: "nothing, though something lay over it when Select was turned on",
		page: `<p id=it>Total</p>`,
		visit: func(tab *harness.Tab) {
			tab.Run(`document.body.insertAdjacentHTML('beforeend', '<p id=toast style="position:fixed;inset:0;background:tan">')`)
			tab.Select()
			tab.Run("toast.remove()")
			tab.Click(tab.Box("#it").Centre())
		},
	}, {
		name: "nothing, though a colour is in a transition",
		page: `<style>#bar{color:oklch(0.55 0.05 257);transition:color 99s;«|@starting-style{color:oklch(0.5 0.1 20)}»}</style><p id=bar>Loading</p><p id=it>Total</p>`,
	}, {
		name: "a side effect far down a page whose root is as high as the window",
		page: `<style>p{color:«navy|red»}</style><main style=height:100vh><div style=height:3000px></div><p id=it>Total</p><p id=tax>Tax</p></main>`,
		visit: func(tab *harness.Tab) {
			tab.Run("it.scrollIntoView()")
			tab.Frames()
			pickElement(tab, "#it")
		},
		changes: "color rgb(0, 0, 128) > rgb(255, 0, 0)", elsewhere: "#tax",
	}, {
		name: "nothing, on a page with a clock, a spinner and new rows",
		page: `<style>i{display:inline-block;animation:1s spin infinite}@keyframes spin{to{rotate:1turn;opacity:0}}li:nth-child(odd){background:tan}.late{color:red}</style>
			<i>*</i><time id=clock></time><script>setInterval(() => clock.textContent = Date.now(), 200)</script>
			<ul>«|<li>Elm desk»<li>Oak lamp<li>Wool rug <b class="«due|late»">«Due|Late»</b><li>Tin cup</ul><div style="width:«20|70»%;height:9px;background:teal"></div><p id=it>Total</p>`,
	}, {
		name: "a neighbour's margin", page: `<p id=b style="margin-bottom:«20|60»px">Above</p><p id=it>Below</p>`,
		changes: "margin-bottom 20px > 60px of its neighbour",
	}, {
		name: "a cause without its consequences", page: `<button id=it style="font-size:«10|20»px;padding:1em;border:1px solid;color:«red|blue»"><b>Buy</b></button>`,
		changes: "color rgb(255, 0, 0) > rgb(0, 0, 255), font-size 10px > 20px",
	}, {
		name: "words, and a pseudo-element", page: `<style>#it::after{content:"*";color:«red|blue»}</style><h1 id=it>Your «order|orders»</h1>`,
		changes: "text Your order > Your orders, color rgb(255, 0, 0) > rgb(0, 0, 255)",
	}, {
		name: "a shared rule", page: `<style>.card{padding:«8|20»px;border:1px solid}</style>` + cards("card"),
		changes: "padding 8px > 20px", elsewhere: "#b, #c",
	}, {
		name: "the same change to other buttons, though the pinned one had a hover style",
		page: `<style>button{border:1px solid tan}button:hover{border-color:black}«|ul .buy{border-color:red}»</style>
			<ul><li><button class=buy>Lamp</button><li><button class=buy>Rug</button></ul>`,
		visit:   func(tab *harness.Tab) { pickElement(tab, "button") },
		changes: "border-color rgb(210, 180, 140) > rgb(255, 0, 0) +1, border-color rgb(0, 0, 0) > rgb(255, 0, 0) on hover",
	}, {
		name: "shared utility classes", page: `<style>.text-red{color:red}.text-blue{color:blue}</style>` + cards("«text-red|text-blue»"),
		changes: "color rgb(255, 0, 0) > rgb(0, 0, 255)", elsewhere: "#b, #c",
	}, {
		name: "a page too large to read at each click",
		page: `<style>#b{color:«red|blue»}</style><button onclick="it.hidden=false">Account</button><p id=b>Note</p>` + hiddenTarget +
			strings.Repeat("<div><b>Row</b><i>of</i><u>four</u><s>cells</s></div>", 500),
		visit: clickThenPick("button"), changes: recoloured, elsewhere: "#b",
	}, {
		name: "a theme that the agent has made the default",
		page: `<style>#it{width:200px;background:red}.dark #it{background:blue}</style><p id=it>Total</p>` +
			`«|<script>document.documentElement.className = localStorage.theme = 'dark'</script>»`, changes: recoloured,
	}, {
		name: "a framework's toolbar that has faded",
		page: recolouredStyle + `<p id=it>Total</p><div id=__vue-devtools-container__><p style="opacity:«1|.2»">Inspect</p></div>`, changes: recoloured,
	}})
}

func TestLookJudgesWhatTheReviewerMeant(t *testing.T) {
	t.Parallel()
	const rows = `<ul><li><b>Lamp</b> 4<li><b>Rug</b> 9<li><b>Desk</b> 2<li><b id=it>Chair</b> 7</ul>`
	checkRevisits(t, []revisit{{
		name: "the padding of its row, and of the other rows", page: `<style>li{padding:«24|8»px}</style>` + rows,
		changes: "padding 24px > 8px of the row +3",
	}, {
		name: "the button around a label", page: `<button style="border:0;background:«red|blue»"><span id=it>Save</span></button>`,
		changes: recoloured + " of the button",
	}, {
		name: "the gap beside it", page: `<div style="display:flex;gap:«4|24»px"><b id=it>Save</b><i>Cancel</i></div>`,
		changes: "gap 4px > 24px of its container",
	}, {
		name:    "the order of its row",
		page:    `<ul><li><b>Lamp</b> 4«|<li><b id=it>Chair</b> 7»<li><b>Rug</b> 9<li><b>Desk</b> 2«<li><b id=it>Chair</b> 7|»</ul>`,
		changes: "order 4th > 2nd",
	}, {
		name: "the order of its section", page: `«|<section><h2 id=it>Costs</h2><p>Rent</p></section>»<section><h2>Sales</h2><p>Lamps</p></section>«<section><h2 id=it>Costs</h2><p>Rent</p></section>|»`,
		changes: "order 2nd > 1st of its container",
	}, {
		name: "the look of its card", page: `<section style="border:1px solid;border-radius:«0|8»px"><h2 id=it>Totals</h2><p>Tax</p></section>`,
		changes: "border-radius 0px > 8px of its container",
	}, {
		name: "not the look of a large panel around it", page: `<section id=panel style="border:1px solid «tan|red»"><h2 id=it>Totals</h2>` + strings.Repeat("<p>Tax</p>", 13) + `</section>`,
		elsewhere: "#panel",
	}, {
		name:    "the padding of a cell in a row that has a hover style",
		page:    `<style>td{padding:«8|16»px}tr:hover>*{background:tan}a:hover{color:red}</style><table><tr><td>Ada<td><a id=it href=#>Lamp</a> sold<tr><td>Bob<td><a href=#>Rug</a> sold</table>`,
		changes: "padding 8px > 16px of the cell +3",
	}, {
		name: "a colour and its hover colour", page: recolouredStyle + `<style>#it:hover{background:«maroon|navy»}</style><p id=it>Total</p>`,
		changes: recoloured + ", background-color rgb(128, 0, 0) > rgb(0, 0, 128) on hover",
	}, {
		name: "a colour that its hover style hides", page: recolouredStyle + `<style>#it:hover{background:green}</style><p id=it>Total</p>`,
		changes: recoloured,
	}, {
		name: "the duration of a transition", page: `<style>p{transition:color «2|0.075»s}</style><p id=it>Total</p>`,
		changes: "transition-duration 2s > 0.075s",
	}, {
		name: "a colour as a person writes it", page: `<p id=it style="color:oklch(«0 0 0|1 0 0»);background:tan">Total</p>`,
		changes: "color rgb(0, 0, 0) > rgb(255, 255, 255)",
	}, {
		name: "nothing, though its time of day has moved on", page: `<p id=it>Updated at «9:59|10:01»</p>`,
	}, {
		name: "something that was hidden by mistake", page: recolouredStyle + `<p id=it>Total</p><button id=export style="display:«block|none»">Export</button>`,
		changes: recoloured, elsewhere: "#export",
	}, {
		name:    "a logo and a navigation with a closed menu, hidden by mistake",
		page:    recolouredStyle + `<style>«|svg,nav{display:none}»</style><header><svg class=logo width=40 height=40></svg><nav><a>Home</a><ul hidden><li>Help</ul></nav><h1>Shop</h1></header><p id=it>Total</p>`,
		changes: recoloured, elsewhere: "svg.logo, nav",
	}, {
		name: "not the other badges that were hidden with it", page: `<style>«|b{display:none}»</style><ul><li>Lamp <b>New</b><li>Rug <b>Sale</b><li>Desk <b>Old</b></ul>`,
		visit: func(tab *harness.Tab) { pickElement(tab, "li:last-child b") }, changes: "not found",
	}, {
		name: "nothing broken by removing most of the page", page: `<h1>Orders</h1>«<div id=it style=padding:30px>` + strings.Repeat("<p style=margin:0>Lamp</p>", 20) + `</div>|»`,
		visit: func(tab *harness.Tab) {
			tab.Select()
			box := tab.Box("#it")
			tab.Click(harness.Point{X: box.X + 10, Y: box.Y + 10})
		},
		changes: "not found",
	}, {
		name: "a side effect of removing it", page: `<h1>Orders</h1><p>Lamp</p><p id=b style="color:«red|blue»">Rug</p>«<button id=it>Export</button>|»`,
		changes: "not found", elsewhere: "#b",
	}})
}

// sideEffects runs gloss look, and returns the names of the side effects in all of its views.
func sideEffects(app *harness.Project) string {
	var report struct {
		Views []struct{ Elsewhere []struct{ Name string } }
	}
	app.Gloss("look").Exits(0).Decode(&report)
	var all []struct{ Name string }
	for _, view := range report.Views {
		all = append(all, view.Elsewhere...)
	}
	return fmt.Sprint(all)
}

func TestAGeneralCommentGetsAnAfterAndEachSideEffectIsListedInOneRound(t *testing.T) {
	t.Parallel()
	const page = `<h1>Orders</h1><p>Lamp</p><button style="color:«red|blue»">Export</button>`
	site := harness.Serve(t, harness.Pages{"/": edition(page, false)})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Comment("calmer, please")
	app.AwaitBaselines("c1")
	app.Send()
	site.Set("/", edition(page, true))
	wantSame(t, "the first round's side effects", sideEffects(app), "[{the button “Export”}]")
	app.OK("reply", "c1", "done")
	app.OK("ready")
	state := app.StateWhen("its After", func(state harness.State) bool { return state.Comments[0].After != nil })
	before, after := harness.ReadPNG(t, state.Comments[0].Screenshot), harness.ReadPNG(t, state.Comments[0].After.Screenshot)
	wantSame(t, "the After's width", after.Bounds().Dx(), before.Bounds().Dx())

	app.Comment("and again")
	app.Send()
	wantSame(t, "the second round's side effects", sideEffects(app), "[]")
}

func TestLookPhotographsAllOfALongPageOrElement(t *testing.T) {
	t.Parallel()
	const content = `<div id=tall><div style="height:2900px"></div><div id=end style="height:100px;background:blue;opacity:0"></div></div>
		<script>new IntersectionObserver(([{isIntersecting}]) => end.style.opacity = +isIntersecting).observe(end)</script>`
	site := harness.Serve(t, harness.Pages{
		"/":        `<!doctype html><body style="margin:0">` + content,
		"/pane":    `<!doctype html><body style="margin:0"><main style="height:100vh;overflow:auto">` + content + `</main>`,
		"/fixed":   `<!doctype html><body style="margin:0;overflow:hidden"><div style="position:fixed;inset:0;display:flex"><main style="flex:1;overflow:auto">` + content + `</main></div>`,
		"/widget":  `<!doctype html><body style="margin:0"><main style="width:300px;height:400px;overflow:auto">` + content + `</main>`,
		"/hero":    `<!doctype html><body style="margin:0"><header style="height:calc(100vh + 200px);background:blue"></header>` + content,
		"/endless": `<!doctype html><body style="margin:0;height:20000px;background:blue">Long`,
	})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	for _, one := range []struct {
		args   string
		height int
		reason string
	}{
		{"/ --full", 3000, ""},
		{"/ --selector #tall", 3000, ""},
		{"/pane --full", 3000, ""},
		{"/pane --selector #tall", 3000, ""},
		{"/fixed --full", 3000, ""},
		{"/widget --selector main", 3000, ""},
		{"/hero --selector header", 1000, ""},
		{"/endless --full", 8000, "it is longer than 8000 px, so the picture is cut off"},
	} {
		var report struct {
			Views []struct{ Screenshot, Reason string }
		}
		app.Gloss(append([]string{"look"}, strings.Fields(one.args)...)...).Exits(0).Decode(&report)
		shot := harness.ReadPNG(t, report.Views[0].Screenshot)
		wantSame(t, one.args+": the height, the colour at the end, and the reason",
			fmt.Sprint(shot.Bounds().Dy(), harness.RGB(shot, 100, one.height-50), report.Views[0].Reason), fmt.Sprint(one.height, [3]int{0, 0, 255}, one.reason))
	}
}

func TestAPageThatHasLostItsContentIsBroken(t *testing.T) {
	t.Parallel()
	const page = `<header id=it>Shop</header><div id=root>«<h1>Orders</h1><p>Lamp</p><p>Rug</p><p>Desk</p><p>Chair</p><p>Total</p>|WRECK»</div><script>fetch('/me')</script>`
	site := harness.Serve(t, harness.Pages{"/": edition(page, false)})
	site.Handle("/me", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		http.Error(w, "{}", http.StatusUnauthorized)
	})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.AwaitBaselines(app.Pin("#it", "bolder").ID)
	app.Send()
	for name, wreck := range map[string]string{
		"a blank root":           "",
		"an error boundary":      `<h2>Sorry</h2><script>console.error(new TypeError('orders is undefined'))</script>`,
		"one that logs no error": `<h2>Something went wrong</h2>`,
	} {
		t.Run(name, func(t *testing.T) {
			site.Set("/", strings.Replace(edition(page, true), "WRECK", wreck, 1))
			wantWords(t, "the error", app.With(t).Gloss("look").Exits(4).Stderr, "has lost its content")
		})
	}
}

func TestABlankPageWithNoErrorIsBrokenUntilItIsMended(t *testing.T) {
	t.Parallel()
	const page = `<h1>Orders</h1><p>Lamp</p><p>Rug</p><p id=it style="color:«red|blue»">Total</p>`
	site := harness.Serve(t, harness.Pages{"/": edition(page, false)})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.AwaitBaselines(app.Pin("#it", "blue").ID)
	app.Send()
	site.Set("/", "<div id=root></div>")
	wantWords(t, "look's error", app.Gloss("look", "/").Exits(4).Stderr, "has lost its content")
	wantWords(t, "ready's warning", app.Gloss("ready").Exits(0).Stderr, "has lost its content")

	site.Set("/", edition(page, true))
	app.StateWhen("the After of the mended page", func(state harness.State) bool {
		return state.Comments[0].After != nil && state.Comments[0].After.Changed
	})
}

func TestAChangeThatWasAskedForIsNoSideEffectOnAnotherRoute(t *testing.T) {
	t.Parallel()
	const style = `<style>.amount{font-size:«24|18»px}.badge{color:«red|blue»}</style><b class=badge>8</b>`
	pages := harness.Pages{"/": style + `<h1 id=it>Order</h1><div><p class=amount>$42</p></div>`, "/list": style + `<p class=amount>$7</p>`}
	site := harness.Serve(t, nil)
	serve := func(edited bool) {
		for path, page := range pages {
			site.Set(path, edition(page, edited))
		}
	}
	serve(false)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Pin("#it", "plainer")
	loadAfresh(app, site.URL+"/list")
	app.Pin(".amount", "smaller")
	app.AwaitBaselines("c1", "c2")
	app.Send()
	serve(true)
	wantSame(t, "the side effects", sideEffects(app), "[{the text “8”}]")
}

func TestAScriptComputedWidthIsNotAChangeEvenIfItIsAWholeNumber(t *testing.T) {
	t.Parallel()
	chart := func(width string) string {
		return `<h1 id=it>Revenue</h1><div style="height:20px;background:teal;width:` + width + `"></div>
			<figure id=costs style="width:600px;border:1px solid"><p style="margin:0 0 90px;height:9px;background:red;width:` + width + `"></p></figure>`
	}
	site := harness.Serve(t, harness.Pages{"/": chart("415.85px")})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	site.Set("/", chart("123.456px"))
	app.AwaitBaselines(app.Pin("#it", "bolder").ID, app.Pin("#costs", "taller").ID)
	app.Send()
	site.Set("/", chart("442px"))
	var report struct {
		Views    []struct{ Elsewhere []struct{ Name string } }
		Comments []struct{ Found, Changed any }
	}
	app.Gloss("look").Exits(0).Decode(&report)
	wantSame(t, "the side effects in each view", fmt.Sprint(report.Views), "[{[]}]")
	wantSame(t, "whether the chart was found, and has changed", fmt.Sprint(report.Comments[1]), "{true <nil>}")
}
