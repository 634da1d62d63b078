package e2e

// What runs in the page for gloss look: recording steps, finding the way back, and saying what has changed.

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// revisit is a page that the reviewer pins a comment on, and that the agent then edits.
type revisit struct {
	name string
	// page has «before|after» wherever the agent edits it. What follows "---" is served as /frame.
	page string
	// visit is what the reviewer does, ending with a pick. Without it they pick #it.
	visit func(tab *harness.Tab)
	// changes and elsewhere are what look must say, each joined by commas. changes is "not found" if it must give up.
	changes, elsewhere string
}

func edition(page string, after bool) string {
	var text strings.Builder
	for {
		start, rest, isEdited := strings.Cut(page, "«")
		text.WriteString(start)
		if !isEdited {
			return text.String()
		}
		edit, tail, _ := strings.Cut(rest, "»")
		was, is, _ := strings.Cut(edit, "|")
		text.WriteString(map[bool]string{false: was, true: is}[after])
		page = tail
	}
}

func pickElement(tab *harness.Tab, element string) {
	tab.Select()
	tab.Click(tab.Box(element).Centre())
}

// pickUnderPointer starts Select by its shortcut, so that what the pointer has opened stays open.
func pickUnderPointer(tab *harness.Tab, element string) {
	tab.Key("S", browsertest.Alt, browsertest.Shift)
	tab.FindWhen("button", "Select", "pressed", func(c harness.Control) bool { return c.Pressed })
	tab.Click(tab.Box(element).Centre())
}

func pickInFrame(tab *harness.Tab, at harness.Point, width, height int) {
	tab.Select()
	hoverInFrame(tab, at, "p", width, height)
	tab.Click(at)
}

func clickThenPick(controls ...string) func(*harness.Tab) {
	return func(tab *harness.Tab) {
		for _, control := range controls {
			tab.ClickOn(control)
		}
		pickElement(tab, "#it")
	}
}

func checkRevisits(t *testing.T, revisits []revisit) {
	t.Helper()
	for _, one := range revisits {
		t.Run(one.name, func(t *testing.T) {
			t.Parallel()
			site := harness.Serve(t, nil)
			serve := func(after bool) {
				page, frame, _ := strings.Cut(edition(one.page, after), "---")
				site.Set("/", "<style>body{margin:60px}</style>"+strings.ReplaceAll(page, "OTHER", site.CrossSiteURL()))
				site.Set("/frame", frame)
			}
			serve(false)
			app := harness.Shared(t).OpenURL(site.URL + "/")
			if one.visit == nil {
				one.visit = clickThenPick()
			}
			one.visit(app.Tab)
			app.Describe(one.name)
			app.Send()
			serve(true)

			var report struct {
				Comments []struct {
					Found, Changed bool
					Reason         string
					Changes        []struct{ Property, From, To string }
				}
				Views []struct{ Elsewhere []struct{ Selector string } }
			}
			app.Gloss("look").Exits(0).Decode(&report)
			seen := report.Comments[0]
			var changes, elsewhere []string
			for _, change := range seen.Changes {
				changes = append(changes, change.Property+" "+change.From+" > "+change.To)
			}
			if !seen.Found {
				changes = []string{"not found"}
				t.Log(seen.Reason)
			} else if seen.Changed && len(changes) == 0 {
				changes = []string{"changed"}
			}
			for _, restyled := range report.Views[0].Elsewhere {
				elsewhere = append(elsewhere, restyled.Selector)
			}
			wantSame(t, "the changes", strings.Join(changes, ", "), one.changes)
			wantSame(t, "what changed elsewhere", strings.Join(elsewhere, ", "), one.elsewhere)
		})
	}
}

const (
	recolouredStyle = `<style>#it{width:200px;background:«red|blue»}</style>`
	recoloured      = "background-color rgb(255, 0, 0) > rgb(0, 0, 255)"
	hiddenTarget    = recolouredStyle + `<p id=it hidden>Sign out of this account</p>`
)

func statCard(trend, title, figure string) string {
	return `<div class=card><small>` + trend + `</small><div>` + title + `<b>` + figure + `</b></div></div>`
}

