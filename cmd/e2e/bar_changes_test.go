package e2e

// One pass through Changes, and the approval after it.

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func TestChangesKeepsItsPlaceWhileTheReviewerIsOnThePage(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Site.Set("/other", barPage)
	app.Pin("#first", "One")
	app.Pin("#second", "Two")
	tab.Navigate(app.Site.URL + "/other")
	app.Pin("#first", "Three")
	tab.Press("Interact")
	app.Submit()
	for _, id := range []string{"c1", "c2", "c3"} {
		app.OK("reply", id, "Done.")
	}
	app.OK("ready", "--no-reload")
	app.StateWhen("all are photographed", func(state harness.State) bool {
		return state.Comments[0].After != nil && state.Comments[1].After != nil && state.Comments[2].After != nil
	})

	tab.Press("Changes")
	tab.Press("Slide for comment 2, new")
	tab.Press("Show on the page")
	tab.WaitFor("location.pathname == '/'")
	tab.Press("Back to comment 2: Two")
	tab.Says("2 of 3")
	tab.Find("button", "Slide for comment 1, seen")

	tab.Press("Not fixed")
	app.Describe("Still grey")
	tab.Find("button", "Next")
	tab.Lacks("button", "Resolve") // It has an unsent reply.
	tab.Press("Changes")
	tab.Says("2 of 3")

	tab.Key("Escape")
	tab.Press("Changes") // A new pass, which starts with the slide that has not been seen.
	tab.Says("1 of 3")
	tab.Find("button", "Slide for comment 3, seen")
	tab.Key("ArrowRight")
	tab.Press("Show on the page")
	tab.Lacks("dialog", "Closer look")
	tab.Press("Reply")
	tab.Find("textbox", "Reply to comment 1")
	tab.Press("Cancel")
	tab.Press("Resolve")
	wantResolved(app, true, false, false)
	tab.Says("3 of 3")
	tab.Find("button", "Slide for comment 1, resolved")
}

func TestTheRailFollowsTheKeyboard(t *testing.T) {
	t.Parallel()
	tab, show := barDemo(t)
	show(tab, "sent=3&pins=2&replies&after=unreached")
	tab.Press("Changes")
	tab.Lacks("button", "Whole screen")
	barTabTo(t, tab, "Slide for comment 1, seen, no After")
	tab.Key("ArrowRight")
	barFocusOn(tab, "button", "Slide for comment 2, seen")

	tab.Press("Whole screen")
	tab.FindWhen("image", "After", "in the screen's shape", func(picture harness.Control) bool {
		return picture.Width < 2*picture.Height
	})
	tab.Press("Slide for comment 2, seen")
	tab.Key("Enter")
	tab.Find("button", "Slide for comment 2, resolved")
	tab.Says("General")
	tab.Find("image", "Before")
}

func TestResolveAllDoneLeavesRepliesAndSideEffects(t *testing.T) {
	t.Parallel()
	tab, show := barDemo(t)
	show(tab, "sent=2&pins=2&replies&elsewhere&list")
	tab.Press("Reply")
	tab.Write("Reply to comment 1", "Not quite")
	tab.Press("Resolve all done")
	tab.Says("Comment 2 resolved. Other things changed too")
	tab.Holds("Reply to comment 1", "Not quite")

	tab.Press("Cancel")
	tab.Press("Resolve all done")
	tab.Says("Resolved (2)")
	tab.Press("Changes")
	tab.Says(`The heading "Morning mug"`)
	tab.Says("on /products")
	tab.Says("hidden")
	tab.Press("Finish")
	tab.Lacks("button", "Changes")
}

func TestApproveAsksAboutAnOpenQuestion(t *testing.T) {
	t.Parallel()
	app := answeredCards(t)
	tab := app.Tab
	tab.Find("button", "1 question")
	tab.Press("Approve")
	tab.Says("You have not answered 1 question")
	tab.Press("Show comment 2")
	tab.Says("Which blue?")
	wantSame(t, "the phase", app.State().Phase, "reviewing")
	tab.Press("Approve")
	tab.Press("Approve anyway")
	app.Phase("approved")
}
