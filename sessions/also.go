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

// Extra is one of a comment's further elements.
type Extra struct {
	Pin Pin `json:"pin"`
	// Place is the file that holds the way back to it.
	Place string `json:"place,omitempty"`
	// Pick is the key that it was picked under, by which a late capture finds it.
	Pick    string `json:"pick,omitempty"`
	Missing []Part `json:"missing,omitempty"`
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
		target.Missing, target.Shown = extra.Missing, nil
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

// withProgress is the comment with change applied to its own progress, and that of each further element.
func (c Comment) withProgress(change func(*Progress)) Comment {
	change(&c.Progress)
	return c.withExtras(func(extra *Extra) { change(&extra.Progress) })
}

// OutlineKey is the key, among a draft's captures, of the picture that has all of a note's elements outlined.
// It changes whenever they do, or are captured again.
func OutlineKey(keys []string, captures map[string]Capture) string {
	parts := []string{"outlined"}
	for _, key := range keys {
		parts = append(parts, key, captures[key].Viewport)
	}
	return strings.Join(parts, " ")
}

// WithAll is the comment with what was captured for each of its elements. keys are its note's [Note.PickKeys].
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
	// An element that was cut from another's picture has no viewport of its own, and may have become the first.
	c.Screenshot = cmp.Or(captures[OutlineKey(keys, captures)].Viewport, c.Screenshot, first.Framed.file())
	return c
}

// withExtra is the comment with what was captured for the extra at this index, under this key.
func (c Comment) withExtra(index int, key string, capture Capture) Comment {
	c.Also = slices.Clone(c.Also)
	extra := &c.Also[index]
	captured := Comment{Pin: &extra.Pin}.With(capture)
	extra.Pin, extra.Place, extra.Missing, extra.Pick = *captured.Pin, captured.Place, captured.Missing, key
	return c
}

// completed is the extra with those of its missing parts that the capture has.
func (e Extra) completed(capture Capture) Extra {
	c := Comment{Pin: &e.Pin, Place: e.Place, Missing: e.Missing}.completed(capture)
	e.Pin, e.Place, e.Missing = *c.Pin, c.Place, c.Missing
	return e
}

// MissingParts are what could not be captured of any of the comment's elements.
func (c Comment) MissingParts() []Part {
	parts := slices.Clone(c.Missing)
	for _, extra := range c.Also {
		parts = append(parts, extra.Missing...)
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// Awaiting is the id of the unsent target that lacks something which the pick with this key may find, or "".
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
