package e2e

import (
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestReviewingAtAPhonesWidth(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, viewportTag+barPage)
	tab := app.Tab
	barChoose(tab, "Tablet")
	tab.WaitFor("innerWidth > 640 && innerWidth < 1000")
	barChoose(tab, "Phone")
	tab.WaitFor("innerWidth < 640")
	tab.Lacks("button", "Interact")

	width := app.Pin("#first", "Too wide here.").Pin.Viewport.Width
	wantSame(t, "the pin's viewport", any(float64(width)), tab.Eval("innerWidth"))
	tab.Press("Select")
	barSelecting(tab, false)
	app.Comment("A general comment that is too long for so small a box.")
	for _, name := range []string{"Select", "Add", "Comments (2)", "More", "Submit", "Approve"} {
		if button := tab.Find("button", name); button.X < 0 || button.X+button.Width > float64(width) {
			t.Errorf("%s is at %v, outside the bar", name, button.Box)
		}
	}

	app.Submit()
	if status := tab.Find("StaticText", "Sent round 1, waiting for Claude"); status.Y < 44 {
		t.Errorf("the status is at %v, want it under the bar", status.Box)
	}

	barChoose(tab, "Full width")
	tab.WaitFor("innerWidth == 1280")
}

func TestTheMenusSwitchKeepsALogin(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	app.Tab.Run(`document.cookie = 'sid=7'`)
	app.Tab.Press("More")
	app.Tab.Click(app.Tab.Settled("switch", "Keep login", 0).Centre())
	app.Comment("Stored after the switch.")
	app.OK("close")
	app.Open(app.URL)
	wantSame(t, "the cookies", app.Tab.Eval("document.cookie"), any("sid=7"))
}

func TestTheMenuListsOtherSessions(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, barPage)
	other := app.World.ProjectAt(app.Dir, "checkout")
	other.Open(harness.Serve(t, harness.Pages{"/": barPage}).URL+"/", "--agent", "Codex")
	other.Comment("For the other agent.")
	other.Submit()
	other.Tab.Says("waiting for Codex")
	other.OK("ready")

	app.Tab.Press("More")
	app.Tab.Says("Round 2, reviewing")
	wantWords(t, "the other session", otherSessionButton(t, app.Tab, "checkout").Name, "Ready")
}

// otherSessionButton waits for the open menu to list the session of this name.
func otherSessionButton(t *testing.T, tab *harness.Tab, name string) (button harness.Control) {
	t.Helper()
	harness.Until(t, "the menu to list "+name, func() bool {
		controls, err := tab.Controls()
		harness.Must(t, err)
		for _, button = range controls {
			if button.Role == "button" && strings.Contains(button.Name, name) && strings.Contains(button.Name, "Round") {
				return true
			}
		}
		return false
	})
	return button
}
