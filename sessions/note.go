package sessions

import (
	"encoding/json"
	"slices"
	"strings"
)

// Note is what the reviewer is writing in one of the bar's boxes. Saving it makes it a comment.
type Note struct {
	// Key is random, and the same for as long as the text is being written, so that saving twice adds one comment.
	Key  string   `json:"key"`
	Body string   `json:"body"`
	Pin  *NotePin `json:"pin,omitempty"`
	// Also are the note's further elements, nine at most.
	Also []NotePin `json:"also,omitempty"`
	// View is how the page was shown when the note was begun. The comment gets the view of its picture, if it has one.
	View *View `json:"view,omitempty"`
	// Images are file names that the "attach" request returned.
	Images []string `json:"images,omitempty"`
	// Shown is left out while the tools have not been used.
	Shown *Shown `json:"shown,omitempty"`
	// WantedPicture is a file name that "captureWanted" returned. It is set only when the note is saved.
	WantedPicture string `json:"wantedPicture,omitempty"`
	// Reopens is the id of the sent comment that was not fixed.
	Reopens string `json:"reopens,omitempty"`
	// ReplyTo is the id of the sent comment that this answers. The note needs no pin, since it inherits that comment's
	// pin.
	ReplyTo string `json:"replyTo,omitempty"`
	// Edits is the id of the comment that the note began as. While that comment is unsent, the note replaces its body,
	// its images and what it shows. Once it has been sent or deleted, the note becomes a new comment, so it holds the other fields too.
	Edits string `json:"edits,omitempty"`
}

// IsBlank reports whether the note has no words and no pictures, and shows nothing.
func (n Note) IsBlank() bool { return n.words() == "" }

// words returns the body of the note's comment. A note with only pictures gets a placeholder, because some clients drop
// a comment with an empty body.
func (n Note) words() string {
	body := strings.Join(withoutBlanks(strings.TrimSpace(n.Body), n.Shown.sentences()), "\n\n")
	if body == "" && len(n.Images) > 0 {
		return pictureOnly
	}
	return body
}

// PickKeys returns the pick key of each of the note's elements, starting with its pin. A general note has only its own
// key.
func (n Note) PickKeys() []string {
	keys := []string{n.Key}
	if n.Pin != nil && n.Pin.Pick != "" {
		keys[0] = n.Pin.Pick
	}
	for _, pin := range n.Also {
		keys = append(keys, pin.Pick)
	}
	return keys
}

// IsEdit reports whether saving the note would change an unsent comment, and not add one.
func (r *Review) IsEdit(n Note) bool {
	original := r.find(n.Edits)
	return original != nil && !original.Sent()
}

// HasOriginal reports whether the note edits a comment that still exists. The note then inherits its pictures and
// steps.
func (r *Review) HasOriginal(n Note) bool { return r.find(n.Edits) != nil }

// FromNote returns the comment that the note would become if it were added now on page, without an id. For an edit, it
// returns the edited comment.
func (r *Review) FromNote(n Note, page string, now int64) Comment {
	c := Comment{Key: n.Key, Page: page, CreatedAt: now, Pin: n.Pin.pin(), Reopens: n.Reopens, ReplyTo: n.ReplyTo, View: n.View}
	for _, pin := range n.Also {
		c.Also = append(c.Also, Extra{Pin: *pin.pin()})
	}
	switch original, reopened := r.find(n.Edits), r.find(n.Reopens); {
	case r.IsEdit(n):
		c = *original
	case original != nil:
		c = original.unsent().Following(*original)
		c.ID, c.Key, c.CreatedAt = "", n.Key, now
	case r.find(n.ReplyTo) != nil:
		c = c.Following(*r.find(n.ReplyTo))
	case n.Pin != nil && strings.HasPrefix(n.Pin.URL, "http"): // The browser's error page has an address of its own.
		c.Page = n.Pin.URL // The tab may have navigated since the element was picked.
	case reopened != nil:
		c.Page, c.AddressDigest = reopened.Location(), reopened.AddressDigest
	}
	if reopened := r.find(n.Reopens); reopened != nil && reopened.View != nil {
		c.View = reopened.View
	}
	c.WantedPicture = n.wantedPicture(c)
	c.Body, c.Images, c.Shown = n.words(), n.Images, n.Shown
	return c
}

// Draft is what a tab gets back after a reload, a navigation or a crash.
type Draft struct {
	// Notes are what is in its boxes now.
	Notes []Note `json:"notes"`
	// Aside holds the notes whose boxes have been closed. Submit does not send them.
	Aside []Note `json:"aside,omitempty"`
	// UI is the bar's current tool and open panels. Go stores it without parsing it.
	UI json.RawMessage `json:"ui,omitempty"`
}

// All returns the draft's notes, open or set aside, that are not blank.
func (d Draft) All() []Note {
	return slices.DeleteFunc(slices.Concat(d.Notes, d.Aside), Note.IsBlank)
}

// Written returns the draft's notes that would become new comments.
func (r *Review) Written(d Draft) []Note { return slices.DeleteFunc(r.Unsaved(d).All(), r.IsEdit) }

// Unsaved returns the draft without the notes that have already been added as comments. A page can unload before it
// learns that a save succeeded.
func (r *Review) Unsaved(d Draft) Draft {
	d.Notes, d.Aside = r.unsaved(d.Notes), r.unsaved(d.Aside)
	return d
}

func (r *Review) unsaved(notes []Note) []Note {
	left := []Note{}
	for _, note := range notes {
		if original := r.find(note.Edits); original != nil && original.Sent() && note.saysSameAs(*original) {
			continue
		}
		i := slices.IndexFunc(r.Comments, func(c Comment) bool { return c.Key != "" && c.Key == note.Key })
		if i >= 0 {
			if note = note.addedSince(r.Comments[i]); note.IsBlank() {
				continue
			}
		}
		left = append(left, note)
	}
	return left
}

func (n Note) saysSameAs(c Comment) bool {
	return n.words() == c.Body && slices.Equal(n.Images, c.Images) && n.Shown.equal(c.Shown)
}

// addedSince returns what the reviewer has added to the note since it was saved as comment c.
func (n Note) addedSince(c Comment) Note {
	n.Key += "+"
	n.Body = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(n.Body), c.Typed()))
	if n.Shown.equal(c.Shown) {
		n.Shown = nil
	}
	n.Images = slices.DeleteFunc(slices.Clone(n.Images), func(name string) bool { return slices.Contains(c.Images, name) })
	return n
}
