package sessions

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// A comment carries at most this many steps, and they add at most this many bytes to a verdict.
const (
	MaxSteps     = 12
	maxStepBytes = 800
)

// ColorScheme is what the page's prefers-color-scheme matches.
type ColorScheme string

// The colour schemes.
const (
	Light ColorScheme = "light"
	Dark  ColorScheme = "dark"
)

// View is how a page was shown.
type View struct {
	Width       int         `json:"width" jsonschema:"Of the viewport, in CSS pixels. On a device it is the screen's, and a page may be laid out wider."`
	Height      int         `json:"height" jsonschema:"Of the viewport, the bar included."`
	ColorScheme ColorScheme `json:"colorScheme" jsonschema:"What prefers-color-scheme matched."`
	Device      Device      `json:"device,omitempty" jsonschema:"The touch screen that was emulated, if any: phone or tablet."`
	CustomWidth bool        `json:"customWidth,omitempty" jsonschema:"True if the reviewer chose this width in the menu. Otherwise it is the device's or the window's."`
}

// The widths at which a page can be shown or looked at, in CSS pixels.
const (
	MinWidth = 200
	MaxWidth = 4000
)

// Device is a kind of touch screen.
type Device string

// The devices.
const (
	Phone  Device = "phone"
	Tablet Device = "tablet"
)

// Action is a kind of step.
type Action string

// The actions.
const (
	Click    Action = "click"
	Type     Action = "type"
	Choose   Action = "choose"
	Key      Action = "key"
	Navigate Action = "navigate"
)

// Step is one thing that the reviewer did in the page.
type Step struct {
	Action   Action `json:"action" jsonschema:"What was done."`
	Selector string `json:"selector,omitempty" jsonschema:"The control that it was done to."`
	Text     string `json:"text,omitempty" jsonschema:"That control's name or text."`
	Value    string `json:"value,omitempty" jsonschema:"What the field then held, the option chosen, or the key pressed. Secrets are masked."`
	URL      string `json:"url,omitempty" jsonschema:"Where a navigation led."`
}

// Name is what a person would call the step's control.
func (s Step) Name() string { return cmp.Or(s.Text, s.Selector, string(s.Action)) }

func (s Step) String() string {
	switch s.Action {
	case Navigate:
		return "go to " + s.URL
	case Key:
		return "press " + s.Value
	case Type, Choose:
		return fmt.Sprintf(`%s "%s" in "%s"`, s.Action, s.Value, s.Name())
	default:
		return fmt.Sprintf(`%s "%s"`, s.Action, s.Name())
	}
}

// LatestSteps returns as many of the last steps as fit in a comment, with long texts truncated.
func LatestSteps(steps []Step) []Step {
	steps = steps[max(0, len(steps)-MaxSteps):]
	for len(steps) > 0 {
		for _, limit := range []int{80, 30} {
			if short := shortened(steps, limit); verdictBytes(short) <= maxStepBytes {
				return short
			}
		}
		steps = steps[1:]
	}
	return nil
}

func shortened(steps []Step, limit int) []Step {
	short := make([]Step, len(steps))
	for i, step := range steps {
		if len(step.Selector) > 2*limit {
			step.Selector = "" // A truncated selector would match something else.
		}
		step.Text, step.Value, step.URL = ellipsis(step.Text, limit), ellipsis(step.Value, limit), ellipsis(step.URL, 2*limit)
		short[i] = step
	}
	return short
}

func verdictBytes(steps []Step) int {
	encoded, _ := json.Marshal(steps) // Strings always encode.
	return len(`"steps":,`) + len(encoded)
}

func ellipsis(text string, limit int) string {
	if short := cut(text, limit); short != text {
		return cut(short, limit-1) + "…"
	}
	return text
}
