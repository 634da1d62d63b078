package harness

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"gloss/browser/browsertest"
)

// The accessible names of the bar's text boxes.
const (
	GeneralBox = "Add a general comment"
	PinBox     = "Comment on this element"
)

// Tab is a browser tab whose bar is found by role and name, and used with real input.
type Tab struct {
	*browsertest.Tab
	t T
}

// NewTab wraps any tab that shows a bar, such as the demo's in a plain browser.
func NewTab(t T, tab *browsertest.Tab) *Tab { return &Tab{Tab: tab.With(t), t: t} }

// With returns the same tab, bound to another test such as a subtest.
func (tab *Tab) With(t T) *Tab { return NewTab(t, tab.Tab) }

// Find waits for a control to show.
func (tab *Tab) Find(role, name string) Control {
	tab.t.Helper()
	return tab.FindWhen(role, name, "there", func(Control) bool { return true })
}

// FindWhen waits for a control to show, and to be as described.
func (tab *Tab) FindWhen(role, name, description string, holds func(Control) bool) (control Control) {
	tab.t.Helper()
	Eventually(tab.t, fmt.Sprintf("the %s %q to be %s", role, name, description), func() (err error) {
		if control, err = tab.Peek(role, name); err == nil && !holds(control) {
			err = fmt.Errorf("it is %+.200v", control)
		}
		return err
	})
	return control
}

// Lacks waits until no such control shows.
func (tab *Tab) Lacks(role, name string) {
	tab.t.Helper()
	Eventually(tab.t, fmt.Sprintf("the %s %q to go", role, name), func() error {
		_, err := tab.Peek(role, name)
		switch {
		case err == nil:
			return errors.New("it is still there")
		case errors.As(err, new(missingError)):
			return nil
		}
		return err
	})
}

// Disabled waits for a button to be disabled.
func (tab *Tab) Disabled(name string) {
	tab.t.Helper()
	tab.FindWhen("button", name, "disabled", func(button Control) bool { return button.Disabled })
}

// Holds waits for a text box to hold exactly this text.
func (tab *Tab) Holds(box, text string) {
	tab.t.Helper()
	tab.FindWhen("textbox", box, fmt.Sprintf("holding %.60q", text), func(control Control) bool { return control.Value == text })
}

// Says waits for the bar to show some words, whatever their case and spacing.
func (tab *Tab) Says(words string) {
	tab.t.Helper()
	normalize := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }
	Eventually(tab.t, fmt.Sprintf("the bar to say %q", words), func() error {
		text, err := tab.Text()
		if err == nil && !strings.Contains(normalize(text), normalize(words)) {
			err = fmt.Errorf("it says %.2000q", text)
		}
		return err
	})
}

// Press clicks a button once it is enabled and has stopped moving.
func (tab *Tab) Press(name string) {
	tab.t.Helper()
	tab.PressNth(name, 0)
}

// PressNth is Press for one of several buttons of the same name, counted from 0.
func (tab *Tab) PressNth(name string, nth int) {
	tab.t.Helper()
	at := tab.Settled("button", name, nth).Centre()
	tab.Hover(at)
	dwellIfApproving(name)
	tab.MouseDown(at)
	tab.MouseUp(at)
}

// Dwell is how long the pointer rests on a button that approves. The bar rejects a click on such a button if it has only just
// appeared.
const Dwell = 700 * time.Millisecond

func dwellIfApproving(button string) {
	if strings.Contains(strings.ToLower(button), "approve") {
		time.Sleep(Dwell)
	}
}

// frame is long enough for a moving control to change position. Waiting for a real frame would hang in a hidden tab.
const frame = 20 * time.Millisecond

// Settled waits until the nth control of a role and name is enabled and has stopped moving.
func (tab *Tab) Settled(role, name string, nth int) (control Control) {
	tab.t.Helper()
	Eventually(tab.t, fmt.Sprintf("the %s %q to be ready", role, name), func() error {
		all, err := tab.PeekAll(role, name)
		if err != nil {
			return err
		}
		if nth >= len(all) {
			return fmt.Errorf("there are only %d", len(all))
		}
		if control = all[nth]; control.Disabled {
			return errors.New("it is disabled")
		}
		time.Sleep(frame)
		box, err := tab.Measure(control)
		if err == nil && box != control.Box {
			err = fmt.Errorf("it is moving, from %v to %v", control.Box, box)
		}
		return err
	})
	return control
}

// Draft types into the general box, and leaves the text there.
func (tab *Tab) Draft(text string) {
	tab.t.Helper()
	tab.Click(tab.Settled("textbox", GeneralBox, 0).Centre())
	tab.Write(GeneralBox, text)
}

// Write waits for a text box to have the focus, and types into it. Each key costs a frame and a saved draft,
// so only the first few characters are pressed as keys, and the rest is inserted. Type presses them all.
func (tab *Tab) Write(box, text string) {
	tab.t.Helper()
	tab.FindWhen("textbox", box, "focused", func(control Control) bool { return control.Focused })
	const pressed = 3
	characters := []rune(text)
	split := min(pressed, len(characters))
	tab.Type(string(characters[:split]))
	if rest := string(characters[split:]); rest != "" {
		tab.Insert(rest)
	}
}

// Select turns the Select tool on.
func (tab *Tab) Select() {
	tab.t.Helper()
	button := tab.Settled("button", "Select", 0)
	if button.Pressed {
		return
	}
	tab.Click(button.Centre())
	tab.FindWhen("button", "Select", "pressed", func(button Control) bool { return button.Pressed })
}

// Pick picks what is at a point with the Select tool, and waits for the comment box.
func (tab *Tab) Pick(at Point) {
	tab.t.Helper()
	tab.Select()
	tab.Click(at)
	tab.FindWhen("textbox", PinBox, "focused", func(control Control) bool { return control.Focused })
}

// MarkerOn waits for a pin's marker to sit on the top right corner of an element, named as for Box.
func (tab *Tab) MarkerOn(number int, element string) {
	tab.t.Helper()
	Eventually(tab.t, fmt.Sprintf("marker %d on the corner of %s", number, element), func() error {
		marker, err := tab.Peek("button", fmt.Sprint("Comment ", number))
		if err != nil {
			return err
		}
		box, err := tab.TryBox(element)
		if at, corner := marker.Centre(), box.TopRight(); err == nil && math.Hypot(at.X-corner.X, at.Y-corner.Y) > 4 {
			err = fmt.Errorf("it is at %v, and the corner at %v", at, corner)
		}
		return err
	})
}
