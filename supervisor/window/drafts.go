package window

// Half-typed text. A tab holds its own; when the tab goes, its draft is an orphan until the review has it on offer.

import (
	"slices"

	"gloss/sessions"
	"gloss/sessions/home"
)

// SetDraft replaces the tab's draft.
func (t *Tab) SetDraft(draft home.TabDraft) {
	w := t.window
	w.do(func() {
		review := w.config.Review()
		if review.Phase == sessions.Approved {
			draft.Notes, draft.Aside = nil, nil
		}
		before := t.countNotes(review)
		t.draft = draft
		if t.countNotes(review) != before {
			t.instance.push() // The other tabs' Approve must know at once.
		}
		w.config.Changed()
	})
}

// Orphans are the drafts whose tabs have gone. They must not be changed.
func (w *Window) Orphans() []*home.TabDraft {
	return ask(w, func() []*home.TabDraft { return slices.Clone(w.orphans) })
}

// DropOrphans forgets those that are safe elsewhere.
func (w *Window) DropOrphans(safe []*home.TabDraft) {
	w.do(func() {
		w.orphans = slices.DeleteFunc(w.orphans, func(draft *home.TabDraft) bool { return slices.Contains(safe, draft) })
		w.config.Changed()
	})
}

// DiscardDrafts forgets every draft.
func (w *Window) DiscardDrafts() {
	w.do(func() {
		w.orphans = nil
		if w.current != nil {
			for _, tab := range w.current.tabs {
				tab.draft = home.TabDraft{}
			}
		}
	})
}

// CountNotes counts the notes in open tabs that approval would discard.
func (w *Window) CountNotes() int {
	return ask(w, func() (count int) {
		if w.current != nil {
			count = w.current.countNotes(w.config.Review())
		}
		return count
	})
}

func (w *Window) drafts() (drafts []home.TabDraft) {
	if w.config.Review().Phase == sessions.Approved {
		return nil
	}
	all := w.orphans
	if w.current != nil {
		all = append(w.current.drafts(), all...)
	}
	for _, draft := range all {
		drafts = append(drafts, *draft)
	}
	return drafts
}

// drafts starts with that of the tab used last.
func (in *instance) drafts() (drafts []*home.TabDraft) {
	for _, tab := range slices.Backward(in.tabs) {
		if len(tab.draft.Notes)+len(tab.draft.Aside) > 0 || tab.draft.UI != nil {
			drafts = append(drafts, new(tab.draft))
		}
	}
	return drafts
}

func (in *instance) countNotes(review *sessions.Review) (count int) {
	for _, tab := range in.tabs {
		count += tab.countNotes(review)
	}
	return count
}

func (t *Tab) countNotes(review *sessions.Review) int {
	return len(review.Unsaved(t.draft.Draft).Written())
}
