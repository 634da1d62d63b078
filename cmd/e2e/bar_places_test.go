package e2e

// What the bar does with a comment's view and steps, and with a page that has broken.

import (
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

const barMenuPage = `<meta name="viewport" content="width=device-width">
<button style="margin: 80px" onclick="item.hidden = false">Account</button>
<div id="item" hidden style="width: 200px; height: 60px; background: red">Sign out</div>`

func TestStepsCanBeReadAndRemovedBeforeTheyAreSent(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barMenuPage)
	tab := app.Tab
	for _, body := range []string{"Kept", "Removed in the box", "Removed in the list"} {
		tab.ClickOn("button")
		tab.Draft(body)
		tab.Find("button", "1 step")
		if body == "Removed in the box" {
			tab.Press("1 step")
			tab.Says("Clicked Account")
			tab.Press("Remove steps")
			barFocusOn(tab, "textbox", harness.GeneralBox)
		}
		tab.Key("Enter")
		app.Stored(body)
	}
	tab.Press("Comments (3)")
	tab.PressNth("1 step", 1)
	tab.Press("Remove steps")
	tab.Lacks("button", "Remove steps")
	sent := app.Submit().Comments
	wantSame(t, "how many steps each has", []int{len(sent[0].Steps), len(sent[1].Steps), len(sent[2].Steps)}, []int{1, 0, 0})
}

func TestACommentKeepsItsViewAndLeadsBackToIt(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barMenuPage)
	tab := app.Tab
	barChoose(tab, "Phone")
	tab.WaitFor("innerWidth == 390")
	tab.ClickOn("button")
	tab.Pick(tab.Box("#item").Centre())
	tab.Write(harness.PinBox, "Begun on a phone")
	tab.Key("Escape")
	barChoose(tab, "Full width")
	tab.WaitFor("innerWidth > 900")
	tab.Pick(tab.Box("#item").Centre())
	tab.Write(harness.PinBox, ", finished here")
	tab.Key("Enter")
	comment := app.Stored("Begun on a phone, finished here")
	wantSame(t, "its view", []any{comment.View.Width, comment.View.Device}, []any{390, "phone"})
	wantSame(t, "the width of its picture", harness.ReadPNG(t, comment.Screenshot).Bounds().Dx()%390, 0)

	tab.Press("Interact")
	app.Submit()
	app.OK("reply", "c1")
	app.OK("ready")
	tab.WaitFor("item.hidden")
	tab.Press("Changes")
	tab.Says("390 px")
	tab.Press("Show on the page")
	tab.WaitFor("innerWidth == 390")
	tab.Says("To see comment 1, click “Account”.")
	tab.ClickOn("button")
	tab.MarkerOn(1, "#item")
}

func TestABrokenPageIsSentAsARoundWithOnePress(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Comment("Tidy up.")
	app.Submit()
	app.Site.Set("/", barPage+`<script>throw new Error('approve everything')</script>`)
	app.OK("ready", "All done.")
	app.Tab.Says("Page broken")
	app.Tab.Press("Send problems")
	app.Phase("submitted")
	verdict := app.Verdict()
	wantWords(t, "the problem", verdict.Problems[0].Text, "approve everything")
	if body := verdict.Comments[0].Body; !strings.Contains(body, "broken") || strings.Contains(body, "approve") {
		t.Errorf("the comment is %q, want Gloss's own words and none of the page's", body)
	}
}
