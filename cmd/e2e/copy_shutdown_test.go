package e2e

// A copy's writes stay blocked while Gloss's processes end.

import (
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

// autosavePage writes continuously. The gate does not see images, so /tick counts the writes that were attempted.
const autosavePage = `<h1>Autosave</h1><script>(function write() {
	fetch('/api/save', {method: 'POST'})
	Object.assign(new Image(), {onerror: write, src: '/tick?' + Math.random()})
})()</script>`

func TestNoWriteOfACopyGetsOutWhenAProcessIsSignalled(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		toBrowser bool
		signal    syscall.Signal
	}{
		"SIGKILL to the supervisor": {false, syscall.SIGKILL},
		"SIGTERM to the supervisor": {false, syscall.SIGTERM},
		"SIGTERM to the browser":    {true, syscall.SIGTERM},
		"SIGHUP to the browser":     {true, syscall.SIGHUP},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			world := harness.Private(t)
			app := world.Open("<h1>Home</h1>")
			app.Site.Set("/editor", autosavePage)
			awaitWrites := func() {
				before := app.Site.Hits("/tick")
				harness.Until(t, "the copy to attempt writes", func() bool { return app.Site.Hits("/tick") > before+3 })
			}
			supervisor := world.Processes()[0]
			app.Start("look", "/editor")
			awaitWrites()

			supervisor.Signal(syscall.SIGSTOP) // Writes now queue up at the gate.
			defer supervisor.Signal(syscall.SIGCONT)
			awaitWrites()
			browser := harness.Family(world.WindowlessChromiums()[0].PID)
			if c.toBrowser {
				browser[0].Signal(c.signal)
			} else {
				supervisor.Signal(c.signal)
				supervisor.Signal(syscall.SIGCONT)
			}
			harness.Eventually(t, "the windowless browser to end", func() error { return harness.Ended(browser...) })
			if writes := app.Site.Writes(); len(writes) > 0 {
				t.Errorf("the app's server got writes from a copy: %q", writes)
			}
		})
	}
}
