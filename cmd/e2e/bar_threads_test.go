package e2e

// Replying, resolving, and judging a round from Changes.

import (
	"testing"

	"gloss/cmd/internal/harness"
)

// answeredCards has pins on two cards and a general comment: c1 is done, c2 has a question, and c3 has no reply.
func answeredCards(t *testing.T) *harness.Project {
	app := harness.Open(t, barPage)
	app.Pin("#first", "Make it blue")
	app.Pin("#second", "This one too")
	app.Tab.Press("Interact")
	app.Comment("Too plain.")
	app.Submit()
	app.OK("reply", "c1", "Now blue.")
	app.OK("reply", "c2", "--status", "question", "Which blue?")
	app.OK("ready", "--no-reload")
	return app
}

func wantResolved(app *harness.Project, want ...bool) {
	app.StateWhen("the right comments are resolved", func(state harness.State) bool {
		for i, resolved := range want {
			if state.Comments[i].Resolved != resolved {
				return false
			}
		}
		return true
	})
}

func TestAThreadIsOneItemAndOneMarkerOverItsRounds(t *testing.T) {
	t.Parallel()
	const box = "Reply to comment 2"
	app := answeredCards(t)
	tab := app.Tab

	tab.Press("1 question")
	tab.Says("2 of 3")
	tab.Key("r")
	tab.Write(box, "The darker")
	tab.Key("Enter")
	tab.Says("Not sent yet")
	tab.Lacks("button", "1 question")
	tab.Key("ArrowLeft") // The keys are the slides' again.
	tab.Says("1 of 3")
	tab.Key("Escape")
	reply := app.Submit().Comments[0]
	wantSame(t, "the reply", []string{reply.ID, reply.ReplyTo, reply.Target.Selector}, []string{"c4", "c2", "#second"})
	app.OK("reply", "c4", "--status", "answered", "Navy it is.")
	app.OK("ready", "--no-reload")

	tab.Hover(tab.Settled("button", "Comment 2", 0).Centre())
	tab.Says("Navy it is.")
	tab.Press("Reply")
	tab.Write(box, "Thanks")
	tab.Key("Enter")
	wantSame(t, "what the second reply answers", app.Stored("Thanks").ReplyTo, "c4")
	tab.MarkerOn(2, "#second")
	tab.Lacks("button", "Comment 4")
	tab.Lacks("button", "Comment 5")

	tab.Press("Comments (1)")
	var above float64
	for _, words := range []string{"This one too", "Which blue?", "The darker", "Navy it is.", "Thanks", "Make it blue", "No reply"} {
		top := tab.Find("StaticText", words).Y
		if top <= above {
			t.Errorf("%q is out of order in the list", words)
		}
		above = top
	}
}

func TestAHalfTypedReplyIsADraftLikeAnyOther(t *testing.T) {
	t.Parallel()
	const box = "Reply to comment 1"
	app := answeredCards(t)
	tab := app.Tab
	tab.Press("Comments (0)")
	tab.Press("Reply")
	tab.Write(box, "A bit")

	tab.Key("Escape")
	tab.Lacks("textbox", box)
	tab.Press("Continue")
	tab.Write(box, " too")
	tab.Holds(box, "A bit too")

	tab.Reload()
	tab.Holds(box, "A bit too")
	tab.Write(box, " dark")
	tab.Press("Comments (0)") // The box moves under its thread.
	tab.Holds(box, "A bit too dark")
	sent := app.Submit().Comments
	wantBodies(t, sent, "A bit too dark")
	wantSame(t, "what it answers", sent[0].ReplyTo, "c1")
	tab.Lacks("textbox", box)
}

func TestResolvingTidiesThePageAndTheList(t *testing.T) {
	t.Parallel()
	app := answeredCards(t)
	tab := app.Tab

	tab.Press("Comments (0)")
	tab.Press("Hide markers")
	tab.Lacks("button", "Comment 2")
	tab.Press("Hide markers")
	tab.Press("Resolve all done")
	wantResolved(app, true, false, false)
	tab.Find("button", "Comment 2")
	tab.Lacks("button", "Comment 1")
	tab.Press("Undo")
	wantResolved(app, false, false, false)

	tab.Press("Changes")
	tab.Says("1 of 3")
	tab.Key("Enter")
	tab.Says("2 of 3")
	tab.Key("Enter") // It is a question, so Enter starts the answer.
	tab.Find("textbox", "Reply to comment 2")
	tab.Press("Resolve")
	tab.Says("3 of 3")
	tab.Key("Enter")
	wantResolved(app, true, true, true)
	tab.Lacks("dialog", "Closer look")
	tab.Lacks("button", "Changes")

	tab.Press("Comments (0)")
	tab.Press("Resolved (3)")
	tab.Press("Reopen")
	wantResolved(app, false, true, true)
	tab.MarkerOn(1, "#first")
}
