package sessions

// Change is one difference in an element that a person would notice.
type Change struct {
	// Property is "text", "width", "height" or a CSS property.
	Property string `json:"property"`
	From     string `json:"from"`
	To       string `json:"to"`
}

// Framed is a picture of an element, outlined, with enough around it to be understood.
type Framed struct {
	Picture string `json:"picture"`
	// Width and Height are the picture's, in CSS pixels, so that two can be shown at one scale.
	Width  int `json:"width"`
	Height int `json:"height"`
}

// SideEffect is an element outside the pins whose styles have changed since a comment was written.
type SideEffect struct {
	Selector string   `json:"selector"`
	Text     string   `json:"text"`
	Changes  []Change `json:"changes,omitempty"`
	Before   *Framed  `json:"before,omitempty"`
	After    *Framed  `json:"after,omitempty"`
}
