package e2e

import (
	"fmt"
	"testing"

	"gloss/browser/devtools"
	"gloss/cmd/internal/harness"
)

// Each page stays stuck for good, so a command that waited for it would never end.
func TestAStuckPageHoldsUpNoOne(t *testing.T) {
	t.Parallel()
	world := harness.Shared(t)
	var stuck []*harness.Project
	for _, script := range []string{
		"for (;;) { const call = new XMLHttpRequest(); call.open('GET', '/never', false); try { call.send() } catch {} }",
		"fetch('/never'); alert('Stuck')",
		"fetch('/never'); onbeforeunload = (event) => event.preventDefault()",
	} {
		app := world.Open(ordersPage)
		app.Site.Handle("/never", harness.NeverAnswer)
		app.Comment("Before it stuck.")
		app.Submit()
		app.Tab.Run("setTimeout(() => {" + script + "})")
		harness.Until(t, "the page to stick", func() bool { return app.Site.Hits("/never") > 0 })
		stuck = append(stuck, app)
	}
	all := func(args ...string) (running []*harness.Running) {
		for _, app := range stuck {
			running = append(running, app.Start(args...))
		}
		return running
	}

	readies := all("ready", "Fixed the loop.")
	world.Open(ordersPage).Comment("Unaffected.")
	for i, ready := range readies {
		wantSame(t, "the summary", stuck[i].Phase("reviewing").Summary, "Fixed the loop.")
		stuck[i].OK("status")
		ready.Result().Exits(0)
	}
	for i, closing := range all("close") {
		closing.Result().Exits(0)
		harness.Until(t, "the window to go", func() bool { return len(world.Pages(stuck[i].URL)) == 0 })
	}
}

func TestOpenMovesAPageThatSpins(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Site.Set("/next", "<h1>Next</h1>")
	app.Tab.Session.Send(devtools.Raw{Method: "Runtime.evaluate", Params: map[string]any{"expression": "fetch('/spinning'); for (;;);"}})
	harness.Until(t, "the page to spin", func() bool { return app.Site.Hits("/spinning") > 0 })
	app.Open(app.URL + "next")
	app.Comment("Free again.")
}

func TestTheTabWaitsForTheDevServer(t *testing.T) {
	t.Parallel()
	app, port := harness.Shared(t).Project(), harness.FreePort(t)
	app.URL = fmt.Sprintf("http://localhost:%d/", port)
	wantWords(t, "open's warning", app.Gloss("open", app.URL).Exits(0).Stderr, app.URL)
	wantSame(t, "the page in status", app.Status().Page, app.URL)

	site := harness.Serve(t, harness.Pages{"/": ordersPage}, harness.OnPort(port))
	app.FindTab() // The error page has a bar too, whose box loses the focus when the app's page replaces it.
	app.Tab.WaitFor("document.title === 'Orders'")
	app.Comment("Up at last.")
	app.Submit()

	app.Tab.Draft("Half typed")
	site.Stop()
	app.OK("ready", "Restarting the server.")
	harness.Serve(t, harness.Pages{"/": "<h1>Restarted</h1>"}, harness.OnPort(port))
	app.Tab.WaitFor("document.querySelector('h1').textContent === 'Restarted'")
	app.Tab.Says("Restarting the server.")
	app.Tab.Holds(harness.GeneralBox, "Half typed")
}
