package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTwoRoundsThenApproval(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	tab := app.Tab
	tab.Says("Round 1")
	tab.Disabled("Submit")
	waiters := []*harness.Running{app.StartWaiting(), app.StartWaiting()}

	tab.Draft("")
	tab.Type("  Größer <b>\n二行目 ")
	tab.Key("Enter")
	written := app.Stored("Größer <b>\n二行目")
	first := app.Submit()
	wantSame(t, "the first verdict", first, harness.Verdict{
		Version: 1, Round: 1, ReviewID: app.Status().ReviewID, Page: app.URL,
		Comments: []harness.Comment{{
			ID: "c1", Kind: "general", Body: "Größer <b>\n二行目", Page: app.URL, SentIn: 1,
			CreatedAt: written.CreatedAt, Screenshot: written.Screenshot, View: harness.View{Width: 1280, Height: 800, ColorScheme: "light"},
		}},
	})
	for _, waiter := range waiters {
		wantSame(t, "an earlier waiter's verdict", waiter.Result().Verdict(), first)
	}
	wantSame(t, "the round being written", app.State().Round, 2)
	tab.Says("Sent round 1, waiting for Claude")

	app.OK("working", "on", "<i>it</i>")
	tab.Says("Claude is working: on <i>it</i>")
	app.Gloss("wait").Fails(1, "gloss ready")
	app.Comment("While you are there.")
	tab.Disabled("Submit")
	tab.Disabled("Approve")

	app.Site.Set("/", "<h1>Edited</h1>")
	app.OK("ready", "Made it <b>larger</b>.")
	wantSame(t, "the page when ready returns", tab.Eval("document.querySelector('h1').textContent"), "Edited")
	wantSame(t, "the message after ready", app.State().Message, "")
	tab.Says("Made it <b>larger</b>.")
	wantNoVerdictYet(t, app)

	tab.Draft("Typed, not added.")
	second := app.Submit()
	wantBodies(t, second.Comments, "While you are there.", "Typed, not added.")
	wantSame(t, "the summary after Submit", app.State().Summary, "")
	tab.Holds(harness.GeneralBox, "")
	app.OK("ready")

	app.Approve()
	tab.Says("Approved")
	tab.Disabled("Select")
	approval := harness.Verdict{Version: 1, Approved: true, Round: 3, ReviewID: first.ReviewID, Page: app.URL, Comments: []harness.Comment{}}
	wantSame(t, "the approval", app.Verdict(), approval)
	wantSame(t, "the approval, asked for again", app.Verdict(), approval)
	app.Gloss("working").Fails(1, "approved")
	app.Gloss("ready").Fails(1, "approved")

	app.OK("open", app.URL)
	wantNoVerdictYet(t, app)
	tab.Says("Round 1")
	wantSame(t, "the next review's first id", app.Comment("Afresh.").ID, "c1")
	if next := app.State().ReviewID; next == first.ReviewID || next == "" {
		t.Errorf("the review after %q has the id %q", first.ReviewID, next)
	}
}

func TestAPinReachesTheAgentWithItsPicture(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	total := app.Tab.Box(ordersTotal)
	app.Tab.Run("scrollTo(0, 60)")
	pinned := app.Pictured(app.Pin(ordersTotal, "Make this bold."))
	app.Tab.MarkerOn(1, ordersTotal)

	comment := app.Submit().Comments[0]
	target := comment.Target
	wantSame(t, "the kind", comment.Kind, "pinned")
	wantSame(t, "the target and the state's pin", target, pinned.Pin)
	wantSame(t, "the element", []string{target.URL, target.Tag, target.Text}, []string{app.URL, "p", "Total $43.20"})
	wantSame(t, "the viewport", target.Viewport, harness.Size{Width: 1280, Height: 800})
	if off := target.Box.Y - total.Y; off < -1 || off > 1 || target.Box.X != total.X {
		t.Errorf("the box is %v, want %v from the document's top left", target.Box, total)
	}
	wantSame(t, "what the selector matches", app.Tab.Eval("[...document.querySelectorAll("+strconv.Quote(target.Selector)+")].map((e) => e.textContent).join()"), "Total $43.20")

	picture := harness.ReadPNG(t, target.Screenshot)
	if size := picture.Bounds().Size(); size.X != 300 || size.Y < 40 || size.Y > 41 {
		t.Errorf("the picture is %v, want 300×40", size)
	}
	for _, at := range [][2]int{{296, 3}, {150, 37}, {299, 20}} {
		wantSame(t, "a pixel where our outline or marker would be", harness.RGB(picture, at[0], at[1]), [3]int{0, 160, 0})
	}
}

