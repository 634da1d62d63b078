package bar

// The messages for guiding the reviewer to a comment. src/messages.ts is generated from these types, comments included.

import (
	"encoding/json"

	"gloss/sessions"
)

// ShowPlaceRequest names a comment, or one of its further elements.
type ShowPlaceRequest struct {
	Comment string `json:"comment"`
	// Option is the label of one of the comment's options, to see its element at that option's address.
	Option string `json:"option,omitempty"`
	// Direct goes to the comment's own page, even from a page that one of its steps was taken on.
	Direct bool `json:"direct,omitempty"`
	// DiscardInput says that the reviewer has agreed to leave a page with unsaved input.
	DiscardInput bool `json:"discardInput,omitempty"`
}

// Guide is what the bar shows while the reviewer goes to a comment. It lasts until "stopGuide" or the next "showPlace".
type Guide struct {
	Comment string     `json:"comment"`
	Option  string     `json:"option,omitempty"`
	Stage   GuideStage `json:"stage"`
	Prompt  *Prompt    `json:"prompt,omitempty"`
	// Reason is a sentence that says why it is lost.
	Reason string `json:"reason,omitempty"`
	// OtherPage says that it is lost on another page than the comment's, which can be opened directly.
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
	// Step has the selector and the name that its control has now. A secret one has no value.
	Step sessions.Step `json:"step"`
	// Index is its place among the request's steps.
	Index  int  `json:"index"`
	Secret bool `json:"secret,omitempty"`
	// Hover says to point at the control. The step's action and index then mean nothing.
	Hover bool `json:"hover,omitempty"`
	// Control has the keys of a pin that find the control. A key that is pressed with nothing in focus has none.
	Control json.RawMessage `json:"control,omitempty"`
}

// FindWayRequest describes a comment's place. A general comment has no pin.
type FindWayRequest struct {
	Page  string            `json:"page"`
	Pin   *sessions.NotePin `json:"pin,omitempty"`
	Pose  json.RawMessage   `json:"pose,omitempty"`
	Steps []GuideStep       `json:"steps,omitempty"`
	// Taken counts the steps that the reviewer has got past.
	Taken int `json:"taken"`
	// Search allows scrolling to the stored positions, to find what is rendered only there.
	Search bool `json:"search,omitempty"`
}

// GuideStep is a step, and the address that the tab had before it.
type GuideStep struct {
	StepRequest
	Page string `json:"page"`
}

// Way is where a tab is on the way to a comment.
type Way struct {
	// OffTheWay says that this is the route of neither the comment nor any of its steps. The query does not count.
	OffTheWay bool `json:"offTheWay,omitempty"`
	// OtherPage says that this is not the comment's own page.
	OtherPage bool `json:"otherPage,omitempty"`
	// Arrived says that the element is in sight or, for a general comment, that this is its page.
	Arrived bool    `json:"arrived,omitempty"`
	Prompt  *Prompt `json:"prompt,omitempty"`
}

// CheckPageRequest asks about a tab's page before it is left.
type CheckPageRequest struct {
	// Pages are addresses: the comment's, and then those of its steps.
	Pages []string `json:"pages"`
	// Edits are the reviewer's latest steps on this page.
	Edits []StepRequest `json:"edits,omitempty"`
}

// PageCheck answers a CheckPageRequest.
type PageCheck struct {
	// Match is the index of the first address that names the tab's page, or -1.
	Match int `json:"match"`
	// Unsaved says that a field that the reviewer edited still holds input.
	Unsaved bool `json:"unsaved"`
}
