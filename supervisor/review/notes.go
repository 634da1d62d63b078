package review

// Turning the bar's notes into comments. This is where the page's addresses and text lose their secrets.

import (
	"slices"
	"time"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
)

// NewComment is [sessions.Review.FromNote], with credentials masked in all that comes from the page.
func NewComment(review *sessions.Review, note sessions.Note, page string) sessions.Comment {
	c := review.FromNote(note, page, time.Now().UnixMilli())
	if public := redact.URL(c.Page); public != c.Page {
		c.Page, c.Address = public, c.Page
	}
	if c.Pin != nil {
		c.Pin = new(masked(*c.Pin))
	}
	c.Also = slices.Clone(c.Also)
	for i := range c.Also {
		c.Also[i].Pin = masked(c.Also[i].Pin)
	}
	return c
}

func masked(pin sessions.Pin) sessions.Pin {
	pin.URL, pin.Text, pin.Quote = redact.URL(pin.URL), redact.Secrets(pin.Text), redact.Secrets(pin.Quote)
	pin.Selector, pin.Within = redact.Secrets(pin.Selector), slices.Clone(pin.Within)
	for i, selector := range pin.Within {
		pin.Within[i] = redact.Secrets(selector)
	}
	return pin
}

// FromDraft is the half-typed text of a tab that has gone, edits included, as comments to offer.
func FromDraft(review *sessions.Review, draft home.TabDraft) (comments []sessions.Comment) {
	for _, note := range review.Unsaved(draft.Draft).All() {
		c := NewComment(review, note, draft.Page)
		if keys := note.PickKeys(); !review.HasOriginal(note) && note.ReplyTo == "" && c.Pin != nil {
			c = c.WithAll(keys, draft.Captures)
		}
		comments = append(comments, c)
	}
	return comments
}