func TestApprovingDiscardsUnsentCommentsForGood(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	picture := app.Pictured(app.Pin("h1", "Words to regret.")).Pin.Screenshot
	harness.ReadPNG(t, picture)

	app.Tab.Press("Approve")
	app.Tab.Says("Approve and discard 1 unsent comment?")
	app.Tab.Press("Cancel")
	app.Tab.Draft("Half typed words to regret.")
	wantNoVerdictYet(t, app)

	app.Tab.Press("Approve")
	app.Tab.Says("Approve and discard 2 unsent comments?")
	app.Tab.Press("Discard & approve")
	wantBodies(t, app.Phase("approved").Comments)
	wantBodies(t, app.Verdict().Comments)
	harness.Until(t, "the words and the picture to leave the disk", func() bool {
		_, err := os.Stat(picture)
		return os.IsNotExist(err) && len(filesHolding(t, app.World.Home, "to regret")) == 0
	})

	app.OK("close")
	app.Open(app.URL)
	app.Tab.Says("Round 1")
	app.Tab.Lacks("button", "Restore 2 comments")
	app.Tab.Lacks("button", "Restore 1 comment")
}

func TestADeletedCommentsIDIsNotReused(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Tab.Draft(" \n ")
	app.Tab.Key("Enter")
	wantSame(t, "the id after a blank comment", app.Comment("Second thoughts.").ID, "c1")
	app.Tab.Press("Comments (1)")
	app.Tab.Press("Delete comment")
	app.Tab.Find("button", "Comments (0)")
	wantSame(t, "the next id", app.Comment("Third thoughts.").ID, "c2")
	wantBodies(t, app.Submit().Comments, "Third thoughts.")
}

// Reeve is an orchestrator that runs these commands, each with --name last, and tidies up after an earlier run.
func TestReevesSequence(t *testing.T) {
	t.Parallel()
	world := harness.Shared(t)
	app := world.ProjectAt(world.Project().Dir, "reeve-7")
	url := harness.Serve(t, harness.Pages{"/": ordersPage}).URL + "/"
	start := func(leftover string) {
		t.Helper()
		status := app.Status()
		wantSame(t, "the leftover session's phase", status.Phase, leftover)
		switch status.Phase {
		case "approved":
			app.OK("close")
		case "working":
			app.OK("ready")
		}
		app.Open(url)
	}

	start("")
	waiting := app.StartWaiting()
	app.Comment("One.")
	app.Send()
	wantBodies(t, waiting.Result().Verdict().Comments, "One.")
	app.OK("working", "Round 1")

	start("working")
	app.Comment("Two.")
	wantSame(t, "the round", app.Submit().Round, 2)
	app.OK("ready", "Nothing to change.")
	app.Approve()
	wantSame(t, "approval", app.Verdict().Approved, true)

	start("approved")
	wantNoVerdictYet(t, app)
	app.OK("close")
	wantSame(t, "running after close", app.Status().Running, false)
}

func TestTheBarNamesItsWorktree(t *testing.T) {
	t.Parallel()
	world := harness.Shared(t)
	dir := world.Project().Dir
	world.Git(dir, "switch", "--quiet", "--create", "new-checkout")
	app := world.ProjectAt(dir, "mobile")
	app.Open(harness.Serve(t, harness.Pages{"/": ordersPage}).URL + "/")
	for _, part := range []string{filepath.Base(dir), "new-checkout", "mobile"} {
		app.Tab.Says(part)
	}
}
