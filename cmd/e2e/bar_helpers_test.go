package e2e

import (
	"fmt"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

const barEditBox = "Edit this comment"

// barCards has a card of each colour, 200×60 px, and one more far below.
func barCards(first, second, far string) string {
	return fmt.Sprintf(`<style>body { margin: 0; font: 16px sans-serif } div { margin: 80px 80px 200px; width: 200px; height: 60px }</style>
<div id="first" style="background: %s">First card</div><div id="second" style="background: %s">Second card</div>
<div id="far" style="background: %s; margin-top: 2000px">Far card</div>`, first, second, far)
}

var barPage = barCards("red", "gray", "red")

func barFocusOn(tab *harness.Tab, role, name string) {
	tab.FindWhen(role, name, "focused", func(control harness.Control) bool { return control.Focused })
}

func barSelecting(tab *harness.Tab, on bool) {
	tab.FindWhen("button", "Select", fmt.Sprint("pressed: ", on), func(control harness.Control) bool { return control.Pressed == on })
}

func barChord(tab *harness.Tab, key string) { tab.Key(key, browsertest.Alt, browsertest.Shift) }

// barTabTo presses Tab until a button has the focus.
func barTabTo(t *testing.T, tab *harness.Tab, name string) {
	t.Helper()
	for range 30 {
		if control, err := tab.Peek("button", name); err == nil && control.Focused {
			return
		}
		tab.Key("Tab")
	}
	t.Fatalf("Tab never reached %q", name)
}

// barChoose presses an item of the menu.
func barChoose(tab *harness.Tab, item string) {
	tab.Press("More")
	tab.Press(item)
}

// barShows waits for the screen to have a colour at a point.
func barShows(t *testing.T, tab *harness.Tab, at harness.Point, want [3]int) {
	t.Helper()
	harness.Eventually(t, fmt.Sprint("the colour at ", at), func() error {
		if got := harness.RGB(tab.Screenshot(), int(at.X), int(at.Y)); got != want {
			return fmt.Errorf("got %v, want %v", got, want)
		}
		return nil
	})
}
