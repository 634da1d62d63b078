package e2e

import (
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheReviewerSeesWhatTheAgentChanged(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage, harness.Header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"))
	tab := app.Tab
	red, blue := [3]int{255, 0, 0}, [3]int{0, 0, 255}
	app.Pin("#first", "Make it blue")
	app.Pin("#second", "This one too")
	tab.Run("far.scrollIntoView()")
	app.Pin("#far", "And this")
	tab.Run("scrollTo(0, 0)")
	tab.Press("Interact")
	app.Submit()

	app.Site.Set("/", barCards("blue", "gray", "blue"))
	app.OK("reply", "c1", "Now <b>blue</b>.")
	app.OK("reply", "c2", "Also blue.")
	app.OK("reply", "c3", "--status", "question", "Which blue?")
	app.OK("ready", "Recoloured.")
	comments := app.StateWhen("all are photographed", func(state harness.State) bool {
		return state.Comments[0].After != nil && state.Comments[1].After != nil && state.Comments[2].After != nil
	}).Comments
	wantSame(t, "the corner under the marker", harness.RGB(harness.ReadPNG(t, comments[0].After.Screenshot), 197, 2), blue)
	wantSame(t, "whether the one out of sight has changed", comments[2].After.Changed, true)
	wantSame(t, "the scrolling", tab.Eval("scrollY"), any(0.0))

	t.Run("on the marker", func(t *testing.T) {
		tab := tab.With(t)
		tab.Hover(tab.Find("button", "Comment 1").Centre())
		tab.Says("Now <b>blue</b>.")
	})

	t.Run("in the list, and large", func(t *testing.T) {
		tab := tab.With(t)
		tab.Press("Comments (0)")
		tab.Says("Sent in round 1")
		tab.Says("Which blue?")
		flags, err := tab.PeekAll("StaticText", "looks unchanged")
		harness.Must(t, err)
		wantSame(t, "comments that look unchanged", len(flags), 1)

		tab.Click(tab.Settled("image", "After", 0).Centre())
		tab.Says("1 of 3")
		tab.Key("ArrowRight")
		tab.Says("2 of 3")
		tab.Key("Escape")
		tab.Lacks("dialog", "Closer look")
		tab.Key("Escape")
		tab.Lacks("dialog", "Comments")

		tab.Press("Changes")
		tab.Says("background-color rgb(255, 0, 0) rgb(0, 0, 255)")
		for name, colour := range map[string][3]int{"Before": red, "After": blue} {
			picture := tab.FindWhen("image", name, "drawn", func(canvas harness.Control) bool { return canvas.Width == 420 })
			barShows(t, tab, picture.Centre(), colour)
		}
		tab.Key("Escape")
	})

	t.Run("not fixed", func(t *testing.T) {
		app := app.With(t)
		app.Tab.Run("far.scrollIntoView()")
		app.Tab.Press("Comments (0)")
		app.Tab.PressNth("Not fixed", 1)
		app.Tab.WaitFor("scrollY < 1000")
		app.Describe("Still grey")
		again := app.Submit().Comments[0]
		wantSame(t, "what it reopens", []string{again.Reopens, again.Target.Selector}, []string{"c2", "#second"})
	})
}

func TestALongSummaryAndThePagesProblemsCanBeRead(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage+`<script>for (const _ of [1, 2]) console.error('The cart is <empty>')</script>`)
	tab := app.Tab
	tab.Press("1 problem")
	tab.Says("The cart is <empty>")
	tab.Says("2 times")

	app.Comment("Everything.")
	app.Submit()
	app.OK("ready", strings.Repeat("- One more change.\n", 80)+"The end.")
	tab.Press("Read the whole message")
	panel := tab.Find("dialog", "From the agent")
	if panel.Height < 600 || panel.Y+panel.Height > 800 {
		t.Fatalf("the summary's panel is at %v, want it to fill the window's height", panel.Box)
	}
}
