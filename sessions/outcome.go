package sessions

// Whether an element now has the text and the styles that its comment asked for.

// Goal is what a comment asks of its first element, in a form that a script can check.
type Goal struct {
	// Text replaces Quote or, if there is no quote, all of the element's text.
	Text        *string      `json:"text,omitempty"`
	Quote       string       `json:"quote,omitempty"`
	Adjustments []Adjustment `json:"adjustments,omitempty"`
}

// Outcome says whether an element is as its comment wanted.
type Outcome struct {
	// Met is left out if the comment has no suggestion and no adjustments, or if Gloss cannot tell.
	Met   *bool   `json:"met,omitempty"`
	Unmet []Unmet `json:"unmet,omitempty"`
}

// Unmet is a value that the reviewer asked for, and the one that the element has instead.
type Unmet struct {
	// Property is "text" or a CSS property.
	Property string `json:"property"`
	Wanted   string `json:"wanted"`
	Got      string `json:"got"`
}

// Goal is nil if the comment has no suggestion and no adjustments.
func (c Comment) Goal() *Goal {
	if c.Pin == nil || c.Shown == nil || c.Shown.Suggestion == nil && len(c.Shown.Adjustments) == 0 {
		return nil
	}
	return &Goal{Text: c.Shown.Suggestion, Quote: c.Pin.Quote, Adjustments: c.Shown.Adjustments}
}

// PinForScript returns the comment's pin with its Goal set, or nil if there is no pin.
func (c Comment) PinForScript() *NotePin {
	pin := c.Pin.ForBar()
	if pin != nil {
		pin.Goal = c.Goal()
	}
	return pin
}
