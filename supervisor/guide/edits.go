package guide

import (
	"slices"

	"gloss/bar"
	"gloss/sessions"
)

const (
	// maxEdits is how many fields, and how many clicks, are remembered. Clicks count because one may have changed a checkbox.
	maxEdits        = 20
	maxControlBytes = 16 << 10
)

// Edits remembers the controls that the reviewer has used in one document, to tell whether leaving it would lose input.
// It is not safe for concurrent use. The zero value is ready to use.
type Edits struct {
	fields, clicks []bar.StepRequest
}

// Record notes a step that the page's script has reported.
func (e *Edits) Record(step bar.StepRequest) {
	if step.Step.Action == sessions.Key || len(step.Control) > maxControlBytes {
		return
	}
	list := &e.fields
	if step.Step.Action == sessions.Click {
		list = &e.clicks
	}
	others := slices.DeleteFunc(*list, func(earlier bar.StepRequest) bool { return earlier.Step.Selector == step.Step.Selector })
	*list = append(slices.Delete(others, 0, max(0, len(others)-maxEdits+1)), step)
}

// Steps returns a copy of the latest step on each control.
func (e *Edits) Steps() []bar.StepRequest { return slices.Concat(e.fields, e.clicks) }
