package e2e

import (
	"slices"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestALookLeavesARealWindowAsItIs(t *testing.T) {
	t.Parallel()
	desktop := harness.NewDesktop(t)
	world := harness.Private(t, desktop.Env()...)
	app := world.Open(`<title>Orders</title><body style="background:blue"><script>heard = []
		for (const type of ['resize', 'focus', 'blur', 'visibilitychange']) addEventListener(type, () => heard.push(type))</script>`)
	look := func(state string, focused bool) {
		t.Helper()
		app.Tab.WaitFor("document.visibilityState === '" + state + "'")
		harness.Until(t, "the focus to settle", func() bool { return app.Tab.Eval("document.hasFocus()") == focused })
		app.Tab.Run("heard.length = 0")
		shown := desktop.Windows("Orders")
		var report struct{ Views []struct{ Screenshot string } }
		app.Gloss("look", "/", "--width", "390").Exits(0).Decode(&report)
		if colour := harness.RGB(harness.ReadPNG(t, report.Views[0].Screenshot), 200, 200); colour != [3]int{0, 0, 255} {
			t.Errorf("%s: the picture is %v", state, colour)
		}
		if heard, now := app.Tab.Eval("heard.join()"), desktop.Windows("Orders"); heard != "" || !slices.Equal(now, shown) {
			t.Errorf("%s: the page heard %q, and the windows %v became %v", state, heard, shown, now)
		}
	}
	look("visible", true)
	window := desktop.Window("Orders")

	world.Open("<title>Editor</title>")
	look("visible", false)

	desktop.Xdotool("windowminimize", "--sync", window)
	look("hidden", false)
}
