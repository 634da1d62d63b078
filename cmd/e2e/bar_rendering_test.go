package e2e

import (
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

// frozen runs act while the project's supervisor answers nothing. That does no lasting harm, so the world may be a shared one.
func frozen(app *harness.Project, act func()) {
	supervisor := harness.Process{PID: app.StateFile().PID}
	supervisor.Signal(syscall.SIGSTOP)
	defer supervisor.Signal(syscall.SIGCONT)
	act()
}

func TestARowKeepsItsElementsAndTheFocusWhenItsCommentChanges(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Comment("Too plain.")
	app.Submit()
	tab.Press("Comments (0)")
	barTabTo(t, tab, "General")
	before := tab.Find("button", "General")

	app.OK("reply", "c1", "Added some colour.")
	tab.Says("Added some colour.")
	app.OK("ready", "--no-reload")
	tab.Find("button", "Not fixed")

	after := tab.Find("button", "General")
	wantSame(t, "the row's button", after.Node, before.Node)
	wantSame(t, "whether it has the focus", after.Focused, true)
}

func TestNothingIsLostWhileTheOverlayLoads(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Says("Round 1")
	frozen(app, func() {
		tab.Press("Comments (0)")
		tab.Draft("one")
		tab.Key("Enter")
		tab.Insert("two")
	})
	tab.Find("button", "Delete comment")
	tab.Holds(harness.GeneralBox, "two")
	barFocusOn(tab, "textbox", harness.GeneralBox)
	wantBodies(t, app.State().Comments, "one")
}
