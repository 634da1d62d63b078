package steps

import (
	"cmp"
	"slices"

	"gloss/bar"
	"gloss/browser/redact"
	"gloss/sessions"
)

// WayBack holds everything needed to return to where a comment was written. It is never shown to the agent, and only
// its [WayBack.Masked] form is stored.
type WayBack struct {
	// Page is the address that the tab had.
	Page string `json:"page"`
	// AnswersForm is true if the page was the response to a POST, so that opening its address does not show it.
	AnswersForm bool `json:"answersForm,omitempty"`
	// Steps are those taken on that page, oldest first.
	Steps []Taken `json:"steps,omitempty"`
	// Arrived is when the tab reached that page, and At is when the element was picked, in Unix milliseconds. Older
	// files have neither.
	Arrived int64 `json:"arrived,omitempty"`
	At      int64 `json:"at,omitempty"`
	// Trail names the recording that the supervisor keeps in memory. The recording may no longer exist.
	Trail string `json:"trail,omitempty"`
	bar.Place
}

// Masked returns the way back with the credentials masked in its addresses and in the typed text.
func (w WayBack) Masked() WayBack { return w.MaskedWith(redact.URL, maskedStep) }

// MaskedWith is [WayBack.Masked] with other rules for its addresses and steps.
func (w WayBack) MaskedWith(maskURL func(string) string, maskStep func(sessions.Step) sessions.Step) WayBack {
	w.Page, w.Pose, w.Steps = maskURL(w.Page), redact.JSON(w.Pose), slices.Clone(w.Steps)
	for i, taken := range w.Steps {
		step := &w.Steps[i]
		step.Page, step.Step, step.Control = maskURL(taken.Page), maskStep(taken.Step), redact.JSON(taken.Control)
		step.Secret = taken.Secret || step.Step.Value != taken.Step.Value
	}
	return w
}

// LeadingTo returns a stored way back with its page's unmasked address. That address also replaces the masked addresses
// in its steps.
func (w WayBack) LeadingTo(address string) WayBack {
	w.Page, w.Steps = address, slices.Clone(w.Steps)
	for i, step := range w.Steps {
		if sessions.IsMasked(step.Page) || step.Page == redact.URL(address) {
			w.Steps[i].Page = address
		}
	}
	return w
}

func maskedStep(step sessions.Step) sessions.Step {
	step.Selector, step.Text = redact.Secrets(step.Selector), redact.Secrets(step.Text)
	step.Value, step.URL = redact.Typed(step.Value), redact.URL(step.URL)
	return step
}

// Taken is a step that the reviewer took.
type Taken struct {
	bar.StepRequest
	// Since is when typing began, if this step combines several key presses.
	Since int64 `json:"since,omitempty"`
	// Page is the tab's address before the step.
	Page string `json:"page"`
}

// Began is the time of the step's first input.
func (t Taken) Began() int64 { return cmp.Or(t.Since, t.At) }
