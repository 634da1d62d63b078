package e2e

import (
	"net/http"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestALiveReview(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	app.Pin("#first", "Written before.")
	tab.Press("More")
	tab.Click(tab.Settled("switch", "Live", 0).Centre())
	wantBodies(t, app.Verdict().Comments, "Written before.")
	tab.Press("More")
	tab.Lacks("switch", "Live")
	tab.Find("StaticText", "Live")

	app.OK("working")
	app.Pin("#second", "Written meanwhile.")
	tab.Press("Comments (1)")
	tab.Says("Goes with the next round")
	tab.Press("Close")
	app.OK("ready", "Did the first.")
	round := app.Verdict()
	wantBodies(t, round.Comments, "Written meanwhile.")
	harness.ReadPNG(t, round.Comments[0].Target.Screenshot)
	tab.Says("Round 1: Did the first.")
	tab.Find("button", "Changes")

	app.OK("ready", "Did the second.")
	app.StateWhen("both Afters", func(state harness.State) bool {
		return state.Comments[0].After != nil && state.Comments[1].After != nil
	})
	app.Approve()
	tab.Lacks("StaticText", "Live")
	wantSame(t, "the switch once approved", app.API("POST", "/api/live", `{"live": true}`).Status, http.StatusConflict)
}

func TestTheBarOffersALineToWakeAnAgent(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	tab := app.Tab
	menu := tab.Settled("button", "More", 0).Box
	tab.Press("No agent is listening")
	tab.Says("Run `gloss wait`")
	tab.Press("Copy")
	tab.Find("button", "Copied")

	waiting := app.StartWaiting()
	tab.Find("button", "Claude is listening")
	wantSame(t, "where the menu is", tab.Find("button", "More").Box, menu)
	tab.Press("Close")
	app.Approve()
	waiting.Result().Exits(0)
}

func TestAReadyThatIsRetriedDoesNotAnswerTheNextLiveRound(t *testing.T) {
	t.Parallel()
	app := harness.Private(t).Open(barPage)
	app.Open(app.URL, "--live")
	app.Comment("First.")
	app.Verdict()
	app.Comment("Second.")
	app.Tab.Run(`addEventListener('beforeunload', () => { for (;;); })`) // The ready is saved, and then held up in its reload.
	ready := app.Start("ready", "Did the first.")
	app.StateWhen("the summary", func(state harness.State) bool { return state.Summary != "" })
	app.World.KillSupervisor()
	app.Phase("submitted") // Reading the state counts as seeing the round, so a second ready would be accepted.
	ready.Result().Exits(0)
	wantBodies(t, app.Verdict().Comments, "Second.")
	wantSame(t, "the round of the summary", app.State().SummaryRound, 1)
}

func TestNoAgentIsListeningKeepsItsWordsBesideAStatus(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Comment("Too large.")
	app.Send()
	app.Tab.Find("button", "Take back")
	if box := app.Tab.Settled("button", "No agent is listening", 0).Box; box.Width < 80 {
		t.Errorf("the button is only an icon: %+v", box)
	}
}
