package guide

import (
	"slices"

	"gloss/bar"
	"gloss/sessions"
)

const (
	// maxEdits is how many fields are remembered, and how many clicks, since a click may have been on a checkbox.
	maxEdits        = 20
	maxControlBytes = 16 << 10
)

// Edits remembers the controls that the reviewer has used in one document, to tell whether leaving it would lose
// input. It has no lock. The zero value is ready to use.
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

// Steps are the latest on each control. The caller may keep them.
func (e *Edits) Steps() []bar.StepRequest { return slices.Concat(e.fields, e.clicks) }
