package e2e

import (
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestASessionSurvivesSignalsToItsBrowserAndItsSupervisor(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Before the signals.")
	waiting := app.StartWaiting()
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		browser := world.Chromiums()[0]
		browser.Signal(signal)
		harness.Eventually(t, "the browser to end", func() error { return harness.Ended(browser) })
		app.FindTab()
	}
	app.Send()
	wantBodies(t, waiting.Result().Verdict().Comments, "Before the signals.")

	// A systemd unit without KillMode=mixed, or a shutdown, signals every process at once.
	app.OK("ready", "--no-reload")
	app.Comment("Before the stop.")
	family := harness.Family(world.SupervisorPID())
	for _, process := range family {
		process.Signal(syscall.SIGTERM)
	}
	harness.Eventually(t, "all to end", func() error { return harness.Ended(family...) })
	app.OK("service", "start")
	app.FindTab()
	wantBodies(t, app.Submit().Comments, "Before the stop.")
}
