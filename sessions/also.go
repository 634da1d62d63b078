package sessions

// A comment can point at several elements. The first is its pin, and each of the others is an Extra.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxTargets is how many elements a comment can point at.
const MaxTargets = 10

// Extra is an element of a comment other than its first.
type Extra struct {
	Pin Pin `json:"pin"`
	// Place names the file that records how to get back to the element.
	Place string `json:"place,omitempty"`
	// Pick is the key of the element's pick. A capture that finishes late uses it to find the element.
	Pick    string `json:"pick,omitempty"`
	Missing []Part `json:"missing,omitempty"`
	Progress
}

// Targets splits the comment into one-element comments: a copy for each element, with that element as its only pin. The
// first copy keeps the comment's id, and the others have ids such as "c3+1". A general comment gives one copy.
func (c Comment) Targets() []Comment {
	extras := c.Also
	c.Also = nil
	targets := []Comment{c}
	for i, extra := range extras {
		target := c
		target.ID, target.Pin, target.Place, target.Progress = fmt.Sprint(c.ID, "+", i+1), &extra.Pin, extra.Place, extra.Progress
		target.Missing, target.Shown = extra.Missing, nil
		targets = append(targets, target)
	}
	return targets
}

// Target returns the one-element comment with this id. See [Comment.Targets].
func (r *Review) Target(id string) (Comment, bool) {
	if c, index := r.findTarget(id); c != nil {
		return c.Targets()[index], true
	}
	return Comment{}, false
}

// progress returns a modifiable Progress for the element with this id, or nil if there is none.
func (r *Review) progress(id string) *Progress {
	switch c, index := r.findTarget(id); {
	case c == nil:
		return nil
	case index == 0:
		return &c.Progress
	default:
		c.Also = slices.Clone(c.Also) // Earlier snapshots of the review share this slice.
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

// withExtras returns the comment with change applied to each of its extras.
func (c Comment) withExtras(change func(*Extra)) Comment {
	c.Also = slices.Clone(c.Also)
	for i := range c.Also {
		change(&c.Also[i])
	}
	return c
}

// withProgress returns the comment with change applied to the Progress of each of its elements.
func (c Comment) withProgress(change func(*Progress)) Comment {
	change(&c.Progress)
	return c.withExtras(func(extra *Extra) { change(&extra.Progress) })
}

// OutlineKey is the key, among a draft's captures, of the picture that has all of a note's elements outlined. It
// changes whenever the elements change or are captured again.
func OutlineKey(keys []string, captures map[string]Capture) string {
	parts := []string{"outlined"}
	for _, key := range keys {
		parts = append(parts, key, captures[key].Viewport)
	}
	return strings.Join(parts, " ")
}

// WithAll returns the comment with the captures of all its elements attached. keys are its note's [Note.PickKeys].
func (c Comment) WithAll(keys []string, captures map[string]Capture) Comment {
	captureOf := func(key string) Capture {
		if captured, ok := captures[key]; ok {
			return captured
		}
		return Capture{Missing: []Part{PicturePart, SourcePart}}
	}
	first := captureOf(keys[0])
	c = c.With(first)
	for i, key := range keys[1:] {
		c = c.withExtra(i, key, captureOf(key))
	}
	// An element whose picture was cropped from another's screenshot has no viewport picture, and may now be the first.
	c.Screenshot = cmp.Or(captures[OutlineKey(keys, captures)].Viewport, c.Screenshot, first.Framed.file())
	return c
}

// withExtra returns the comment with a capture and its pick key attached to the extra at this index.
func (c Comment) withExtra(index int, key string, capture Capture) Comment {
	c.Also = slices.Clone(c.Also)
	extra := &c.Also[index]
	captured := Comment{Pin: &extra.Pin}.With(capture)
	extra.Pin, extra.Place, extra.Missing, extra.Pick = *captured.Pin, captured.Place, captured.Missing, key
	return c
}

// completed returns the extra with its missing parts filled in from capture, where capture has them.
func (e Extra) completed(capture Capture) Extra {
	c := Comment{Pin: &e.Pin, Place: e.Place, Missing: e.Missing}.completed(capture)
	e.Pin, e.Place, e.Missing = *c.Pin, c.Place, c.Missing
	return e
}

// MissingParts lists the parts that could not be captured for at least one of the comment's elements.
func (c Comment) MissingParts() []Part {
	parts := slices.Clone(c.Missing)
	for _, extra := range c.Also {
		parts = append(parts, extra.Missing...)
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// Awaiting returns the id of the element whose missing parts the pick with this key may supply. It returns "" if there
// is none, or if the comment has been sent.
func (c Comment) Awaiting(key string) string {
	for i, target := range c.Targets() {
		pickedAs := c.Key
		if i > 0 {
			pickedAs = c.Also[i-1].Pick
		}
		if (key == pickedAs || key == target.ID) && len(target.Missing) > 0 && !c.Sent() {
			return target.ID
		}
	}
	return ""
}
