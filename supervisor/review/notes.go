package review

// Turning the bar's notes into comments.

import (
	"cmp"
	"time"

	"gloss/sessions"
	"gloss/sessions/home"
)

// NewComment is like [sessions.Review.FromNote], but masks the credentials in all data that comes from the page.
func NewComment(review *sessions.Review, note sessions.Note, page string, key sessions.AddressKey) sessions.Comment {
	return usualMasks(key).comment(review.FromNote(note, page, time.Now().UnixMilli()))
}

// FromDraft turns the unfinished notes and edits of a closed tab into comments to offer.
func FromDraft(review *sessions.Review, draft home.TabDraft, key sessions.AddressKey) (comments []sessions.Comment) {
	for _, note := range review.Unsaved(draft.Draft).All() {
		c := NewComment(review, note, draft.Page, key)
		c.AddressDigest = cmp.Or(c.AddressDigest, draft.AddressDigests[c.Page])
		if keys := note.PickKeys(); !review.HasOriginal(note) && note.ReplyTo == "" && c.Pin != nil {
			c = c.WithAll(keys, draft.Captures)
		}
		comments = append(comments, c)
	}
	return comments
}
