package e2e

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// barSecondClick is the second half of a double click.
func barSecondClick(tab *harness.Tab, at harness.Point) {
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		tab.Do("Input.dispatchMouseEvent", browsertest.Params{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 2})
	}
}

func TestADoubleClickDeletesOneCommentAndEveryDeleteCanBeUndone(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	for _, body := range []string{"one", "two", "three"} {
		app.Comment(body)
	}
	tab.Press("Comments (3)")
	at := tab.Settled("button", "Delete comment", 0).Centre()
	tab.Click(at)
	tab.Find("button", "Comments (2)")
	barSecondClick(tab, at)
	app.Comment("four") // Requests keep their order, so a second delete would have been done by now.
	wantBodies(t, app.State().Comments, "two", "three", "four")

	tab.Press("Delete comment")
	tab.Says("1 more before it")
	tab.Press("Undo")
	app.Stored("two")
	tab.Press("Undo")
	app.Stored("one")
	tab.Lacks("button", "Undo")
}

func TestADiscardedDraftCanBeBroughtBack(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	tab.Pick(tab.Box("#first").Centre())
	tab.Write(harness.PinBox, "Not finished")
	tab.Key("Escape")
	tab.Press("Comments (0)")
	tab.Press("Discard draft")
	tab.Says("No comments yet")
	tab.Press("Undo")
	tab.Press("Continue")
	tab.Holds(harness.PinBox, "Not finished")
}
