package e2e

// What runs in the page for gloss look: recording steps, and finding the way back to a comment.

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
			app.AwaitBaselines(app.Describe(one.name).ID)
			app.Send()
			serve(true)

			var report struct {
				Comments []struct {
					Found, Changed bool
					Reason         string
					Changes        []struct {
						Property, From, To, Of string
						More                   int
						Hovered                bool
					}
				}
				Views []struct{ Elsewhere []struct{ Selector string } }
			}
			app.Gloss("look").Exits(0).Decode(&report)
			seen := report.Comments[0]
			var changes, elsewhere []string
			for _, change := range seen.Changes {
				words := change.Property + " " + change.From + " > " + change.To
				if change.Of != "" {
					words += " of " + change.Of
				}
				if change.Hovered {
					words += " on hover"
				}
				if change.More > 0 {
					words += fmt.Sprintf(" +%d", change.More)
				}
				changes = append(changes, words)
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
		visit: scrollThenPick("list.scrollTop = 15000", ".n503 b"), changes: recoloured + ", height 30000px > 40000px of its container",
	}, {
		name: "a hover style with a transition",
		page: `<style>#it{width:200px;transition:background .4s}#it:hover{background:«red|blue»}</style><p id=it>Row</p>`, changes: recoloured + " on hover",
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
