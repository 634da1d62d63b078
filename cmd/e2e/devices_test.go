package e2e

// Phones, tablets and colour schemes.

import (
	"fmt"
	"math"
	"testing"

	"gloss/cmd/internal/harness"
)

const (
	viewportTag = `<meta name=viewport content="width=device-width,initial-scale=1">`
	onPhone     = `screen.width == 390 && devicePixelRatio == 3 && matchMedia('(pointer: coarse)').matches && navigator.maxTouchPoints > 0`
	inDark      = `matchMedia('(prefers-color-scheme: dark)').matches`
)

// touchCards are blue only on a touch screen in the dark, and then only the second is.
func touchCards(second string) string {
	return barCards("red", "red", "red") + `<style>@media (pointer: coarse) and (prefers-color-scheme: dark) {
		#first { background: green !important; height: 12vh } #second { background: ` + second + ` !important } }</style>`
}

func TestACommentOnAPhoneGetsATrueAfter(t *testing.T) {
	t.Parallel()
	for name, head := range map[string]string{
		"with a viewport tag":  viewportTag,
		"with no viewport tag": "",
		"wider than its tag":   viewportTag + `<p style="position:absolute;width:700px">Too wide</p>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := harness.Open(t, head+touchCards("gray"))
			tab := app.Tab
			barChoose(tab, "Dark")
			barChoose(tab, "Phone")
			tab.WaitFor(onPhone + "&&" + inDark)
			var scale float64
			harness.Eventually(t, "the bar to fill the screen's width", func() error {
				tab.EvalInto("visualViewport.scale", &scale)
				if strip := tab.Find("toolbar", "Gloss"); math.Abs(strip.Width*scale-390) > 1 || math.Abs(strip.Height*scale-44) > 1 {
					return fmt.Errorf("it is at %v, at a scale of %v", strip.Box, scale)
				}
				return nil
			})

			picture := harness.ReadPNG(t, app.Pictured(app.Pin("#first", "Leave this.")).Pin.Screenshot)
			size := picture.Bounds().Size()
			if math.Abs(float64(size.X)-200*scale) > 1 {
				t.Errorf("the picture is %v, at a scale of %v", size, scale)
			}
			wantSame(t, "the picture's corner", harness.RGB(picture, size.X-3, size.Y-3), [3]int{0, 128, 0})
			app.Pin("#second", "Make this blue.")
			tab.MarkerOn(2, "#second")
			view := app.Submit().Comments[0].View
			wantSame(t, "the view", view, harness.View{Width: 390, Height: 800, ColorScheme: "dark", Device: "phone"})
			tab.MarkerOn(2, "#second")

			barChoose(tab, "Full width")
			barChoose(tab, "Light")
			tab.WaitFor("innerWidth == 1280 && navigator.maxTouchPoints == 0 && !" + inDark)
			app.Site.Set("/", head+touchCards("blue"))
			app.OK("ready")
			comments := app.StateWhen("both are photographed", func(state harness.State) bool {
				return state.Comments[0].After != nil && state.Comments[1].After != nil
			}).Comments
			wantSame(t, "whether each has changed", []bool{comments[0].After.Changed, comments[1].After.Changed}, []bool{false, true})
			wantSame(t, "the After's colour", harness.RGB(harness.ReadPNG(t, comments[1].After.Screenshot), 70, 20), [3]int{0, 0, 255})

			barChoose(tab, "Phone")
			tab.WaitFor(onPhone)
			app.Approve()
		})
	}
}

func TestAMarkerFollowsAPhonesScale(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, viewportTag+touchCards("gray")+`<p id=wide style="position:absolute;width:700px">Too wide</p>`)
	app.Pin("#first", "Leave this.")
	barChoose(app.Tab, "Phone")
	app.Tab.WaitFor(onPhone + "&& visualViewport.scale < 1")
	app.Tab.MarkerOn(1, "#first")
	app.Tab.Run("wide.remove()") // As a chart shrinks once its script hears of the new size.
	app.Tab.WaitFor("visualViewport.scale == 1")
	app.Tab.MarkerOn(1, "#first")
}

func TestLookAtAPhonesWidthIsAPhone(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<style>@media (pointer: coarse) and (width: 980px) { html { background: green; height: 4000px } }</style>`)
	for flag, height := range map[string]int{"--dark": 800, "--full": 4000 * 390 / 980} {
		var report struct{ Views []struct{ Screenshot string } }
		app.Gloss("look", "/", "--width", "390", flag).Exits(0).Decode(&report)
		picture := harness.ReadPNG(t, report.Views[0].Screenshot)
		if size := picture.Bounds().Size(); math.Abs(float64(size.X-390)) > 3 || math.Abs(float64(size.Y-height)) > 3 {
			t.Errorf("with %s the picture is %v, want 390 by %d", flag, size, height)
		}
		wantSame(t, "its colour", harness.RGB(picture, 380, height-20), [3]int{0, 128, 0})
	}
}

