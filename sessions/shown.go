package sessions

import (
	"reflect"
	"strings"
)

// Shown is what the reviewer showed or chose with the comment box's tools, beside the words that they typed.
// It holds only what the bar sent. What Gloss adds to it, such as pictures and source lines, is kept in the comment.
type Shown struct {
	// Suggestion is the text that the element, or the pin's quote, should have. An empty one removes the text.
	Suggestion *string `json:"suggestion,omitempty"`
	// Adjustments are the styles that the element should have.
	Adjustments []Adjustment `json:"adjustments,omitempty"`

	// Drawing is drawn over the comment's picture.
	Drawing *Drawing `json:"drawing,omitempty"`

	// Choice is the label of the agent's option that the reviewer picked.
	Choice string `json:"choice,omitempty"`
}

func (s *Shown) equal(other *Shown) bool { return reflect.DeepEqual(s, other) }

// sentences describes the tools' results in plain text, for a client that reads only a comment's body.
func (s *Shown) sentences() string {
	if s == nil {
		return ""
	}
	return strings.Join(withoutBlanks(
		describeChoice(s.Choice), describeSuggestion(s.Suggestion), describeAdjustments(s.Adjustments), s.Drawing.describe(),
	), "\n")
}

// Typed is the comment's body without the sentences that describe what was shown.
func (c Comment) Typed() string {
	return strings.TrimSpace(strings.TrimSuffix(c.Body, c.Shown.sentences()))
}
