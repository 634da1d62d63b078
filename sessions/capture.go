package sessions

import (
	"cmp"
	"slices"
)

// Part is something that Gloss captures for a comment.
type Part string

// The parts that a comment can be missing.
const (
	PicturePart Part = "picture"
	SourcePart  Part = "source"
)

// Capture holds the pictures and details that Gloss adds to the reviewer's text. Each picture is a file name in the review's folder.
type Capture struct {
	Viewport  string  `json:"viewport,omitempty"`
	Element   string  `json:"element,omitempty"`
	Unhovered string  `json:"unhovered,omitempty"`
	Scale     float64 `json:"scale,omitempty"`
	Framed    *Framed `json:"framed,omitempty"`
	Place     string  `json:"place,omitempty"`
	View      *View   `json:"view,omitempty"`
	// Others holds the boxes of the note's other elements within Viewport, in CSS pixels, by pick key.
	Others map[string]Box `json:"others,omitempty"`
	Details
	Declarations map[string]Declaration `json:"declarations,omitempty"`
	Missing      []Part                 `json:"missing,omitempty"`
}

// Files names the capture's files.
func (c Capture) Files() []string {
	return withoutBlanks(c.Viewport, c.Element, c.Unhovered, c.Framed.file(), c.Place)
}

// Shows reports whether the capture has the pictures that an earlier comment needs, at that comment's width and colour
// scheme.
func (c Capture) Shows(earlier Comment) bool {
	if c.Viewport == "" || earlier.Pin != nil && c.Element == "" {
		return false
	}
	return c.View == nil || earlier.View == nil || c.View.Width == earlier.View.Width && c.View.ColorScheme == earlier.View.ColorScheme
}

// With returns the comment with a capture attached. Its view becomes the view in which the picture was taken.
func (c Comment) With(capture Capture) Comment {
	c.Missing = []Part{PicturePart, SourcePart}
	c = c.completed(capture)
	c.Screenshot, c.Missing = cmp.Or(c.Screenshot, capture.Viewport), capture.Missing
	c.Place, c.View = capture.Place, cmp.Or(capture.View, c.View)
	if c.Pin != nil {
		c.Pin.Details, c.Pin.Declarations = capture.Details, capture.Declarations
	}
	return c
}

// Following returns the comment with the page and elements of an earlier comment, whose After becomes the new Before.
// It is used for a reply, and for a "Not fixed" that is written on another page or at another width.
func (c Comment) Following(earlier Comment) Comment {
	c.Page, c.Address, c.View, c.Place, c.Missing = earlier.Page, earlier.Address, earlier.View, earlier.Place, nil
	c.AddressDigest, c.Screenshot, c.Pin = earlier.AddressDigest, earlier.Screenshot, nil
	if earlier.Pin != nil {
		c.Pin = new(earlier.Pin.updated(earlier.After))
	}
	if after := earlier.After; after != nil && after.Found {
		c.Screenshot = cmp.Or(after.Screen, after.Framed.file(), c.Screenshot)
		if earlier.Pin == nil {
			c.Screenshot = after.Screenshot
		}
	}
	return c.WithExtrasOf(earlier)
}

// WithExtrasOf returns the comment with an earlier comment's extras, updated from their Afters.
func (c Comment) WithExtrasOf(earlier Comment) Comment {
	c.Also = earlier.Also
	return c.withExtras(func(extra *Extra) { *extra = Extra{Pin: extra.Pin.updated(extra.After), Place: extra.Place} })
}

func (p Pin) updated(after *After) Pin {
	p.Declarations = nil // The agent may have edited the rules since.
	if after != nil && after.Found {
		p.Screenshot, p.Unhovered, p.Framed, p.Appearance = after.Screenshot, "", after.Framed, after.Appearance
	}
	return p
}

// completed returns the comment with its missing parts filled in from capture, where capture has them.
func (c Comment) completed(capture Capture) Comment {
	if c.Pin == nil {
		return c
	}
	wanted := c.Missing
	c.Pin, c.Missing = new(*c.Pin), nil
	for _, part := range wanted {
		switch {
		case slices.Contains(capture.Missing, part):
			c.Missing = append(c.Missing, part)
		case part == PicturePart:
			c.Screenshot, c.Pin.Screenshot, c.Pin.Unhovered, c.Pin.Scale = capture.Viewport, capture.Element, capture.Unhovered, capture.Scale
			c.Pin.Framed, c.Place = capture.Framed, cmp.Or(c.Place, capture.Place)
		case part == SourcePart:
			c.Pin.Details, c.Pin.Declarations = capture.Details, capture.Declarations
		}
	}
	return c
}

func withoutBlanks(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
