package review

// Masking the credentials in what comes from the page, before it is stored.

import (
	"cmp"
	"slices"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
)

// masks holds the functions that mask addresses and texts, and the key for address digests.
type masks struct {
	url, text func(string) string
	key       sessions.AddressKey
}

func usualMasks(key sessions.AddressKey) masks { return masks{redact.URL, redact.Secrets, key} }

// comment masks a comment. The page's unmasked address stays only in [sessions.Comment.Address], which is never stored.
func (m masks) comment(c sessions.Comment) sessions.Comment {
	if public := m.url(c.Page); public != c.Page {
		c.Page, c.Address = public, cmp.Or(c.Address, c.Page)
		c.AddressDigest = cmp.Or(c.AddressDigest, m.key.Digest(c.Address))
	}
	if c.Pin != nil {
		c.Pin = new(m.pin(*c.Pin))
	}
	c.Also = slices.Clone(c.Also)
	for i := range c.Also {
		c.Also[i].Pin = m.pin(c.Also[i].Pin)
	}
	return c
}

func (m masks) pin(pin sessions.Pin) sessions.Pin {
	masked := m.notePin(*pin.ForBar())
	pin.URL, pin.Text, pin.Quote, pin.Selector, pin.Within = masked.URL, masked.Text, masked.Quote, masked.Selector, masked.Within
	pin.Anchor, pin.Appearance = masked.Anchor, masked.Appearance
	return pin
}

func (m masks) notePin(pin sessions.NotePin) sessions.NotePin {
	pin.URL, pin.Text, pin.Quote = m.url(pin.URL), m.text(pin.Text), m.text(pin.Quote)
	pin.Selector, pin.Within = m.text(pin.Selector), each(pin.Within, m.text)
	// The anchor and the appearance are only compared with data that the bar reads from the page, so mask them as the bar does.
	pin.Anchor, pin.Appearance = redact.JSON(pin.Anchor), redact.JSON(pin.Appearance)
	return pin
}

// MaskedDrafts returns the drafts with credentials masked, for storing. The reviewer's own text is not changed.
func MaskedDrafts(drafts []home.TabDraft, key sessions.AddressKey) []home.TabDraft {
	return each(drafts, usualMasks(key).draft)
}

func (m masks) draft(draft home.TabDraft) home.TabDraft {
	digests := map[string]string{}
	noteAddress := func(address string) {
		page, digest := m.url(address), draft.AddressDigests[address]
		if page != address {
			digest = m.key.Digest(address)
		}
		if other, ok := digests[page]; ok && other != digest {
			digest = ""
		}
		if sessions.IsMasked(page) {
			digests[page] = digest
		}
	}
	noteAddress(draft.Page)
	masked := withPins(draft, func(pin sessions.NotePin) sessions.NotePin {
		noteAddress(pin.URL)
		return m.notePin(pin)
	})
	masked.Page, masked.AddressDigests = m.url(draft.Page), digests
	return masked
}

// RecoverAddress restores the unmasked address in the stored comments and drafts that were written on the page that the
// window reopens.
func RecoverAddress(stored *home.Stored, address string, key sessions.AddressKey) {
	stored.Review.RecoverAddress(address, key)
	stored.Drafts = each(stored.Drafts, func(draft home.TabDraft) home.TabDraft {
		whole := func(url string) string {
			if digest := draft.AddressDigests[url]; digest != "" && digest == key.Digest(address) {
				return address
			}
			return url
		}
		draft.Page = whole(draft.Page)
		return withPins(draft, func(pin sessions.NotePin) sessions.NotePin {
			pin.URL = whole(pin.URL)
			return pin
		})
	})
}

// withPins returns the draft with change applied to each of its notes' elements.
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

// each returns a copy of list with change applied to every item.
func each[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}
