package e2e

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func TestAReviewWithNoMouse(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab

	barChord(tab, "G")
	tab.Write(harness.GeneralBox, "Any questions?")
	tab.Key("Enter")
	tab.Holds(harness.GeneralBox, "")

	barChord(tab, "S")
	barSelecting(tab, true)
	tab.Key("ArrowDown")
	tab.Says("body")
	tab.Key("ArrowDown")
	tab.Says("200 × 60")
	tab.Key("ArrowRight")
	tab.Key("Enter")
	wantSame(t, "the element picked", app.Describe("By keys alone").Pin.Selector, "#second")
	tab.Key("Escape")
	barSelecting(tab, false)

	tab.Key("?")
	tab.Find("dialog", "Keyboard shortcuts")
	tab.Key("Escape")
	tab.Lacks("dialog", "Keyboard shortcuts")

	barTabTo(t, tab, "Comment 2")
	tab.Says("By keys alone")

	barChord(tab, "G")
	barTabTo(t, tab, "Comments (2)")
	tab.Key("Enter")
	barTabTo(t, tab, "Delete comment")
	tab.Key("Enter")
	tab.Find("button", "Comments (1)")
	tab.Key("Escape")
	barFocusOn(tab, "button", "Comments (1)")

	barTabTo(t, tab, "Submit")
	tab.Key("Enter")
	wantBodies(t, app.Verdict().Comments, "By keys alone")

	tab.Run("addEventListener('keydown', event => window.heard = event.key)")
	tab.Key("Escape")
	tab.Key("x")
	tab.WaitFor("window.heard == 'x'")
}

func TestTheShortcutOutOfSelectGivesThePageTheKeyboard(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Run("addEventListener('keydown', event => window.heard = event.key)")
	app.Pin("#first", "Too large.")
	barChord(tab, "S")
	barSelecting(tab, false)
	tab.Key("Escape")
	tab.WaitFor("window.heard == 'Escape'")
}

func TestEscapeLeavesSelectWhileACommentIsBeingStored(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Tab.Pick(app.Tab.Box("#first").Centre())
	app.Tab.Write(harness.PinBox, "Too large.")
	frozen(app, func() {
		app.Tab.Key("Enter")
		app.Tab.Key("Escape")
		app.Tab.Lacks("textbox", harness.PinBox)
	})
	app.Stored("Too large.")
	app.Tab.FindWhen("button", "Select", "off", func(button harness.Control) bool { return !button.Pressed })
}

func TestADoubleClickDoesNotPassTheConfirmation(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Comment("Keep me.")
	tab.Press("Approve")
	barFocusOn(tab, "button", "Cancel")

	for _, name := range []string{"Approve", "Discard & approve"} {
		at := tab.Find("button", name).Centre()
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			tab.Do("Input.dispatchMouseEvent", browsertest.Params{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 2})
		}
	}
	tab.Press("Cancel")
	// A tab's requests are handled in order, so an approval would have come before this.
	app.Comment("And me.")
	wantBodies(t, app.State().Comments, "Keep me.", "And me.")
}

func TestApproveSaysWhyItRefusesAndIsNotHiddenByTheBarItself(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage+`<p id="corner" style="position: absolute; top: 44px; right: 40px; margin: 0">In the corner</p>`)
	tab := app.Tab
	app.Pin("#corner", "Its marker reaches into the bar.")
	tab.Press("Interact")
	app.Submit()
	app.OK("ready")

	tab.Run(`const root = document.body.appendChild(document.createElement('span')).attachShadow({mode: 'closed'})
		window.cover = root.appendChild(document.createElement('p'))
		cover.popover = 'manual'
		cover.style = 'inset: 0; width: 100vw; height: 200px; margin: -50px 0; background: red; pointer-events: none'
		;(function raise() { if (cover.isConnected) cover.togglePopover(false), cover.showPopover(), requestAnimationFrame(raise) })()`)
	tab.Press("Approve")
	tab.Says("Not approved")
	wantSame(t, "the phase", app.State().Phase, "reviewing")

	tab.Run(`cover.remove()`)
	tab.Press("Comments (0)")
	app.Approve()
}
