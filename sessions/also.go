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
	// Pick is the key that it was picked under, if its capture was not all there when the comment was added.
	Pick string `json:"pick,omitempty"`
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
	first := captures[keys[0]]
	c = c.With(first)
	for i, key := range keys[1:] {
		c = c.withExtra(i, key, captures[key])
	}
	// An element that was cut from another's picture has no viewport of its own, and may have become the first.
	c.Screenshot = cmp.Or(captures[OutlineKey(keys, captures)].Viewport, c.Screenshot, first.Framed.file())
	return c
}

// withExtra is the comment with what was captured for the extra at this index, under this key.
func (c Comment) withExtra(index int, key string, capture Capture) Comment {
	c.Also = slices.Clone(c.Also)
	captured := Comment{Pin: &c.Also[index].Pin}.With(capture)
	c.Also[index].Pin, c.Also[index].Place = *captured.Pin, captured.Place
	if c.Also[index].Pick = ""; len(capture.Missing) > 0 {
		c.Also[index].Pick = key
	}
	return c
}

// AwaitsPick reports whether one of the comment's extras lacks something that the pick with this key may yet find.
func (c Comment) AwaitsPick(key string) bool {
	return !c.Sent() && slices.ContainsFunc(c.Also, func(extra Extra) bool { return extra.Pick == key })
}

// CompleteExtra gives the extra that awaits a pick what has been found for it since.
func (r *Review) CompleteExtra(key string, capture Capture) {
	for i, c := range r.Comments {
		if !c.AwaitsPick(key) {
			continue
		}
		r.Comments[i] = c.withExtras(func(extra *Extra) {
			if extra.Pick == key {
				completed := Comment{Pin: &extra.Pin, Place: extra.Place, Missing: []Part{SourcePart}}
				if extra.Pin.Screenshot == "" {
					completed.Missing = append(completed.Missing, PicturePart)
				}
				completed = completed.completed(capture)
				extra.Pin, extra.Place, extra.Pick = *completed.Pin, completed.Place, ""
			}
		})
	}
}
