package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTextPutAsideComesBack(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	first, second := tab.Box("#first").Centre(), tab.Box("#second").Centre()
	second.Y += 20 // Below the box that opens for the first.

	tab.Pick(first)
	tab.Write(harness.PinBox, "On the first")
	tab.Click(second)
	tab.Says("Second card")
	tab.Holds(harness.PinBox, "")
	tab.Write(harness.PinBox, "On the second")
	tab.Key("Escape")
	tab.Lacks("textbox", harness.PinBox)
	barSelecting(tab, true)
	tab.Disabled("Submit")

	tab.Reload()
	barSelecting(tab, true)
	tab.Pick(first)
	tab.Holds(harness.PinBox, "On the first")
	tab.Press("Cancel")
	tab.Pick(first)
	tab.Holds(harness.PinBox, "")
	tab.Key("Escape")
	tab.Key("Escape")
	barSelecting(tab, false)

	tab.Press("Comments (0)")
	tab.Press("Continue")
	tab.Holds(harness.PinBox, "On the second")
	tab.Write(harness.PinBox, ", finished")
	tab.Key("Enter")
	wantSame(t, "the element", app.Stored("On the second, finished").Pin.Selector, "#second")
}

func TestAnOpenBoxIsPickedAgainAfterAReload(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Tab.Pick(app.Tab.Box("#first").Centre())
	app.Tab.Write(harness.PinBox, "Half")

	app.Site.Set("/", barCards("blue; margin-left: 120px", "gray", "red"))
	app.Tab.Reload()
	app.Tab.Holds(harness.PinBox, "Half")
	// The outline is drawn once the element has been photographed again.
	box := app.Tab.Box("#first")
	barShows(t, app.Tab, harness.Point{X: box.X - 4, Y: box.Y + 30}, [3]int{0x6e, 0x6e, 0xf0})
	app.Tab.Write(harness.PinBox, " and half")
	app.Tab.Key("Enter")

	pin := app.Stored("Half and half").Pin
	wantSame(t, "the pin's box", pin.Box, box)
	wantSame(t, "the picture's colour", harness.RGB(harness.ReadPNG(t, pin.Screenshot), 190, 50), [3]int{0, 0, 255})
}

func TestTypingAheadOfASlowSupervisorLosesNothing(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab

	tab.Draft("one")
	frozen(app, func() {
		tab.Key("Enter")
		tab.Insert("two")
		tab.Key("Enter")
		tab.Insert("three")
		tab.Holds(harness.GeneralBox, "onetwothree")
	})
	tab.Holds(harness.GeneralBox, "three")
	wantBodies(t, app.State().Comments, "one", "two")

	frozen(app, func() {
		tab.Reload()
		tab.Draft(" and four")
	})
	tab.Holds(harness.GeneralBox, "three and four")
}

func TestGoingBackShowsTheLatestTextAndComments(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	// Unlike the site's other pages this one may be stored, so the browser keeps it alive in its back-forward cache.
	app.Site.Handle("/kept", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=60")
		fmt.Fprint(w, "<!doctype html><p>Kept")
	})
	tab.Navigate(app.Site.URL + "/kept")
	tab.Draft("Begun here")
	tab.Navigate(app.URL)
	tab.Holds(harness.GeneralBox, "Begun here")
	tab.Press("Add")
	tab.Holds(harness.GeneralBox, "")
	tab.Draft("Begun there")

	tab.Run("history.back()")
	tab.WaitFor("location.pathname == '/kept'")
	tab.Find("button", "Comments (1)")
	tab.Holds(harness.GeneralBox, "Begun there")
}

func TestTheFoldGivesThePageItsViewport(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	firstAt := func(top string) { tab.WaitFor("first.getBoundingClientRect().top == " + top) }
	firstAt("124")
	barChoose(tab, "Fold the bar")
	tab.Lacks("toolbar", "Gloss")
	firstAt("80")

	tab.Reload()
	tab.Find("button", "Unfold the bar")
	firstAt("80")
	tab.Press("Unfold the bar")
	tab.Find("toolbar", "Gloss")
	firstAt("124")

	// A folded bar that comes back with no session unfolds, and makes room for itself.
	barChoose(tab, "Fold the bar")
	firstAt("80")
	frozen(app, func() {
		tab.Reload()
		tab.Find("toolbar", "Gloss")
		firstAt("124")
	})
}

func TestAReloadKeepsTheScrollPositionWhateverTheBarsHeight(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage+"<script>const insetAtFirst = getComputedStyle(document.documentElement).paddingTop</script>")
	tab := app.Tab
	reloadsInPlace := func(inset string) {
		t.Helper()
		hasInset := "getComputedStyle(document.documentElement).paddingTop == '" + inset + "'"
		tab.WaitFor(hasInset)
		tab.Run("scrollTo(0, 60)")
		for range 3 {
			tab.Reload()
			tab.WaitFor("insetAtFirst == '" + inset + "' && scrollY == 60 && " + hasInset)
		}
	}
	app.Comment("Bolder.")
	app.Submit()
	tab.Resize(700, 700)
	reloadsInPlace("76px")

	barChoose(tab, "Fold the bar")
	reloadsInPlace("0px")

	tab.Press("Unfold the bar")
	tab.Resize(1280, 700)
	reloadsInPlace("44px")
}

