package e2e

import (
	"fmt"
	"math"
	"net/http"
	"testing"

	"gloss/cmd/internal/harness"
)

const anchorStage = `<style>body{margin:80px;width:400px}</style>`

// anchorMarkerAt waits for the first pin's marker to be at a point.
func anchorMarkerAt(tab *harness.Tab, x, y float64) {
	tab.FindWhen("button", "Comment 1", fmt.Sprintf("at %v, %v", x, y), func(marker harness.Control) bool {
		return math.Hypot(marker.Centre().X-x, marker.Centre().Y-y) <= 2
	})
}

func TestAnchorFollowsTheAgentsEdit(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, anchorStage+`<h1>Shop</h1><p class=lead>Buy stuf now</p><ul><li>Apples<li>Pears<li>Plums</ul>`)
	app.Pin("li:nth-child(2)", "Drop this.")
	app.Pin(".lead", "Reword this.")
	app.Submit()

	app.Site.Set("/", anchorStage+`<h1>Shop</h1><section><p class="lead big">Everything in one place</p></section><ul><li>Apples<li>Plums</ul>`)
	app.OK("ready")
	app.Tab.MarkerOn(2, ".lead")
	app.StateWhen("the row to be reported missing", func(state harness.State) bool {
		return state.Comments[0].After != nil && !state.Comments[0].After.Found
	})
	app.Tab.Lacks("button", "Comment 1")
}

func TestAnchorFollowsALivePage(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, anchorStage+`<div id=scroller style="height:200px;overflow:auto;scrollbar-width:none">
		<p style="height:60px">Before</p><p id=it style="width:50%">Pinned</p><p style="height:900px">After</p></div>`)
	tab := app.Tab
	app.Pin("#it", "Here.")
	app.Send()
	tab.Press("Interact")

	for _, change := range []string{
		`scroller.scrollTop = 40`,
		`document.styleSheets[0].insertRule('body{margin-left:140px!important}')`,
		`document.body.style.zoom = 1.5`,
		`it.style.transition = 'translate 0.2s 0.1s'; it.offsetWidth; it.style.translate = '30px 10px'`,
		`scroller.innerHTML = scroller.innerHTML.replace('Pinned', '<b>Pinned</b> again')`,
		`document.body.style.width = '40vw'`,
	} {
		tab.Run(change)
		tab.WaitFor(`it.getAnimations().length == 0`)
		tab.MarkerOn(1, "#it")
	}
	tab.Resize(1000, 700)
	tab.MarkerOn(1, "#it")

	for _, away := range []struct{ goes, returns string }{
		{`scroller.scrollTop = 500`, `scroller.scrollTop = 0`},
		{`it.hidden = true`, `it.hidden = false`},
		{`window.kept = it; it.remove()`, `scroller.children[0].after(kept.cloneNode(true))`},
	} {
		tab.Run(away.goes)
		tab.Lacks("button", "Comment 1")
		tab.Run(away.returns)
		tab.MarkerOn(1, "#it")
	}
}

func TestAnchorLeavesARecycledNode(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, anchorStage+`<div id=list></div><script>
		list.innerHTML = '<div class=row style="height:40px"><span></span> <button>Edit</button></div>'.repeat(4);
		function show(first) { list.querySelectorAll('span').forEach((span, i) => span.textContent = 'Customer ' + (first + i)) }
		show(1)</script>`)
	button := func(row int) string { return fmt.Sprintf(".row:nth-child(%d) button", row) }
	app.Pin(button(3), "Customer 3's.")
	app.Send()

	app.Tab.Run(`show(2)`)
	app.Tab.MarkerOn(1, button(2))
	app.Tab.Run(`show(30)`)
	app.Tab.Lacks("button", "Comment 1")
	app.Tab.Run(`show(0)`)
	app.Tab.MarkerOn(1, button(4))
}

func TestAnchorKeepsToItsRoute(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, anchorStage+`<h1>Details</h1><script>location.hash = '/a'</script>`)
	app.Pin("h1", "Only on a.")
	for _, trip := range []struct{ away, back string }{
		{`location.hash = '/b'`, `history.back()`},
		{`location.hash = 'billing'`, `history.back()`},
		{`history.pushState(null, '', '/other#/a')`, `history.replaceState(null, '', '/#/a#top')`},
	} {
		app.Tab.Run(trip.away)
		app.Tab.Lacks("button", "Comment 1")
		app.Tab.Run(trip.back)
		app.Tab.MarkerOn(1, "h1")
	}
}

