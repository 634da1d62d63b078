package sessions

import (
	"encoding/json"
	"slices"
	"strings"
)

// Note is text in one of the bar's boxes, on its way to being a comment.
type Note struct {
	Key     string   `json:"key"`
	Body    string   `json:"body"`
	Pin     *Pin     `json:"pin,omitempty"`
	Images  []string `json:"images,omitempty"`
	Reopens string   `json:"reopens,omitempty"`
	Edits   string   `json:"edits,omitempty"` // the unsent comment that it replaces
}

// Comment is what the note would be if added now on page. It has no id yet.
func (n Note) Comment(page string, now int64) Comment {
	if n.Pin != nil && n.Pin.URL != "" {
		page = n.Pin.URL // The note may have outlived a navigation.
	}
	return Comment{
		Key: n.Key, Body: strings.TrimSpace(n.Body), Page: page, CreatedAt: now,
		Pin: n.Pin, Images: n.Images, Reopens: n.Reopens,
	}
}

// Draft is what a tab gets back after a reload.
type Draft struct {
	Notes []Note          `json:"notes"`
	Aside []Note          `json:"aside,omitempty"` // text whose box has been closed
	UI    json.RawMessage `json:"ui,omitempty"`    // the bar's own
}

// Written is the draft's notes that would be new comments.
func (d Draft) Written() []Note {
	var written []Note
	for _, note := range slices.Concat(d.Notes, d.Aside) {
		if note.Edits == "" && strings.TrimSpace(note.Body) != "" {
			written = append(written, note)
		}
	}
	return written
}

// Unsaved is the draft without what has been added since it was made: a page can go before it hears of that.
func (r *Review) Unsaved(d Draft) Draft {
	d.Notes, d.Aside = r.unsaved(d.Notes), r.unsaved(d.Aside)
	return d
}

func (r *Review) unsaved(notes []Note) []Note {
	left := []Note{}
	for _, note := range notes {
		i := slices.IndexFunc(r.Comments, func(c Comment) bool { return c.Key != "" && c.Key == note.Key })
		if i >= 0 {
			if note = note.beyond(r.Comments[i]); note.Body == "" && len(note.Images) == 0 {
				continue
			}
		}
		left = append(left, note)
	}
	return left
}

// beyond is what has been put into the note since it was added as c.
func (n Note) beyond(c Comment) Note {
	n.Key += "+"
	n.Body = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(n.Body), c.Body))
	n.Images = slices.DeleteFunc(slices.Clone(n.Images), func(name string) bool { return slices.Contains(c.Images, name) })
	return n
}