func TestTheOfferToRestoreCanBeTurnedDownButIsNotDroppedUnasked(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Comment("Left behind.")
	app.OK("close")
	app.Open(app.URL)
	app.Tab.Find("button", "Restore 1 comment")
	app.Tab.Press("Do not restore")
	app.Tab.Lacks("button", "Restore 1 comment")
	wantBodies(t, app.State().Comments)

	app.Tab.Press("Undo")
	app.Tab.Find("button", "Restore 1 comment")
	app.Tab.Press("Approve")
	app.Tab.Says("Approve and discard 1 unsent comment?")
	app.Tab.Press("Discard & approve")
	app.Phase("approved")
}

func TestTextPutAsideIsNeverDroppedUnasked(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Tab.Pick(app.Tab.Box("#first").Centre())
	app.Tab.Write(harness.PinBox, "Not finished")
	app.Tab.Key("Escape")
	app.Tab.Press("Approve")
	app.Tab.Says("Approve and discard 1 unsent comment?")
	app.Tab.Press("Cancel")

	app.Comment("Finished")
	app.Submit()
	app.Tab.Says("Your drafts were not sent")
	app.OK("close")
	app.Open(app.URL)
	app.Tab.Press("Restore 1 comment")
	wantSame(t, "the element", app.Stored("Not finished").Pin.Selector, "#first")
}

func TestTextPutAsideDoesNotComeBackOnTheNextRow(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, anchorStage+`<ul><li>Apples<li>Pears<li>Plums</ul>`)
	tab := app.Tab
	second := tab.Box("li:nth-child(2)").Centre()
	tab.Pick(second)
	tab.Write(harness.PinBox, "About pears")
	tab.Key("Escape")

	tab.Run("history.replaceState(null, '', '#top')")
	tab.Pick(second)
	tab.Holds(harness.PinBox, "About pears")
	tab.Key("Escape")
	tab.Run("document.querySelector('li').remove()")
	tab.Pick(second)
	tab.Holds(harness.PinBox, "")
}

func TestTheBarSaysWhenItHasLostItsSessionAndKeepsTheWordsUntilTheyAreStored(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Comment("First.")
	tab.Write(harness.GeneralBox, "Too plain.")
	frozen(app, func() {
		tab.Key("Enter")
		tab.Says("lost its session")
		tab.Holds(harness.GeneralBox, "Too plain.")
		tab.Type("And")
	})
	tab.Holds(harness.GeneralBox, "And")
	wantBodies(t, app.State().Comments, "First.", "Too plain.")
	wantBodies(t, app.Submit().Comments, "First.", "Too plain.", "And")
}

// editAndPutAside adds words to the one unsent comment, and leaves them as a draft.
func editAndPutAside(tab *harness.Tab, words string) {
	tab.Press("Comments (1)")
	tab.Press("Edit comment")
	tab.Write(barEditBox, words)
	tab.Key("Escape")
	tab.Find("button", "Continue")
}

// continueDraft presses Continue once the bar shows that the unsent comment has gone. Removing that comment's row moves the button.
func continueDraft(tab *harness.Tab) {
	tab.Find("button", "Comments (0)")
	tab.Press("Continue")
}

func TestAnEditOfASentGeneralCommentAndTheBarsTextBothSurviveAReload(t *testing.T) {
	t.Parallel()
	const box = "Comment on the page"
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Comment("Plain")
	editAndPutAside(tab, " and dull")
	app.Submit()
	continueDraft(tab)
	tab.Holds(box, "Plain and dull")
	tab.Draft("Another")

	tab.Reload()
	tab.Holds(harness.GeneralBox, "Another")
	tab.Holds(box, "Plain and dull")
	app.OK("ready", "--no-reload")
	wantBodies(t, app.Submit().Comments, "Another", "Plain and dull")
}

func TestAnEditKeepsItsElementsWhenItsCommentIsSentOrDeleted(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, redRows(3))
	tab := app.Tab
	tab.Pick(tab.Box("#r1").Centre())
	shiftClick(tab, tab.Box("#r3").Centre(), "2 elements")
	app.Describe("Align")
	editAndPutAside(tab, " these")
	app.Submit()
	continueDraft(tab)
	tab.Holds(harness.PinBox, "Align these")
	barFocusOn(tab, "textbox", harness.PinBox)
	tab.Key("Enter")
	app.Stored("Align these")

	editAndPutAside(tab, " two")
	tab.Press("Delete comment")
	continueDraft(tab)
	tab.Holds(harness.PinBox, "Align these two")
	app.OK("ready", "--no-reload")
	_, selectors := elementsOf(app.Submit().Comments[0])
	wantSame(t, "the elements", selectors, "#r1 #r3")
}

func TestAnEditOfAReplyStaysInItsThread(t *testing.T) {
	t.Parallel()
	const box = "Reply to comment 1"
	app := answeredCards(t)
	tab := app.Tab
	tab.Press("Comments (0)")
	tab.Press("Reply")
	tab.Write(box, "Darker")
	tab.Key("Enter")
	tab.Press("Edit comment")
	tab.Write(barEditBox, " still")
	tab.Key("Escape")
	app.Submit()
	const status = "Sent round 2, waiting for Claude"
	tab.Find("StaticText", status)
	app.OK("ready", "--no-reload")
	tab.Lacks("StaticText", status) // The list moves when the status goes.
	continueDraft(tab)
	tab.Holds(box, "Darker still")
	sent := app.Submit().Comments
	wantBodies(t, sent, "Darker still")
	wantSame(t, "what it answers, and the turns before it", []any{sent[0].ReplyTo, len(sent[0].Thread)}, []any{"c1", 3})
}