func TestEveryTabAndFrameIsEmulatedAndStaysSo(t *testing.T) {
	t.Parallel()
	inner := harness.Serve(t, harness.Pages{"/": `<script>setInterval(() => parent.postMessage(` + inDark + ` && navigator.maxTouchPoints > 0, '*'), 50)</script>`})
	app := harness.Private(t).Open(`<script>onmessage = ({data}) => window.framed = data</script><iframe src="` + inner.CrossSiteURL() + `"></iframe>
		<a href="/other" target=_blank style="display:block">Other</a>`)
	app.Site.Set("/other", "Other")
	app.Tab.WaitFor("window.framed === false")
	barChoose(app.Tab, "Dark")
	barChoose(app.Tab, "Phone")
	app.Tab.WaitFor("window.framed")
	app.Comment("Stored after the choices.")

	app.World.KillSupervisor()
	app.Open(app.URL)
	app.Tab.WaitFor("window.framed && " + onPhone + "&&" + inDark)
	app.Tab.ClickOn("a")
	other := app.World.Tab(app.URL + "other")
	other.WaitFor(onPhone + "&&" + inDark)
	barChoose(other, "System")
	app.Tab.WaitFor("!" + inDark)
}

func TestTheStatusTakesItsOwnRoom(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, viewportTag+`<header id=it style="position:fixed;top:0">Shop</header>`)
	tab := app.Tab
	barChoose(tab, "Phone")
	tab.WaitFor(onPhone + "&& it.getBoundingClientRect().top == 44")
	tab.Draft("Room to write")
	tab.FindWhen("textbox", harness.GeneralBox, "large", func(box harness.Control) bool { return box.Width > 340 && box.Height > 70 })
	tab.Press("Add")
	app.Stored("Room to write")
	app.Submit()
	tab.WaitFor("it.getBoundingClientRect().top == 76")
	barChoose(tab, "Tablet")
	tab.WaitFor("innerWidth == 820 && it.getBoundingClientRect().top == 76")
	barChoose(tab, "Full width")
	tab.WaitFor("innerWidth == 1280 && it.getBoundingClientRect().top == 44")
}

func TestShowingACommentBringsItsDeviceAndSchemeBack(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, viewportTag+touchCards("gray"))
	tab := app.Tab
	barChoose(tab, "Dark")
	barChoose(tab, "Phone")
	tab.WaitFor(onPhone + "&&" + inDark)
	app.Pin("#second", "Too dim.")
	app.Submit()
	barChoose(tab, "Full width")
	barChoose(tab, "System")
	tab.WaitFor("innerWidth == 1280 && !" + inDark)
	app.OK("reply", "c1", "Brighter.")
	app.OK("ready")
	tab.Press("Changes")
	tab.Press("Show on the page")
	tab.WaitFor(onPhone + "&&" + inDark)
}