func TestLookTakesTheStepsBackToAComment(t *testing.T) {
	t.Parallel()
	const inFrame = `document.querySelector('iframe').contentDocument.querySelector`
	checkRevisits(t, []revisit{{
		name:  "a reworded button",
		page:  `<h1>Shop</h1><nav><button>Orders</button><button onclick="it.hidden=false"><b>«Account|My profile»</b></button><button>Help</button></nav>` + hiddenTarget,
		visit: clickThenPick("b"), changes: recoloured,
	}, {
		name:  "a lone reworded button",
		page:  `<button onclick="it.hidden=false">«Account|My profile»</button>` + hiddenTarget,
		visit: clickThenPick("button"), changes: recoloured,
	}, {
		name:  "never another row's button",
		page:  `<ul>«<li>Oak lamp <button onclick="it.hidden=false">Open</button>|»<li>Wool rug <button onclick="it.hidden=false">Open</button><li>Tin cup <button>Open</button></ul>` + hiddenTarget,
		visit: clickThenPick("button"), changes: "not found",
	}, {
		name: "a tab in a dialog that fades in",
		page: `<style>dialog{animation:in .3s}@keyframes in{from{opacity:0;translate:0 40px}}</style>
			<button id=edit onclick="box.showModal()">Edit</button><dialog id=box><div role=tab onclick="it.hidden=false">Billing</div>` + hiddenTarget + `</dialog>`,
		visit: func(tab *harness.Tab) {
			tab.ClickOn("#edit")
			tab.WaitFor("box.getAnimations().every(({playState}) => playState === 'finished')")
			clickThenPick("[role=tab]")(tab)
		},
		changes: recoloured,
	}, {
		name: "typing, a choice and keys",
		page: `<form hidden onsubmit="it.hidden = !(q.value == 'lamp' && size.value == 'L'); return false"><select id=size><option>S<option>L</select><input id=q></form>
			<script>onkeydown = (e) => { if (e.ctrlKey && e.key == 'k') { e.preventDefault(); document.forms[0].hidden = false; size.focus() } }</script>` + hiddenTarget,
		visit: func(tab *harness.Tab) {
			tab.Click(harness.Point{X: 600, Y: 500})
			tab.Key("k", browsertest.Ctrl)
			tab.Key("L")
			tab.Key("Tab")
			tab.Type("lamp")
			tab.Key("Enter")
			pickElement(tab, "#it")
		},
		changes: recoloured,
	}, {
		name: "a click in a style sheet's hover menu",
		page: `<style>nav{width:90px}nav:not(:hover) a{display:none}</style><nav><div>More</div><a href=# onclick="it.hidden=false">Account</a></nav>` + hiddenTarget,
		visit: func(tab *harness.Tab) {
			tab.Hover(tab.Box("nav").Centre())
			clickThenPick("a")(tab)
		},
		changes: recoloured,
	}, {
		name: "a pin in a script's hover menu",
		page: recolouredStyle + `<button onmouseenter="setTimeout(() => menu.innerHTML = '<p id=it>Sign out</p>', 200)" onmouseleave="menu.innerHTML = ''">More</button><div id=menu style=position:absolute></div>`,
		visit: func(tab *harness.Tab) {
			tab.Hover(tab.Box("button").Centre())
			tab.Box("#it")
			pickUnderPointer(tab, "#it")
		},
		changes: recoloured,
	}, {
		name: "a closed shadow root",
		page: `<x-menu></x-menu><script>document.querySelector('x-menu').attachShadow({mode: 'closed'}).innerHTML =
			'<button onclick="document.getElementById(\'it\').hidden=false">Account</button>'</script>` + hiddenTarget,
		visit: clickThenPick("x-menu"), changes: recoloured,
	}, {
		name: "a frame",
		page: `<iframe src=/frame style="margin-top:«0|50px»"></iframe>---<button onclick="it.hidden=false">Account</button><style>#it{height:90px}</style>` + hiddenTarget,
		visit: func(tab *harness.Tab) {
			inside := func(selector string) harness.Point {
				frame, at := tab.Box("iframe"), tab.Box(inFrame+"('"+selector+"')").Centre()
				return harness.Point{X: frame.X + at.X, Y: frame.Y + at.Y}
			}
			tab.Click(inside("button"))
			pickInFrame(tab, inside("#it"), 200, 90)
		},
		changes: recoloured, elsewhere: "iframe",
	}, {
		name: "a frame from another site",
		page: `<iframe src=OTHER/frame></iframe><script>onmessage = () => entered = true</script>---
			<body style=margin:0 onmousemove="top.postMessage(0, '*')"><button style=width:99%;height:50px onclick="it.hidden=false">Account</button>
			<p id=it hidden style="margin:0;height:90px;background:«red|blue»">Sign out</p>`,
		visit: func(tab *harness.Tab) {
			frame := tab.Box("iframe")
			button := harness.Point{X: frame.X + 50, Y: frame.Y + 25}
			harness.Until(t, "the frame to take the pointer", func() bool {
				tab.Hover(button)
				return tab.Eval("window.entered") == true
			})
			tab.Click(button)
			pickInFrame(tab, harness.Point{X: frame.X + 50, Y: frame.Y + 100}, 300, 90)
		},
		changes: recoloured,
	}})
}