func TestAnchorFollowsIntoFramesAndClosedRoots(t *testing.T) {
	t.Parallel()
	inner := func(gap int) string {
		return fmt.Sprintf(`<body style="margin:0"><x-a><template shadowrootmode=closed><div style="height:%dpx"></div>
			<p style="margin:0;width:100px;height:40px">Pinned</p><div style="height:900px"></div></template></x-a>`, gap)
	}
	site := harness.Serve(t, harness.Pages{"/inner": inner(100)})
	site.Set("/", `<body style="margin:0"><iframe id=frame style="margin:56px 100px;border:5px solid;padding:5px;height:300px;transform-origin:0 0"
		src="`+site.CrossSiteURL()+`/inner"></iframe>`)
	app := harness.Shared(t).OpenURL(site.URL + "/")
	tab, spot := app.Tab, harness.Point{X: 150, Y: 230}
	tab.WaitFor(`document.readyState == 'complete'`)
	tab.Select()
	hoverInFrame(tab, spot, "p", 100, 40)
	app.PinAt(spot, "In here.")
	anchorMarkerAt(tab, 210, 210)

	tab.Wheel(spot, 0, 50)
	anchorMarkerAt(tab, 210, 160)
	app.Submit()
	site.Set("/inner", inner(20))
	app.OK("ready")
	anchorMarkerAt(tab, 210, 130)
	tab.Run(`frame.style.transform = 'scale(2)'`)
	anchorMarkerAt(tab, 320, 160)
	tab.Run(`frame.src = 'about:blank'`)
	tab.Lacks("button", "Comment 1")
}

func TestAnchorWaitsForALoadingPage(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, anchorStage+`<h1>Shop</h1><p id=late>Arrives late</p>`)
	app.Pin("#late", "Unsent, so its marker would stay behind if it were gone.")

	release := make(chan struct{})
	app.Site.Handle("/slow.js", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
		case <-r.Context().Done():
		}
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `document.body.insertAdjacentHTML('beforeend', '<h2>New</h2><p id=late>Arrives late</p>')`)
	})
	app.Site.Set("/", anchorStage+`<h1>Shop</h1><script async src=/slow.js></script>`)
	app.Tab.Run(`location.reload()`)
	app.Tab.WaitFor(`!window.late && document.readyState == 'interactive'`)
	app.Tab.Find("button", "Comments (1)")
	app.Tab.Frames()
	if _, err := app.Tab.Peek("button", "Comment 1"); err == nil {
		t.Error("the pin was given up while the page was loading")
	}
	close(release)
	app.Tab.MarkerOn(1, "#late")
}

func TestAnchorKeepsToAViewThatIsNoRoute(t *testing.T) {
	t.Parallel()
	t.Run("a plain hash", func(t *testing.T) {
		app := harness.Open(t, anchorStage+`<h1 id=title>Profile</h1><p id=notes>Notes`)
		app.Pin("h1", "Only here.")
		app.Submit()
		app.Tab.Run(`location.hash = 'billing'; title.textContent = 'Billing'`)
		app.Tab.Lacks("button", "Comment 1")
		app.Tab.Run(`location.hash = 'notes'; title.textContent = 'Profile'`)
		app.Tab.MarkerOn(1, "h1")
	})

	t.Run("a frame's page", func(t *testing.T) {
		const step = `<body style="margin:0"><button id=next style="width:200px;height:100px">Continue</button>`
		site := harness.Serve(t, harness.Pages{
			"/":     anchorStage + `<iframe id=checkout src="/ship?token=1" style="border:0"></iframe>`,
			"/ship": step, "/pay": step,
		})
		app := harness.Shared(t).OpenURL(site.URL + "/")
		app.Tab.WaitFor("checkout.contentDocument.querySelector('button')")
		spot := harness.Point{X: 150, Y: 170}
		app.Tab.Select()
		hoverInFrame(app.Tab, spot, "button", 200, 100) // The frame hears of Select after the bar shows it.
		app.PinAt(spot, "Only when shipping.")
		app.Submit()
		app.Tab.Run(`checkout.src = '/pay'`)
		app.Tab.Press("Comments (0)")
		app.Tab.Says("Its element is not showing")
		app.Tab.Run(`checkout.src = '/ship?token=2'`)
		anchorMarkerAt(app.Tab, 280, 124)
	})
}
