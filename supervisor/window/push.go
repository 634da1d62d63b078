package window

// What the bars show, and sending it to them.

import (
	"cmp"
	"slices"

	"gloss/bar"
)

const defaultAgent = "Claude"

// Push brings every bar up to date. The updates arrive before any message that is sent after Push returns.
func (w *Window) Push() { w.do(w.push) }

// Settings are what every bar shows beside the review.
func (w *Window) Settings() bar.Settings { return ask(w, func() bar.Settings { return w.settings }) }

// ChangeSettings applies change, which must not block, and sends the result to the bars.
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

// SetReadyElsewhere shows which other sessions wait for the reviewer.
func (w *Window) SetReadyElsewhere(others []bar.OtherSession) {
	w.do(func() {
		if !slices.Equal(others, w.readyElsewhere) {
			w.readyElsewhere = others
			w.push()
		}
	})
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
	state.ReadyElsewhere = w.readyElsewhere
	notes := w.countNotes(review)
	for _, tab := range in.tabs {
		if tab.bar == nil || tab.closed {
			continue
		}
		state.OtherNotes, state.NotReloaded = notes-countNotes(review, &tab.draft), tab.skipped
		state.Steps, state.Guide, state.Outdated = tab.steps, tab.guide, tab.outdated
		if review.AgentIsReady() {
			state.Broken = tab.broken
		}
		if update, needed := tab.feed.Next(review, state); needed {
			tab.bar.Send(update)
		}
	}
}
