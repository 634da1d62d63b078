package review

// Masking the credentials in what comes from the page, before it is stored.

import (
	"slices"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
)

// maskedComment keeps the page's whole address only in [sessions.Comment.Address], which is never stored.
func maskedComment(c sessions.Comment) sessions.Comment {
	if public := redact.URL(c.Page); public != c.Page {
		c.Page, c.Address = public, c.Page
	}
	if c.Pin != nil {
		c.Pin = new(maskedPin(*c.Pin))
	}
	c.Also = slices.Clone(c.Also)
	for i := range c.Also {
		c.Also[i].Pin = maskedPin(c.Also[i].Pin)
	}
	return c
}

func maskedPin(pin sessions.Pin) sessions.Pin {
	masked := maskedNotePin(*pin.ForBar())
	pin.URL, pin.Text, pin.Quote, pin.Selector, pin.Within = masked.URL, masked.Text, masked.Quote, masked.Selector, masked.Within
	pin.Anchor, pin.Appearance = masked.Anchor, masked.Appearance
	return pin
}

func maskedNotePin(pin sessions.NotePin) sessions.NotePin {
	pin.URL, pin.Text, pin.Quote = redact.URL(pin.URL), redact.Secrets(pin.Text), redact.Secrets(pin.Quote)
	pin.Selector, pin.Within = redact.Secrets(pin.Selector), each(pin.Within, redact.Secrets)
	pin.Anchor, pin.Appearance = redact.JSON(pin.Anchor), redact.JSON(pin.Appearance)
	return pin
}

// MaskedDrafts are the drafts as they may be stored. The reviewer's own words stay as they are.
func MaskedDrafts(drafts []home.TabDraft) []home.TabDraft {
	return each(drafts, func(draft home.TabDraft) home.TabDraft {
		draft.Page = redact.URL(draft.Page)
		return withPins(draft, maskedNotePin)
	})
}

// RecoverAddress puts the address that the window comes back to into those stored comments and drafts that are about its page.
func RecoverAddress(stored *home.Stored, address string) {
	page := redact.URL(address)
	whole := func(url string) string {
		if url == page {
			return address
		}
		return url
	}
	stored.Review.RecoverAddress(page, address)
	stored.Drafts = each(stored.Drafts, func(draft home.TabDraft) home.TabDraft {
		draft.Page = whole(draft.Page)
		return withPins(draft, func(pin sessions.NotePin) sessions.NotePin {
			pin.URL = whole(pin.URL)
			return pin
		})
	})
}

// withPins is the draft with change applied to each of its notes' elements.
func withPins(draft home.TabDraft, change func(sessions.NotePin) sessions.NotePin) home.TabDraft {
	changeNote := func(note sessions.Note) sessions.Note {
		if note.Pin != nil {
			note.Pin = new(change(*note.Pin))
		}
		note.Also = each(note.Also, change)
		return note
	}
	draft.Notes, draft.Aside = each(draft.Notes, changeNote), each(draft.Aside, changeNote)
	return draft
}

// each is a copy of list with change applied to every item.
func each[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}
