package e2e

// Pictures, markers and Afters where a CSS pixel is not one of the screen's.

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gloss/cmd/internal/harness"
)

// densityPage has a box that a narrower viewport would resize, and one in a menu that only a click in the right place opens.
func densityPage(colour string) string {
	return `<style>body{margin:0} div{height:40px;margin:20px 40px;background:red} #same{width:30vw;background:lime}</style>
		<div id=same><center>Some <b style="border:1px solid">words</b></center></div><div id=other style="width:120px;background:` + colour + `"></div>
		<button id=opener style="margin-left:300px" onclick="menu.hidden = false">Open</button>
		<div id=menu hidden style="width:80px;background:` + colour + `"></div>`
}

func wantFilled(t *testing.T, what, path string, box harness.Box, ratio float64, colour [3]int) {
	t.Helper()
	picture := harness.ReadPNG(t, path)
	size := picture.Bounds().Size()
	if math.Abs(float64(size.X)-box.Width*ratio) > 2 || math.Abs(float64(size.Y)-box.Height*ratio) > 2 {
		t.Errorf("%s is %v, want %g × %g times %g", what, size, box.Width, box.Height, ratio)
	}
	for _, at := range [][2]int{{2, 2}, {size.X - 3, size.Y - 3}} {
		wantSame(t, fmt.Sprint(what, " at ", at), harness.RGB(picture, at[0], at[1]), colour)
	}
}

func TestPicturesMarkersAndAftersAtOtherDensities(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		screen     float64
		zoomKey    string
		zoomLevels []float64
	}{
		"a dense screen":             {screen: 2},
		"zoomed in":                  {1, "ctrl+equal", []float64{1.1, 1.25, 1.5}},
		"a dense screen, zoomed out": {2, "ctrl+minus", []float64{0.9, 0.8}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			desktop := harness.NewDesktop(t)
			world := harness.Private(t, desktop.Env()...)
			program := filepath.Join(world.Root, "dense")
			script := fmt.Sprintf("#!/bin/sh\nexec '%s' --force-device-scale-factor=%g --start-maximized \"$@\"\n", world.Chromium, c.screen)
			harness.Must(t, os.WriteFile(program, []byte(script), 0o700))
			world.Env = append(world.Env, "GLOSS_CHROMIUM="+program)
			app := world.Open(densityPage("red"))
			tab, ratio := app.Tab, c.screen
			for _, zoom := range c.zoomLevels {
				ratio = c.screen * zoom
				desktop.Key(c.zoomKey)
				tab.WaitFor(fmt.Sprintf("Math.abs(devicePixelRatio - %g) < 0.01", ratio))
			}

			tab.ClickOn("#opener")
			red, lime, blue := [3]int{255, 0, 0}, [3]int{0, 255, 0}, [3]int{0, 0, 255}
			pins := []struct {
				element       string
				before, after [3]int
			}{{"#same", lime, lime}, {"#other", red, blue}, {"#menu", red, blue}}
			for i, pin := range pins {
				app.Pin(pin.element, "About "+pin.element)
				tab.MarkerOn(i+1, pin.element)
			}
			sent := app.Submit().Comments
			app.Site.Set("/", densityPage("blue"))
			app.OK("ready")
			comments := app.StateWhen("all are photographed", func(state harness.State) bool {
				return state.Comments[0].After != nil && state.Comments[1].After != nil && state.Comments[2].After != nil
			}).Comments
			for i, pin := range pins {
				target, after := sent[i].Target, comments[i].After
				wantFilled(t, pin.element, target.Screenshot, target.Box, ratio, pin.before)
				wantSame(t, pin.element+" found and changed", []bool{after.Found, after.Changed}, []bool{true, pin.before != pin.after})
				wantFilled(t, pin.element+" after", after.Screenshot, target.Box, ratio, pin.after)
			}

			var look struct{ Views []struct{ Screenshot string } }
			app.Gloss("look", "/", "--width", "400", "--full").Exits(0).Decode(&look)
			page := harness.ReadPNG(t, look.Views[0].Screenshot)
			at := func(x, y float64) [3]int {
				scale := float64(page.Bounds().Dx()) / 400
				return harness.RGB(page, int(x*scale), int(y*scale))
			}
			wantSame(t, "either side of the box's edge at a width of 400", [][3]int{at(157, 57), at(163, 57)}, [][3]int{lime, {255, 255, 255}})
		})
	}
}
