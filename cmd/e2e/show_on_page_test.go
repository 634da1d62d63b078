package e2e

// Going to a comment in the reviewer's tab: Gloss names each step, and the reviewer takes it.

import (
	"fmt"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

const (
	// guidedPage starts a page that notes each event that it hears and that no real input caused.
	guidedPage = `<style>body{margin:80px 60px}</style><script>window.forged = [];
		for (const type of ['click', 'pointerdown', 'pointerover', 'keydown', 'input', 'change'])
			addEventListener(type, (event) => event.isTrusted || forged.push(type), true)</script>`
	signOut     = `<p id=it hidden style="width:200px">Sign out of this account</p>`
	accountMenu = `<button id=account onclick="it.hidden = false">Account</button>` + signOut
)

// openGuided serves the pages, and opens a review of "/".
func openGuided(t *testing.T, pages harness.Pages) (*harness.Project, *harness.Site) {
	t.Helper()
	site := harness.Serve(t, nil)
	for path, page := range pages {
		site.Set(path, guidedPage+page)
	}
	return harness.Shared(t).OpenURL(site.URL + "/"), site
}

// pinThenLoad pins a comment on #it, and then loads a page afresh.
func pinThenLoad(app *harness.Project, address string) {
	app.Pin("#it", "Make it blue.")
	app.Tab.Press("Interact")
	loadAfresh(app, address)
}

func loadAfresh(app *harness.Project, address string) {
	app.Tab.Run("window.old = true")
	app.Tab.Navigate(address)
	app.Tab.WaitFor("!window.old")
	app.Tab.Run("window.kept = true")
}

func clickRow(tab *harness.Tab, body string) { tab.Click(tab.Settled("StaticText", body, 0).Centre()) }

// goToComment clicks the only comment in the list.
func goToComment(tab *harness.Tab) {
	tab.Press("Comments (1)")
	clickRow(tab, "Make it blue.")
}

// wantArrival checks that the guide has ended at the element, and that Gloss made no input on the way.
func wantArrival(t *testing.T, tab *harness.Tab) {
	t.Helper()
	tab.MarkerOn(1, "#it")
	tab.Lacks("button", "Stop guiding")
	wantSame(t, "the forged events", fmt.Sprint(tab.Eval("forged")), "[]")
}

func wantSameDocument(t *testing.T, tab *harness.Tab) {
	t.Helper()
	wantSame(t, "whether the page was kept", tab.Eval("window.kept"), any(true))
}

// wantOutlineOn waits for the ring that the bar draws 6 px outside an element.
func wantOutlineOn(t *testing.T, tab *harness.Tab, element string) {
	t.Helper()
	harness.Until(t, "an outline on "+element, func() bool {
		box := tab.Box(element)
		return harness.RGB(tab.Screenshot(), int(box.Centre().X), int(box.Y-5.5)) == [3]int{0x6e, 0x6e, 0xf0}
	})
}

func TestTheReviewerIsGuidedThroughEachStep(t *testing.T) {
	t.Parallel()
	page := `<button id=edit onclick="box.showModal()">Edit</button><button id=help>Help</button>
		<dialog id=box><div role=tab id=billing onclick="it.hidden = false">Billing</div>` + signOut + `</dialog>`
	app, site := openGuided(t, harness.Pages{"/": `<div style="height:1500px"></div>` + page})
	tab := app.Tab
	tab.Run("edit.scrollIntoView()")
	tab.ClickOn("#help")
	tab.ClickOn("#edit")
	tab.Frames()
	tab.ClickOn("#billing")
	tab.WaitFor("!it.hidden")
	tab.Frames()
	pinThenLoad(app, site.URL+"/")
	tab.Run("scrollTo(0, 0)")

	tab.Select()
	goToComment(tab)
	tab.Says("To see comment 1, click “Edit”.")
	wantOutlineOn(t, tab, "#edit")
	wantSame(t, "whether the dialog is open", tab.Eval("box.open"), any(false))
	tab.ClickOn("#edit")
	tab.Says("To see comment 1, click “Billing”.")
	wantOutlineOn(t, tab, "#billing")
	tab.ClickOn("#billing")
	wantArrival(t, tab)
	wantSameDocument(t, tab)
}

func TestTheGuideAsksForTypingBeforeTheButton(t *testing.T) {
	t.Parallel()
	app, site := openGuided(t, harness.Pages{"/": `<input id=q aria-label=Search oninput="history.replaceState(0, '', '?q=' + value)">
		<input id=pass type=password aria-label=Password><select id=size aria-label=Size><option>S<option>L</select>
		<button id=go onclick="it.hidden = !(q.value == 'lamp' && size.value == 'L')">Find</button>` + signOut})
	tab := app.Tab
	fill := func(says func(string)) {
		says("type “lamp” in “Search”.")
		tab.ClickOn("#q")
		tab.Type("la")
		says("type “lamp” in “Search”.")
		tab.Type("mp")
		says("fill in “Password”.")
		tab.Key("Tab")
		tab.Type("madeup")
		tab.Key("Tab")
		says("choose “L” in “Size”.")
		tab.Key("L")
		says("click “Find”.")
		tab.ClickOn("#go")
	}
	fill(func(string) {})
	pinThenLoad(app, site.URL+"/")
	goToComment(tab)
	fill(tab.Says)
	wantArrival(t, tab)
	wantSameDocument(t, tab)
}

func TestTheGuideCountsEachPressOfOneButton(t *testing.T) {
	t.Parallel()
	const wizard = `<p id=count>0</p><button id=next onclick="it.hidden = ++count.textContent < LAST">Next</button>` + signOut
	app, site := openGuided(t, harness.Pages{"/": strings.Replace(wizard, "LAST", "2", 1)})
	tab := app.Tab
	tab.ClickOn("#next")
	tab.ClickOn("#next")
	site.Set("/", guidedPage+strings.Replace(wizard, "LAST", "9", 1))
	pinThenLoad(app, site.URL+"/")
	goToComment(tab)
	for range 2 {
		tab.Says("click “Next”.")
		tab.ClickOn("#next")
	}
	tab.Says("Its element did not appear after that step.")
	tab.Press("Dismiss")
	tab.Lacks("button", "Dismiss")
}

func TestTheGuideNamesWhatOpensTheElement(t *testing.T) {
	t.Parallel()
	inFrame := func(tab *harness.Tab) {
		frame, at := tab.Box("iframe"), tab.Box("document.querySelector('iframe').contentDocument.querySelector('button')").Centre()
		tab.Click(harness.Point{X: frame.X + at.X, Y: frame.Y + at.Y})
	}
	for name, one := range map[string]struct {
		page, says string
		open       func(*harness.Tab)
	}{
		"a shortcut": {
			`<script>onkeydown = (e) => { if (e.ctrlKey && e.key == 'k') it.hidden = false }</script>` + signOut, "press Control+k in the page.",
			func(tab *harness.Tab) {
				tab.Click(harness.Point{X: 600, Y: 500})
				tab.Key("k", browsertest.Ctrl)
			},
		},
		"a hover": {
			`<button onmouseenter="it.hidden = false">More</button><div style=position:absolute>` + signOut + `</div>`, "point at “More”.",
			func(tab *harness.Tab) { tab.Hover(tab.Box("button").Centre()) },
		},
		"a drawer": {
			`<button onclick="it.style.left = 0">Menu</button><p id=it style="position:fixed;top:200px;left:-300px;width:200px">Sign out</p>`, "click “Menu”.",
			func(tab *harness.Tab) { tab.ClickOn("button") },
		},
		"a button in a frame": {`<iframe src=/frame></iframe>` + signOut, "click “Account”.", inFrame},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app, site := openGuided(t, harness.Pages{"/": one.page, "/frame": `<button onclick="top.it.hidden = false">Account</button>`})
			one.open(app.Tab)
			pinThenLoad(app, site.URL+"/")
			goToComment(app.Tab)
			app.Tab.Says(one.says)
			one.open(app.Tab)
			wantArrival(t, app.Tab)
		})
	}
}

