package e2e

// Faults that come at an awkward moment, or that are not a clean death.

import (
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAnEarlierApprovalNeverStandsInForAMissingReview(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Approve()
	app.Verdict()
	app.OK("close")

	app.Open(app.URL)
	waiting := app.StartWaiting()
	harness.Must(t, os.Remove(filepath.Join(world.Home, "reviews", app.ID(), "2", "review.json")))
	world.KillSupervisor()
	waiting.Result().Fails(1, "session ended")
}

func TestABrowserThatHasHungIsReplaced(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app, other := world.Open(ordersPage), world.Open(ordersPage)
	app.Comment("Before the hang.")
	hung := world.Chromiums()[0]
	hung.Signal(syscall.SIGSTOP)
	other.OK("close")
	harness.Eventually(t, "the browser to be killed", func() error { return harness.Ended(hung) })
	app.FindTab()
	app.Tab.Find("button", "Comments (1)")
}

func TestReadySucceedsThoughItsSupervisorDiesDuringTheReload(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Change it.")
	app.Submit()
	app.Site.Handle("/", harness.NeverAnswer)
	ready := app.Start("ready", "Changed.")
	app.Phase("reviewing")
	world.KillSupervisor()
	ready.Result().Exits(0)
}

func TestASupervisorLeavesWithItsHome(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	old := append(world.Chromiums(), world.Processes()[0])
	harness.Must(t, os.Rename(world.Home, world.Home+".deleted"))
	harness.Eventually(t, "the supervisor and its browser to end", func() error { return harness.Ended(old...) })
	app.Open(app.URL)
	app.Comment("In a new home.")
}

func TestANavigationThatShowsNothingLeavesThePageAsItWas(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Site.Handle("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	app.Gloss("open", app.URL+"empty").Fails(1, "did not load")
	wantSame(t, "the page", app.Status().Page, app.URL)
}
