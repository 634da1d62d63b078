package review

// Turning the bar's notes into comments. This is where the page's addresses and text lose their secrets.

import (
	"time"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
)

// FromNote is [sessions.Review.FromNote], with credentials masked in all that comes from the page.
func FromNote(review *sessions.Review, note sessions.Note, page string) sessions.Comment {
	c := review.FromNote(note, page, time.Now().UnixMilli())
	if masked := redact.URL(c.Page); masked != c.Page {
		c.Page, c.Address = masked, c.Page
	}
	if c.Pin != nil {
		pin := *c.Pin
		pin.URL, pin.Text, pin.Quote = redact.URL(pin.URL), redact.Secrets(pin.Text), redact.Secrets(pin.Quote)
		c.Pin = &pin
	}
	return c
}

// FromDraft is the half-typed text of a tab that has gone, edits included, as comments to offer.
func FromDraft(review *sessions.Review, draft home.TabDraft) (comments []sessions.Comment) {
	for _, note := range review.Unsaved(draft.Draft).All() {
		c := FromNote(review, note, draft.Page)
		captured, ok := draft.Captures[note.Key]
		if !ok {
			captured.Missing = []sessions.Part{sessions.PicturePart, sessions.SourcePart}
		}
		if note.Edits == "" && c.Pin != nil {
			c = c.With(captured)
		}
		comments = append(comments, c)
	}
	return comments
}
