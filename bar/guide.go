package bar

// The messages for guiding the reviewer to a comment. src/messages.ts is generated from these types, comments included.

import (
	"encoding/json"

	"gloss/sessions"
)

// ShowPlaceRequest names a comment, or one of its further elements.
type ShowPlaceRequest struct {
	Comment string `json:"comment"`
	// Option is the label of one of the comment's options. If set, the element is shown at that option's address.
	Option string `json:"option,omitempty"`
	// Direct goes to the comment's own page, even if the tab is on a page where one of the comment's steps was taken.
	Direct bool `json:"direct,omitempty"`
	// DiscardInput says that the reviewer has agreed to leave a page with unsaved input.
	DiscardInput bool `json:"discardInput,omitempty"`
}

// Guide is what the bar shows while the reviewer goes to a comment. Guiding lasts until "stopGuide" or the next
// "showPlace".
type Guide struct {
	Comment string     `json:"comment"`
	Option  string     `json:"option,omitempty"`
	Stage   GuideStage `json:"stage"`
	Prompt  *Prompt    `json:"prompt,omitempty"`
	// Reason is a sentence that says why the stage is "lost".
	Reason string `json:"reason,omitempty"`
	// OtherPage means that the guide got lost on a page other than the comment's, so the bar can offer to open that
	// page.
	OtherPage bool `json:"otherPage,omitempty"`
}

// GuideStage is how far a guide has come.
type GuideStage string

// The stages of a guide.
const (
	// GuideAsking waits for the reviewer to agree to leave a page with unsaved input.
	GuideAsking GuideStage = "asking"
	// GuideLooking waits for the page, and shows nothing.
	GuideLooking GuideStage = "looking"
	// GuidePrompting waits for the reviewer to take a step.
	GuidePrompting GuideStage = "prompting"
	// GuideArrived has found the element, which the bar then reveals.
	GuideArrived GuideStage = "arrived"
	// GuideLost has found neither the element nor a control that leads to it.
	GuideLost GuideStage = "lost"
)

// Prompt is the step that the reviewer should take next.
type Prompt struct {
	// Step has the current selector and name of the control. A secret step has no value.
	Step sessions.Step `json:"step"`
	// Index is the step's position in the request's steps.
	Index  int  `json:"index"`
	Secret bool `json:"secret,omitempty"`
	// Hover means that the reviewer should hover over the control. The step's action and Index are then unused.
	Hover bool `json:"hover,omitempty"`
	// Control has the pin fields that locate the control. It is absent for a key press with nothing in focus.
	Control json.RawMessage `json:"control,omitempty"`
}

// FindWayRequest describes a comment's place. A general comment has no pin.
type FindWayRequest struct {
	Page  string            `json:"page"`
	Pin   *sessions.NotePin `json:"pin,omitempty"`
	Pose  json.RawMessage   `json:"pose,omitempty"`
	Steps []GuideStep       `json:"steps,omitempty"`
	// Taken counts the steps that the reviewer has completed or skipped.
	Taken int `json:"taken"`
	// Search allows scrolling to the stored positions, to find content that is rendered only when scrolled to.
	Search bool `json:"search,omitempty"`
}

// GuideStep is a step, and the address that the tab had before it.
type GuideStep struct {
	StepRequest
	Page string `json:"page"`
}

// Way describes a tab's progress towards a comment.
type Way struct {
	// OffTheWay means that the tab's route matches neither the comment nor any of its steps. The query is ignored.
	OffTheWay bool `json:"offTheWay,omitempty"`
	// OtherPage says that this is not the comment's own page.
	OtherPage bool `json:"otherPage,omitempty"`
	// Arrived says that the element is in sight or, for a general comment, that this is its page.
	Arrived bool    `json:"arrived,omitempty"`
	Prompt  *Prompt `json:"prompt,omitempty"`
}

// CheckPageRequest asks about a tab's page before the guide navigates away from it.
type CheckPageRequest struct {
	// Pages are addresses: the comment's, and then those of its steps.
	Pages []string `json:"pages"`
	// Edits are the reviewer's latest steps on this page.
	Edits []StepRequest `json:"edits,omitempty"`
}

// PageCheck answers a CheckPageRequest.
type PageCheck struct {
	// Match is the index of the first address that matches the tab's page, or -1.
	Match int `json:"match"`
	// Unsaved means that a field that the reviewer edited still holds input.
	Unsaved bool `json:"unsaved"`
}
