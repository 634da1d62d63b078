package e2e

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// windowBounds are those of the window with this title.
func windowBounds(t *testing.T, desktop *harness.Desktop, title string) (box harness.Box) {
	t.Helper()
	var id int
	_, err := fmt.Sscanf(desktop.Xdotool("getwindowgeometry", "--shell", desktop.Window(title)),
		"WINDOW=%d\nX=%f\nY=%f\nWIDTH=%f\nHEIGHT=%f", &id, &box.X, &box.Y, &box.Width, &box.Height)
	harness.Must(t, err)
	return box
}

func TestARealWindowFitsAChosenWidth(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	world := harness.Private(t, desktop.Env()...)
	app := world.Open(`<title>Orders</title><h1 style="float:right;width:100px;margin:200px 40px;background:green">Far</h1>`)
	tab, own := app.Tab, windowBounds(t, desktop, "Orders")

	chooseWidth(tab, "700")
	harness.Until(t, "a narrow window in the same place", func() bool {
		now := windowBounds(t, desktop, "Orders")
		return now.Width >= 700 && now.Width <= 732 && math.Abs(now.Centre().X-own.Centre().X) <= 2
	})
	other := world.Open(`<title>Other</title>`)
	harness.Until(t, "another session's window at the usual width", func() bool { return windowBounds(t, desktop, "Other").Width == own.Width })
	other.OK("close")

	chooseWidth(tab, "1920")
	harness.Until(t, "the window's own size", func() bool { return windowBounds(t, desktop, "Orders") == own })
	tab.WaitFor("innerWidth == 1920 && innerHeight > 1200")
	scale := (own.Width - 32) / 1920
	tab.FindWhen("button", "Select", "at its usual size", func(button harness.Control) bool { return button.Height*scale > 25 })
	click := func(at harness.Point) {
		const frame = 4
		top := own.Y + own.Height - frame - scale*tab.Eval("innerHeight").(float64)
		x, y := int(own.X+frame+scale*at.X), strconv.Itoa(int(top+scale*at.Y))
		desktop.Xdotool("mousemove", strconv.Itoa(x-1), y, "mousemove", strconv.Itoa(x), y, "click", "1")
	}
	click(tab.Settled("button", "Select", 0).Centre())
	barSelecting(tab, true)
	click(tab.Box("h1").Centre())
	barFocusOn(tab, "textbox", harness.PinBox)
	comment := app.Pictured(app.Describe("Too far."))
	picture := harness.ReadPNG(t, comment.Pin.Screenshot)
	wantSame(t, "the pick", []any{comment.View.Width, comment.Pin.Tag, harness.RGB(picture, 1, 1), harness.RGB(picture, picture.Bounds().Dx()-2, 1)},
		[]any{1920, "h1", [3]int{0, 128, 0}, [3]int{0, 128, 0}})
	click(tab.Settled("button", "Submit", 0).Centre())
	app.Verdict()
	app.OK("ready")
	after := firstAfter(app)
	wantSame(t, "found, and changed", []bool{after.Found, after.Changed}, []bool{true, false})

	desktop.Xdotool("windowsize", desktop.Window("Orders"), "900", "700")
	harness.Until(t, "the reviewer's new size", func() bool { return windowBounds(t, desktop, "Orders").Width == 900 })
	world.Open(`<title>Later</title>`)
	wantSame(t, "the width of a window that opens after the reviewer has chosen a size", windowBounds(t, desktop, "Later").Width, 900.0)
}

func TestAWindowThatOpensNarrowDoesNotSetTheUsualWidth(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	world := harness.Private(t, desktop.Env()...)
	app := world.Open(`<title>Orders</title><a href=/second>Second</a>`)
	app.Site.Set("/second", `<title>Second</title>`)
	usual := windowBounds(t, desktop, "Orders").Width
	narrowsTo := func(title string, width float64) {
		harness.Until(t, title+" to be narrowed", func() bool { return windowBounds(t, desktop, title).Width < width+32 })
	}

	chooseWidth(app.Tab, "700")
	narrowsTo("Orders", 700)
	app.Tab.Run(`document.links[0].focus()`)
	app.Tab.Key("Enter", browsertest.Shift) // Chromium opens a window of the same size.
	narrowsTo("Second", 700)
	chooseWidth(app.Tab, "600")
	narrowsTo("Orders", 600)
	narrowsTo("Second", 600)

	world.Open(`<title>Other</title>`)
	harness.Until(t, "another session's window at the usual width", func() bool { return windowBounds(t, desktop, "Other").Width == usual })
}
