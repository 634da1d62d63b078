package sessions

// A comment can point at several elements. The first is its pin, and each of the others is an Extra.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxTargets is how many elements a comment can point at.
const MaxTargets = 10

// Extra is one of a comment's further elements.
type Extra struct {
	Pin Pin `json:"pin"`
	// Place is the file that holds the way back to it.
	Place string `json:"place,omitempty"`
	Progress
}

// Targets is the comment once for each of its elements, as if that were its only one.
// The first has its id, and the others ids such as "c3+1".
func (c Comment) Targets() []Comment {
	extras := c.Also
	c.Also = nil
	targets := []Comment{c}
	for i, extra := range extras {
		target := c
		target.ID, target.Pin, target.Place, target.Progress = fmt.Sprint(c.ID, "+", i+1), &extra.Pin, extra.Place, extra.Progress
		targets = append(targets, target)
	}
	return targets
}

// Target finds one of the [Comment.Targets] by its id.
func (r *Review) Target(id string) (Comment, bool) {
	if c, index := r.findTarget(id); c != nil {
		return c.Targets()[index], true
	}
	return Comment{}, false
}

// progress is that of one of the [Comment.Targets], ready to be changed, or nil.
func (r *Review) progress(id string) *Progress {
	switch c, index := r.findTarget(id); {
	case c == nil:
		return nil
	case index == 0:
		return &c.Progress
	default:
		c.Also = slices.Clone(c.Also) // Earlier states of the review share it.
		return &c.Also[index-1].Progress
	}
}

func (r *Review) findTarget(id string) (c *Comment, index int) {
	id, suffix, _ := strings.Cut(id, "+")
	index, _ = strconv.Atoi(suffix) // No suffix is 0.
	if c = r.find(id); c == nil || index < 0 || index > len(c.Also) {
		return nil, 0
	}
	return c, index
}

// withExtras is the comment with change applied to each of its extras.
func (c Comment) withExtras(change func(*Extra)) Comment {
	c.Also = slices.Clone(c.Also)
	for i := range c.Also {
		change(&c.Also[i])
	}
	return c
}

// withProgress is the comment with change applied to the progress of each of its elements.
func (c Comment) withProgress(change func(*Progress)) Comment {
	if c.Pin != nil {
		change(&c.Progress)
	}
	return c.withExtras(func(extra *Extra) { change(&extra.Progress) })
}

// WithExtra is the comment with what was captured for the extra at this index.
func (c Comment) WithExtra(index int, capture Capture) Comment {
	c.Also = slices.Clone(c.Also)
	captured := Comment{Pin: &c.Also[index].Pin}.With(capture)
	c.Also[index].Pin, c.Also[index].Place = *captured.Pin, captured.Place
	return c
}
