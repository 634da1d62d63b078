package e2e

// Widths that the reviewer chooses.

import (
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func chooseWidth(tab *harness.Tab, typed string) {
	tab.Press("More")
	tab.Click(tab.Settled("textbox", "Width", 0).Centre())
	tab.Type(typed)
	tab.Key("Enter")
}

func TestAChosenWidthIsKeptAndCommentsAreCheckedAtIt(t *testing.T) {
	t.Parallel()
	sheets := harness.Serve(t, harness.Pages{"/wide.css": `@media (width >= 90em) { h1 { color: red } }`})
	app := harness.Private(t).Open(`<link rel=stylesheet href="` + sheets.CrossSiteURL() + `/wide.css">
		<style>@layer base { @media (max-width: 700px) { h1 { background: green } } }</style><h1>Orders</h1>
		<script>onkeydown = () => window.heard = true</script>`)
	chooseWidth(app.Tab, "wide")
	app.Tab.Says("Type a width in pixels")
	app.Tab.Key("a", browsertest.Ctrl)
	app.Tab.Type(" 1024px")
	app.Tab.Key("Enter")
	app.Tab.WaitFor("innerWidth == 1024 && !window.heard && navigator.maxTouchPoints == 0")

	app.Tab.Press("More")
	app.Tab.Find("button", "1440")
	app.Tab.Press("700")
	app.Tab.WaitFor("innerWidth == 700")
	wantSame(t, "the view", app.Pin("h1", "Too green.").View, harness.View{Width: 700, Height: 800, ColorScheme: "light"})
	app.Submit()

	app.World.KillSupervisor()
	app.Open(app.URL)
	app.Tab.WaitFor("innerWidth == 700")
	barChoose(app.Tab, "Full width")
	app.Tab.WaitFor("innerWidth == 1280")
	app.OK("reply", "c1", "Left as it is.")
	app.OK("ready")
	after := harness.ReadPNG(t, firstAfter(app).Screenshot)
	wantSame(t, "the After", []any{after.Bounds().Dx(), harness.RGB(after, 600, 5)}, []any{684, [3]int{0, 128, 0}})
	app.Tab.Press("Changes")
	app.Tab.Press("Show on the page")
	app.Tab.WaitFor("innerWidth == 700")
}
