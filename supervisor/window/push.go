package window

// What the bars show, and sending it to them.

import (
	"cmp"
	"fmt"

	"gloss/bar"
)

const defaultAgent = "Claude"

// viewportWidths are in CSS pixels; 0 is the window's own.
var viewportWidths = map[bar.ViewportPreset]int{bar.Full: 0, bar.Tablet: 820, bar.Phone: 390}

// Push brings every bar up to date. What it sends is ahead of anything sent after it returns.
func (w *Window) Push() { w.do(w.push) }

// Settings are what every bar shows beside the review.
func (w *Window) Settings() bar.Settings { return ask(w, func() bar.Settings { return w.settings }) }

// ChangeSettings applies change, which must not wait, and shows the result.
func (w *Window) ChangeSettings(change func(*bar.Settings)) {
	w.do(func() {
		before := w.settings
		change(&w.settings)
		if w.settings != before {
			w.push()
			w.config.Changed()
		}
	})
}

// SetViewport narrows this tab and all others, now and in later windows.
func (t *Tab) SetViewport(preset bar.ViewportPreset) error {
	width, ok := viewportWidths[preset]
	if !ok {
		return fmt.Errorf("there is no viewport %q", preset)
	}
	t.instance.context.SetViewportWidth(width)
	t.window.ChangeSettings(func(settings *bar.Settings) { settings.Viewport = preset })
	return nil
}

// FitViewport chooses the preset that is this wide, or else the window's own width.
func (t *Tab) FitViewport(width int) error {
	for preset, presetWidth := range viewportWidths {
		if presetWidth == width {
			return t.SetViewport(preset)
		}
	}
	return t.SetViewport(bar.Full)
}

func (w *Window) push() {
	if w.current != nil {
		w.current.push()
	}
}

func (in *instance) push() {
	w := in.window
	review, state := w.config.Review(), bar.WindowState{Settings: w.settings, Problems: w.problems.sinceReady, DraftError: w.draftError}
	state.Agent, state.Viewport = cmp.Or(state.Agent, defaultAgent), cmp.Or(state.Viewport, bar.Full)
	notes := w.countNotes(review)
	for _, tab := range in.tabs {
		if tab.bar == nil || tab.closed {
			continue
		}
		state.OtherNotes, state.NotReloaded = notes-countNotes(review, &tab.draft), tab.skipped
		state.Steps, state.Notice = tab.steps, tab.notice
		if review.AgentIsReady() {
			state.Broken = tab.broken
		}
		if update, needed := tab.feed.Next(review, state); needed {
			tab.bar.Send(update)
		}
	}
}
