package e2e

// A copy's writes stay blocked while Gloss's processes end.

import (
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

// everWritingPage writes without a pause. The gate does not see images, so /tick counts the writes that were attempted.
const everWritingPage = `<h1>Autosave</h1><script>(function write() {
	fetch('/api/save', {method: 'POST'})
	Object.assign(new Image(), {onerror: write, src: '/tick?' + Math.random()})
})()</script>`

func TestNoWriteOfACopyGetsOutWhileGlossEnds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(t *testing.T, app *harness.Project, awaitWrites func()){
		"the supervisor is killed": func(_ *testing.T, app *harness.Project, awaitWrites func()) {
			app.World.Processes()[0].Signal(syscall.SIGSTOP) // Writes now queue up at the gate.
			awaitWrites()
			app.World.KillSupervisor()
		},
		"the supervisor is stopped": func(_ *testing.T, app *harness.Project, _ func()) { app.OK("service", "stop") },
		"the browser gets SIGTERM": func(t *testing.T, app *harness.Project, awaitWrites func()) {
			supervisor := app.World.Processes()[0]
			supervisor.Signal(syscall.SIGSTOP)
			defer supervisor.Signal(syscall.SIGCONT)
			awaitWrites()
			browser := app.World.WindowlessChromiums()[0]
			browser.Signal(syscall.SIGTERM)
			harness.Eventually(t, "it to end", func() error { return harness.Ended(browser) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := harness.Private(t).Open("<h1>Home</h1>")
			app.Site.Set("/editor", everWritingPage)
			awaitWrites := func() {
				before := app.Site.Hits("/tick")
				harness.Until(t, "the copy to attempt writes", func() bool { return app.Site.Hits("/tick") > before+3 })
			}
			app.Start("look", "/editor")
			awaitWrites()
			processes := harness.Family(app.World.WindowlessChromiums()[0].PID)

			end(t, app, awaitWrites)
			harness.Eventually(t, "the windowless browser to end", func() error { return harness.Ended(processes...) })
			if writes := app.Site.Writes(); len(writes) > 0 {
				t.Errorf("the app's server got %d writes from a copy", len(writes))
			}
		})
	}
}