func TestGoingToACommentScrollsAVirtualisedList(t *testing.T) {
	t.Parallel()
	app, site := openGuided(t, harness.Pages{"/": `<div id=list style="height:300px;width:300px;overflow:auto;position:relative"><div id=rows style=height:30000px></div></div><script>
		(list.onscroll = () => rows.innerHTML = Array.from({length: 12}, (_, i) => Math.floor(list.scrollTop / 30) + i).map((n) =>
			'<div style="position:absolute;top:' + n * 30 + 'px"><b ' + (n == 503 ? 'id=it' : '') + '>Order ' + n + '</b> of customer ' + n * 7 + '</div>').join(''))()</script>`})
	app.Tab.Run("list.scrollTop = 15000")
	pinThenLoad(app, site.URL+"/")
	goToComment(app.Tab)
	wantArrival(t, app.Tab)
	wantSameDocument(t, app.Tab)
}

func TestTheGuideEnds(t *testing.T) {
	t.Parallel()
	app, site := openGuided(t, harness.Pages{"/": accountMenu + `<a href=/other>Other</a><h1>Shop</h1>`, "/other": "<h1>Other</h1>"})
	tab := app.Tab
	tab.ClickOn("#account")
	pinThenLoad(app, site.URL+"/")
	for _, end := range []func(){
		func() { tab.Key("Escape") },
		func() { tab.Press("Stop guiding") },
		func() {
			tab.ClickOn("a")
			tab.WaitFor("location.pathname == '/other'")
			tab.Find("button", "Comments (1)")
		},
	} {
		goToComment(tab)
		tab.Says("click “Account”.")
		end()
		tab.Lacks("button", "Stop guiding")
	}

	loadAfresh(app, site.URL+"/")
	app.Pin("h1", "Larger.")
	tab.Press("Comments (2)")
	clickRow(tab, "Make it blue.")
	tab.Says("click “Account”.")
	tab.Press("Comments (2)")
	clickRow(tab, "Larger.")
	tab.Lacks("button", "Stop guiding")
}

