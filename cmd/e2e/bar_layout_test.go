package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestLongWordsPushNoButtonOutOfTheStrip(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("Unbroken", 30) + strings.Repeat(" and so on", 30)
	for name, c := range map[string]struct{ script, says string }{
		"a summary":     {"", "Unbroken"},
		"a broken page": {fmt.Sprintf("<script>throw new Error(%q)</script>", long), "Page broken"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := harness.Open(t, barPage)
			app.Comment("Bolder?")
			app.Submit()
			app.OK("reply", "c1", "--status", "question", "How bold?")
			app.Site.Set("/", barPage+c.script)
			app.OK("ready", long)
			app.Tab.Says(c.says)
			for _, width := range []int{1280, 1200, 1120, 921, 920, 910, 660, 390} {
				app.Tab.Resize(width, 700)
				app.Tab.WaitFor(fmt.Sprint("innerWidth == ", width))
				harness.Eventually(t, fmt.Sprintf("the strip to fit %d px", width), func() error {
					return buttonsFit(app.Tab, float64(width))
				})
			}
		})
	}
}

// buttonsFit checks that each of the bar's buttons is on the screen, and clear of the others.
func buttonsFit(tab *harness.Tab, width float64) error {
	controls, err := tab.Controls()
	if err != nil {
		return err
	}
	var placed []harness.Control
	for _, button := range controls {
		if button.Role != "button" {
			continue
		}
		if button.Box, err = tab.Measure(button); err != nil {
			return err
		}
		if button.X < 0 || button.X+button.Width > width {
			return fmt.Errorf("%q is at %v", button.Name, button.Box)
		}
		for _, other := range placed {
			if button.X+1 < other.X+other.Width && other.X+1 < button.X+button.Width &&
				button.Y < other.Y+other.Height && other.Y < button.Y+button.Height {
				return fmt.Errorf("%q lies on %q", button.Name, other.Name)
			}
		}
		placed = append(placed, button)
	}
	return nil
}
