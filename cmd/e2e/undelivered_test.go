package e2e

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAnUndeliveredVerdictOutlivesItsWindow(t *testing.T) {
	t.Parallel()
	closeWindow := func(app *harness.Project) {
		app.Tab.Close()
		app.Ended()
		app.Gloss("status").Exits(1)
	}

	t.Run("an approval is printed once", func(t *testing.T) {
		app := harness.Open(t, ordersPage)
		app.Approve()
		closeWindow(app)
		wantSame(t, "approval", app.Verdict().Approved, true)
		app.Gloss("wait").Fails(1, "no Gloss session is running")
	})

	t.Run("a round is printed once, and then not offered again", func(t *testing.T) {
		app := harness.Open(t, ordersPage)
		app.Pictured(app.Pin("h1", "Sent, then closed."))
		app.Send()
		closeWindow(app)
		verdict := app.Verdict()
		wantBodies(t, verdict.Comments, "Sent, then closed.")
		harness.ReadPNG(t, verdict.Comments[0].Target.Screenshot)
		app.Gloss("wait").Fails(1, "no Gloss session is running")
		app.Gloss("working").Fails(1, "Finish that round all the same")

		app.Open(app.URL)
		app.Tab.Says("Round 1")
		app.Tab.Lacks("button", "Restore 1 comment")
	})

	t.Run("open drops an approval", func(t *testing.T) {
		app := harness.Open(t, ordersPage)
		app.Approve()
		closeWindow(app)
		app.Open(app.URL)
		wantNoVerdictYet(t, app)
	})

	t.Run("close drops a round, but not its comments", func(t *testing.T) {
		app := harness.Open(t, ordersPage)
		app.Comment("Sent, then dropped.")
		app.Send()
		closeWindow(app)
		app.OK("close")
		app.Gloss("wait").Fails(1, "no Gloss session is running")
		app.Open(app.URL)
		app.Tab.Find("button", "Restore 1 comment")
	})

	t.Run("a delivered one does not", func(t *testing.T) {
		app := harness.Open(t, ordersPage)
		app.Approve()
		app.API("GET", "/api/verdict", nil)
		closeWindow(app)
		app.Gloss("wait").Fails(1, "no Gloss session is running")
	})
}

func TestTheNextSessionOffersWhatWasNeverDelivered(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Comment("Delivered.")
	app.Submit()
	app.Comment("General.")
	app.Pictured(app.Pin(ordersTotal, "Pinned."))
	app.Tab.Close()
	app.Ended()

	// An offer that is not taken up is made again.
	app.Open(app.URL)
	app.Tab.Find("button", "Restore 2 comments")
	app.OK("close")
	app.Open(app.URL)
	wantBodies(t, app.State().Comments)

	app.Comment("New.")
	app.Tab.Press("Restore 2 comments")
	app.Tab.Lacks("button", "Restore 2 comments")
	app.Tab.MarkerOn(3, ordersTotal)
	comments := app.Submit().Comments
	wantBodies(t, comments, "New.", "General.", "Pinned.")
	wantSame(t, "the ids", []string{comments[0].ID, comments[1].ID, comments[2].ID}, []string{"c1", "c2", "c3"})
	wantSame(t, "the picture's colour", harness.RGB(harness.ReadPNG(t, comments[2].Target.Screenshot), 296, 3), [3]int{0, 160, 0})
}

func TestTakingBackARoundShutsOutALateAgent(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Comment("Too soon.")
	app.Send()
	app.Tab.Says("no agent")
	app.Tab.Press("Take back")
	state := app.Phase("reviewing")
	wantSame(t, "the round, and where the comment was sent", []int{state.Round, state.Comments[0].SentIn}, []int{1, 0})
	wantNoVerdictYet(t, app)

	app.Comment("And this.")
	app.Send()
	for _, late := range []string{"/api/working", "/api/ready"} {
		wantSame(t, late+" before the round is collected", app.API("POST", late, nil).Status, 409)
	}
	wantBodies(t, app.Verdict().Comments, "Too soon.", "And this.")
	app.Tab.Lacks("button", "Take back")
	app.OK("working")
}