func TestTheGuideSaysWhenNothingLeadsToTheElement(t *testing.T) {
	t.Parallel()
	app, site := openGuided(t, harness.Pages{"/": accountMenu})
	app.Tab.ClickOn("#account")
	site.Set("/", guidedPage+"<h1>Shop</h1>")
	pinThenLoad(app, site.URL+"/")
	goToComment(app.Tab)
	app.Tab.Says("Gloss cannot show comment 1.")
	app.Tab.Says("Neither its element nor the controls that led to it are on this page.")
	wantSameDocument(t, app.Tab)
}

func TestAPageThatAStepWasTakenOnIsLeftOnlyOnRequest(t *testing.T) {
	t.Parallel()
	const fromAddress = signOut + `<script>it.hidden = !location.search</script>`
	app, site := openGuided(t, harness.Pages{"/": `<button onclick="history.pushState(0, '', '?account'); it.hidden = false">Account</button>` + fromAddress})
	tab := app.Tab
	tab.ClickOn("button")
	site.Set("/", guidedPage+fromAddress)
	pinThenLoad(app, site.URL+"/")
	goToComment(tab)
	tab.Says("Gloss cannot show comment 1.")
	wantSameDocument(t, tab)
	tab.Press("Go to its page")
	wantArrival(t, tab)
}

func TestLeavingAPageWithUnsavedInputIsAskedAbout(t *testing.T) {
	t.Parallel()
	app, site := openGuided(t, harness.Pages{"/": accountMenu, "/notes": `<form><textarea id=notes></textarea><input id=gift type=checkbox></form>`})
	tab := app.Tab
	tab.ClickOn("#account")
	pinThenLoad(app, site.URL+"/notes")
	tab.ClickOn("#notes")
	tab.Type("unsaved words")
	goToComment(tab)
	tab.Press("Stay")
	tab.Lacks("button", "Stay")
	wantSame(t, "the notes", tab.Eval("notes.value"), any("unsaved words"))
	clickRow(tab, "Make it blue.")
	tab.Press("Leave page")
	tab.Says("click “Account”.")

	// Input that the page has taken away is no reason to ask.
	loadAfresh(app, site.URL+"/notes")
	tab.ClickOn("#gift")
	goToComment(tab)
	tab.Press("Stay")
	tab.ClickOn("#notes")
	tab.Type("sent")
	tab.Run("document.forms[0].reset()")
	goToComment(tab)
	tab.Says("click “Account”.")
	tab.ClickOn("#account")
	wantArrival(t, tab)
}

func TestTheAnswerToAFormIsNotOpenedByItsAddress(t *testing.T) {
	t.Parallel()
	app, site := openGuided(t, harness.Pages{
		"/":      `<form method=post action=/order><button>Order</button></form>`,
		"/order": `<p id=it>Thank you for your order</p>`,
		"/other": `<h1>Other</h1>`,
	})
	app.Tab.ClickOn("button")
	pinThenLoad(app, site.URL+"/other")
	goToComment(app.Tab)
	// It leads to the form if the comment's steps reach back that far.
	harness.Until(t, "the guide's answer", func() bool {
		text, _ := app.Tab.Text()
		return strings.Contains(text, "Send that form again") || strings.Contains(text, "click “Order”.")
	})
	wantSame(t, "the requests for the answer", site.Hits("/order"), 1)
}