func TestLookRestoresThePose(t *testing.T) {
	t.Parallel()
	const list = `<div id=list style="height:300px;width:300px;overflow:auto;position:relative"><div id=rows></div></div><script>
		function draw() {
			const first = Math.floor(list.scrollTop / height);
			rows.style.height = 1000 * height + 'px';
			rows.innerHTML = Array.from({length: 12}, (_, i) => first + i).map((n) =>
				'<div class="row n' + n + '" style="position:absolute;top:' + n * height + 'px"><b>Order ' + n + '</b> of customer ' + n * 7 + '</div>').join('');
		}
		list.onscroll = draw; draw()</script>`
	scrollThenPick := func(script, element string) func(*harness.Tab) {
		return func(tab *harness.Tab) {
			tab.Run(script)
			tab.Frames()
			pickElement(tab, element)
		}
	}
	checkRevisits(t, []revisit{{
		name:  "an inner scroller on a scrolled page",
		page:  recolouredStyle + `<div style=height:1500px></div><div id=pane style="height:200px;overflow:auto"><div style=height:900px></div><p id=it>Deep</p><div style=height:900px></div></div><div style=height:1500px></div>`,
		visit: scrollThenPick("scrollTo(0, 1400); pane.scrollTop = 850", "#it"), changes: recoloured,
	}, {
		name:  "a virtualised list",
		page:  `<style>.n503 b{background:«red|blue»}</style><script>height = 30</script>` + list,
		visit: scrollThenPick("list.scrollTop = 15000", ".n503 b"), changes: recoloured,
	}, {
		name:  "a virtualised list whose rows have grown",
		page:  `<style>.n503 b{background:«red|blue»}</style><script>height = «30|40»</script>` + list,
		visit: scrollThenPick("list.scrollTop = 15000", ".n503 b"), changes: recoloured,
	}, {
		name: "a hover style with a transition",
		page: `<style>#it{width:200px;transition:background .4s}#it:hover{background:«red|blue»}</style><p id=it>Row</p>`, changes: recoloured,
	}, {
		name: "a card's new title",
		page: `<h1>Overview</h1><main>` + statCard("12%", "<h3 class=pinned>«Clients|Customers»</h3>", "512") +
			statCard("8%", "<h3>Sales</h3>", "$7,770") + statCard("Overflow", "<h3>Performance</h3>", "256%") + `</main><h2>Clients</h2>`,
		visit: func(tab *harness.Tab) { pickElement(tab, ".pinned") }, changes: "text Clients > Customers",
	}, {
		name: "another entry at the same time of day",
		page: `<h1>Today</h1><main>` + statCard("", "<h3>Run</h3>", "08:00") + statCard("", "<h3 class=pinned>«Dentist|Standup»</h3>", "09:00") +
			statCard("", "<h3>Lunch</h3>", "12:00") + `</main><h2>Notes</h2>`,
		visit: func(tab *harness.Tab) { pickElement(tab, ".pinned") }, changes: "not found",
	}, {
		name: "a hover that only a script draws",
		page: `<p id=it onmouseenter="this.style.color='red'">Row</p>`,
	}, {
		name: "a focus style",
		page: `<style>#it{outline:0;caret-color:transparent}#it:focus{background:«red|blue»}</style><input id=it aria-label=Name>`,
		visit: func(tab *harness.Tab) {
			tab.Run("it.focus()")
			pickElement(tab, "#it")
		},
		changes: recoloured,
	}})
}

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
		page: `<style>#bar{color:oklch(0.55 0.05 257);«|transition:color 99s;@starting-style{color:oklch(0.5 0.1 20)}»}</style><p id=bar>Loading</p><p id=it>Total</p>`,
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
		changes: "changed", elsewhere: "#b",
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

