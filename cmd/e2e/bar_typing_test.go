package e2e

// Typing while the page reloads, and typing that cannot be saved.

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

const barHotkeys = `<script>heard = ''; addEventListener('keydown', event => heard += event.key)</script><input autofocus style="position: fixed; top: 0">`

func TestKeysPressedBeforeTheDraftArrivesGoToItsCaret(t *testing.T) {
	t.Parallel()
	for _, box := range []string{harness.GeneralBox, harness.PinBox} {
		t.Run(box, func(t *testing.T) {
			t.Parallel()
			app := harness.Open(t, barPage+barHotkeys+`<script>stored = sessionStorage.length</script>`)
			tab := app.Tab
			if box == harness.PinBox {
				tab.Pick(tab.Box("#first").Centre())
			} else {
				barChord(tab, "G")
			}
			tab.Write(box, "one! three")
			for range len(" three") {
				tab.Key("ArrowLeft")
			}
			tab.Frames() // The browser reports a move of the caret later than the key.

			frozen(app, func() {
				tab.Reload()
				tab.Key("Backspace")
				tab.Type(" tw")
				tab.Compose("o")
			})
			tab.Says("Round 1")
			tab.ConfirmComposition("ö")
			tab.Holds(box, "one twö three")
			tab.Type(",")
			tab.Holds(box, "one twö, three")
			wantSame(t, "what the page heard and found", tab.Eval("heard + document.querySelector('input').value + stored"), "0")
		})
	}
}

func TestTextCanBeCopiedFromABarThatHasLostItsSession(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage+`<textarea style="position: fixed; top: 0; right: 0"></textarea>`)
	tab := app.Tab
	tab.Pick(tab.Box("#first").Centre())
	tab.Write(harness.PinBox, "Put aside")
	tab.Key("Escape")
	tab.Press("Interact")
	frozen(app, func() {
		tab.Draft("Half typed")
		tab.Press("Copy text")
		tab.Find("button", "Copied")
	})
	tab.ClickOn("textarea")
	tab.Do("Input.dispatchKeyEvent", browsertest.Params{"type": "rawKeyDown", "commands": []string{"paste"}})
	wantSame(t, "what is pasted", tab.Eval("document.querySelector('textarea').value"), "Half typed\n\nPut aside")
}

func TestTheBarWarnsWhileHalfTypedTextCannotBeSaved(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Comment("Before.")
	mend := breakDisk(t, app)
	app.Tab.Draft("During.")
	app.Tab.Says("What you are typing is not saved")
	app.Tab.Find("button", "Copy text")
	mend()
	app.Tab.Lacks("button", "Copy text")
}

func TestRightToLeftTextRunsFromTheRight(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Draft("שלום")
	tab.Type("!")
	// In a right-to-left box the mark ends up leftmost, and the right arrow steps back over it.
	tab.Key("ArrowRight")
	tab.Type("?")
	tab.Holds(harness.GeneralBox, "שלום?!")
}
