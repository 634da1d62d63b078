package sessions

import "encoding/json"

// Limits on what a pin takes from the page.
const (
	maxPinText     = 80
	maxQuote       = 2000
	maxAnchorBytes = 16 << 10
)

// NotePin is the part of a [Pin] that the bar knows. Boxes are in CSS pixels from the top document's top left.
type NotePin struct {
	URL      string `json:"url"`
	Selector string `json:"selector"`
	// Within are selectors of the frames and shadow hosts around the element, outermost first.
	Within   []string `json:"within,omitempty"`
	Tag      string   `json:"tag"`
	Text     string   `json:"text"`
	Box      Box      `json:"box"`
	Viewport Size     `json:"viewport"`
	Quote    string   `json:"quote,omitempty"`
	Region   *Box     `json:"region,omitempty"`
	// Pick is the key that was passed to "capturePick" for this element, if it differs from the note's key.
	Pick string `json:"pick,omitempty"`
	// Component names the framework's component around the element, for the reviewer.
	Component string `json:"component,omitempty"`
	// Secret says that the element is a field for a password or the like.
	Secret bool `json:"secret,omitempty"`
	// Anchor is the data for finding the element again. Go stores it without parsing it, and never shows it to the
	// agent.
	Anchor json.RawMessage `json:"anchor,omitempty"`
	// Appearance is the element's text, size, styles and spacing, for telling what has changed. Go treats it like
	// Anchor.
	Appearance json.RawMessage `json:"appearance,omitempty"`
	// Goal is set only in pins that go to a script, for it to check.
	Goal *Goal `json:"goal,omitempty"`
}

// UnmarshalJSON applies the size limits to a pin from the page.
func (p *NotePin) UnmarshalJSON(data []byte) error {
	type plain NotePin
	if err := json.Unmarshal(data, (*plain)(p)); err != nil {
		return err
	}
	p.Text, p.Quote, p.Box = cut(p.Text, maxPinText), cut(p.Quote, maxQuote), p.Box.Rounded()
	p.Component = cut(p.Component, maxPinText)
	if p.Region != nil {
		p.Region = new(p.Region.Rounded())
	}
	if len(p.Anchor) > maxAnchorBytes {
		p.Anchor = nil
	}
	if len(p.Appearance) > maxAnchorBytes {
		p.Appearance = nil
	}
	return nil
}

// ForBar is the pin without its pictures and details. It is nil for no pin.
func (p *Pin) ForBar() *NotePin {
	if p == nil {
		return nil
	}
	return &NotePin{
		URL: p.URL, Selector: p.Selector, Within: p.Within, Tag: p.Tag, Text: p.Text,
		Box: p.Box, Viewport: p.Viewport, Quote: p.Quote, Region: p.Region, Anchor: p.Anchor, Appearance: p.Appearance,
		Component: p.componentName(), Secret: p.Secret,
	}
}

// componentName returns the name that the reviewer saw when picking the element, or else the name that inspection
// found.
func (p *Pin) componentName() string {
	if p.Component == "" && p.Source != nil && len(p.Source.Components) > 0 {
		return p.Source.Components[0]
	}
	return p.Component
}

func (p *NotePin) pin() *Pin {
	if p == nil {
		return nil
	}
	return &Pin{Component: p.Component, Secret: p.Secret, Anchor: p.Anchor, Appearance: p.Appearance, Target: Target{
		URL: p.URL, Selector: p.Selector, Within: p.Within, Tag: p.Tag, Text: p.Text,
		Box: p.Box, Viewport: p.Viewport, Quote: p.Quote, Region: p.Region,
	}}
}

func cut(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit])
	}
	return text
}
