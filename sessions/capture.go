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

// Capture is what Gloss adds to the reviewer's words. Pictures are named by their file in the review's folder.
type Capture struct {
	Viewport  string  `json:"viewport,omitempty"`
	Element   string  `json:"element,omitempty"`
	Unhovered string  `json:"unhovered,omitempty"`
	Scale     float64 `json:"scale,omitempty"`
	Details
	Missing []Part `json:"missing,omitempty"`
}

// Pictures names the capture's files.
func (c Capture) Pictures() []string { return withoutBlanks(c.Viewport, c.Element, c.Unhovered) }

// With is the comment with what was captured for it.
func (c Comment) With(capture Capture) Comment {
	c.Missing = []Part{PicturePart, SourcePart}
	c = c.completed(capture)
	c.Screenshot, c.Missing = cmp.Or(c.Screenshot, capture.Viewport), capture.Missing
	if c.Pin != nil {
		c.Pin.Details = capture.Details
	}
	return c
}

// completed is the comment with those of its missing parts that capture has.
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
		case part == SourcePart:
			c.Pin.Details = capture.Details
		}
	}
	return c
}

func withoutBlanks(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