func TestLookShowsEachCommentInTheThemeThatItWasWrittenIn(t *testing.T) {
	t.Parallel()
	const page = `<style>body{margin:60px}.dark body{background:black;color:white}.dark #it{color:«red|blue»}</style>
		<script>const apply = () => document.documentElement.classList.toggle('dark', localStorage.theme == 'dark'); apply()</script>
		<button onclick="localStorage.theme = localStorage.theme == 'dark' ? 'light' : 'dark'; apply()">Theme</button>
		<p id=it>Total</p><h2 id=other>Orders</h2>`
	app := harness.Open(t, edition(page, false))
	switchTheme := func() {
		app.Tab.Press("Interact")
		// Gloss hears of the switch when another frame does, which is some time after the click.
		app.Tab.Run(`{ const frame = document.head.appendChild(document.createElement('iframe'));
			window.heard = new Promise((done) => frame.contentWindow.onstorage = () => done(frame.remove())) } 0`)
		app.Tab.ClickOn("button")
		app.Tab.Run("heard")
	}
	switchTheme()
	app.Pin("#it", "in the dark")
	switchTheme()
	app.Pin("#other", "in the light")
	app.Submit()
	app.Site.Set("/", edition(page, true))
	for range 2 {
		var report struct {
			Comments []struct {
				Changed bool
				Changes []struct{ To string }
			}
		}
		app.Gloss("look").Exits(0).Decode(&report)
		wantSame(t, "the changes", fmt.Sprint(report.Comments), "[{true [{rgb(0, 0, 255)}]} {false []}]")
		switchTheme()
	}
}

func TestAnAfterTakenInTheReviewersTabNamesItsChanges(t *testing.T) {
	t.Parallel()
	const page = `<body style=margin:60px><button onclick="localStorage.saved = 1; it.hidden = false">Save</button>` + hiddenTarget
	app := harness.Open(t, edition(page, false))
	app.Tab.ClickOn("button")
	app.Pin("#it", "blue")
	app.Submit()
	app.Site.Set("/", edition(page, true))
	app.OK("reply", "c1", "done")
	app.OK("ready")
	app.Tab.WaitFor("it.hidden")
	app.Tab.Hover(harness.Point{X: 900, Y: 700})
	app.Tab.Run("it.hidden = false")
	app.StateWhen("an After", func(state harness.State) bool {
		return state.Comments[0].After != nil && state.Comments[0].After.Found
	})
	if body := app.API("GET", "/api/state", nil).Body; !strings.Contains(body, "rgb(0, 0, 255)") {
		t.Errorf("the After does not name the new colour: %s", body)
	}
}

func TestStepsAreWhatAPersonWouldSayTheyDid(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<body style=margin:60px>
		<button id=once onpointerdown="this.remove()"><span>Dismiss</span></button>
		<label><input id=gift type=checkbox> <span>Gift wrap</span></label>
		<label>Note <input id=note></label> <input id=pass type=password aria-label=Password>
		<p id=row oncontextmenu="return false">Oak lamp</p>`)
	tab := app.Tab
	press := func(button string, count int) {
		at := tab.Box("#row").Centre()
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			tab.Do("Input.dispatchMouseEvent", browsertest.Params{"type": kind, "x": at.X, "y": at.Y, "button": button, "clickCount": count})
		}
	}
	tab.ClickOn("#once span")
	tab.ClickOn("label span")
	tab.Key("Tab")
	tab.Type("for Ann")
	tab.Key("Backspace")
	// On a busy page, a key was pressed before the typing ahead of it has been handled.
	tab.Do("Input.dispatchKeyEvent", browsertest.Params{"type": "rawKeyDown", "key": "Tab", "windowsVirtualKeyCode": 9, "timestamp": time.Now().Unix() - 1})
	tab.Type("madeup")
	press("left", 1)
	press("left", 2)
	press("right", 1)
	tab.Type("madeup")
	tab.Run("gift.click(); getSelection().empty()") // Select would pick the word that was double-clicked.
	app.Pin("#row", "not these")

	var verdict struct {
		Comments []struct {
			Steps []struct{ Action, Selector, Text, Value string }
		}
	}
	app.Send()
	app.Gloss("wait").Exits(0).Decode(&verdict)
	wantSame(t, "the steps", fmt.Sprint(verdict.Comments[0].Steps), "["+strings.Join([]string{
		"{click #once Dismiss }", "{click #gift Gift wrap }", "{key #gift Gift wrap Tab}", "{type #note Note for An}", "{key #note Note Tab}",
		"{type #pass Password ***}", "{click #row Oak lamp double}", "{click #row Oak lamp right}", "{key   ***}",
	}, " ")+"]")
}
