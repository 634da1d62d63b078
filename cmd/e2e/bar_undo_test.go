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
	tab.Press("Delete comment")
	tab.Says("1 more to undo") // It would be 2 if the second click had deleted a comment.
	wantBodies(t, app.State().Comments, "three")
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

func TestUndoAfterAResolveInChangesReopensThatComment(t *testing.T) {
	t.Parallel()
	app := answeredCards(t)
	tab := app.Tab
	tab.Press("Comments (0)")
	tab.Press("Resolve")
	wantResolved(app, true, false)
	tab.Press("1 question")
	tab.Says("Which blue?")
	tab.Press("Resolve")
	wantResolved(app, true, true)
	tab.Says("Comment 2 resolved")
	tab.Press("Undo")
	wantResolved(app, true, false)
	tab.Says("Which blue?")

	tab.Resize(400, 700)
	tab.Press("Resolve")
	wantResolved(app, true, true)
	if undo, resolve := tab.Settled("button", "Undo", 0), tab.Find("button", "Resolve"); undo.Y+undo.Height > resolve.Y {
		t.Errorf("Undo, at %v, is not above the slide's buttons, at %v", undo.Box, resolve.Box)
	}
}
