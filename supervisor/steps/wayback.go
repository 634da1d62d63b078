package steps

import (
	"cmp"

	"gloss/bar"
)

// WayBack is all that it takes to return to where a comment was written. It is stored, and never shown to the agent.
type WayBack struct {
	// Page is the address that the tab had.
	Page string `json:"page"`
	// AnswersForm says that the page came of a POST, so that its address does not lead to it.
	AnswersForm bool `json:"answersForm,omitempty"`
	// Steps are those taken on that page, oldest first.
	Steps []Taken `json:"steps,omitempty"`
	// Arrived is when the tab came to that page, and At when the element was picked, in Unix milliseconds. Older ones have neither.
	Arrived int64 `json:"arrived,omitempty"`
	At      int64 `json:"at,omitempty"`
	// Trail names the recording that the supervisor has in memory, for as long as it does.
	Trail string `json:"trail,omitempty"`
	bar.Place
}

// Taken is a step that the reviewer took.
type Taken struct {
	bar.StepRequest
	// Since is when typing began, if this stands for several keys.
	Since int64 `json:"since,omitempty"`
	// Page is the address that the tab had before it.
	Page string `json:"page"`
}

// Began is when its first input came.
func (t Taken) Began() int64 { return cmp.Or(t.Since, t.At) }
