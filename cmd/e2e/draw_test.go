package e2e

// Drawing over a comment's picture.

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

const drawingPage = `<body style="margin:0;height:3000px;background:white"><h1 style="margin:40px">Orders</h1>`

var ink, paper = [3]int{0xf0, 0x2d, 0x1a}, [3]int{255, 255, 255}

// drawAcross drags over the middle of the picture's width, at a fraction of its height.
func drawAcross(tab *harness.Tab, down float64) {
	pad := tab.Settled("application", "Picture to draw on", 0)
	tab.Drag(harness.Point{X: pad.X + 0.3*pad.Width, Y: pad.Y + down*pad.Height}, harness.Point{X: pad.X + 0.7*pad.Width, Y: pad.Y + down*pad.Height})
}

// colourAt is a picture's colour a little right of its middle, at a fraction of its height.
func colourAt(t *testing.T, path string, down float64) [3]int {
	t.Helper()
	picture := harness.ReadPNG(t, path)
	return harness.RGB(picture, picture.Bounds().Dx()/2+25, int(down*float64(picture.Bounds().Dy())))
}

func TestADrawingOutlastsAReloadAndAnEditAndReachesTheAgent(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, drawingPage)
	tab := app.Tab
	tab.Pick(tab.Box("h1").Centre())
	tab.Press("Draw")
	drawAcross(tab, 0.25)
	drawAcross(tab, 0.75)
	tab.Says("2 strokes")
	tab.Key("z", browsertest.Ctrl)
	tab.Says("1 stroke")
	tab.Key("Escape")
	barFocusOn(tab, "textbox", harness.PinBox)

	tab.Reload()
	tab.Find("button", "Edit drawing")
	barFocusOn(tab, "textbox", harness.PinBox)
	tab.Key("Enter")
	first := app.Stored("See the drawing on the picture.").Drawing
	wantSame(t, "the first picture", [][3]int{colourAt(t, first, 0.25), colourAt(t, first, 0.75)}, [][3]int{ink, paper})

	tab.Press("Comment 1")
	tab.Press("Edit drawing")
	barFocusOn(tab, "application", "Picture to draw on")
	tab.Key(" ")
	tab.Key("ArrowRight", browsertest.Shift)
	tab.Key("ArrowRight", browsertest.Shift)
	tab.Key("Enter")
	app.StateWhen("the edit", func(state harness.State) bool { return state.Comments[0].Drawing != first })
	comment := app.Submit().Comments[0]
	wantSame(t, "the pen and the arrow", [][3]int{colourAt(t, comment.Drawing, 0.25), colourAt(t, comment.Drawing, 0.5)}, [][3]int{ink, ink})
	wantSame(t, "the clean picture", colourAt(t, comment.Screenshot, 0.25), paper)
	wantWords(t, "the export", app.OK("export"), comment.Drawing)

	app.OK("reply", "c1", "Left as it is.")
	app.OK("ready")
	wantSame(t, "changed", firstAfter(app).Changed, false)
	tab.Press("Changes")
	tab.Find("image", "Your drawing")
}

func TestADrawingThatWasOnlyADraftIsOfferedByTheNextSession(t *testing.T) {
	t.Parallel()
	app := harness.Private(t).Open(drawingPage)
	app.Tab.Pick(app.Tab.Box("h1").Centre())
	app.Tab.Press("Draw")
	drawAcross(app.Tab, 0.25)
	harness.Until(t, "the draft on disk", func() bool { return len(filesHolding(t, app.World.Home, `"strokes"`)) > 0 })
	app.World.KillSupervisor()
	app.OK("close")
	app.Open(app.URL)
	app.Tab.Press("Restore 1 comment")
	wantSame(t, "the stroke", colourAt(t, app.Stored("See the drawing on the picture.").Drawing, 0.25), ink)
}

func TestDrawingInTheDemo(t *testing.T) {
	t.Parallel()
	tab, show := barDemo(t)
	show(tab, "pick=2")
	tab.Press("Draw")
	drawAcross(tab, 0.5)
	tab.Says("1 stroke")
	tab.Key("Enter")
	tab.Press("Comments (1)")
	tab.Find("image", "Your drawing")
}
