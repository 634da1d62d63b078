package window

// Drafts. Each tab holds its own. When a tab closes, its draft is an orphan until the review offers it for restoring.

import (
	"reflect"
	"slices"
	"time"

	"gloss/sessions"
	"gloss/sessions/home"
)

// SetDraft replaces the tab's draft. composing says that an input method is part-way through a word.
func (t *Tab) SetDraft(draft home.TabDraft, composing bool) {
	w := t.window
	w.do(func() {
		review, before := w.config.Review(), t.draft
		if review.Phase == sessions.Approved {
			draft.Notes, draft.Aside, draft.Captures = nil, nil, nil
		}
		t.draft, t.composing = draft, composing
		if !slices.EqualFunc(before.Notes, draft.Notes, func(a, b sessions.Note) bool { return a.Body == b.Body && reflect.DeepEqual(a.Shown, b.Shown) }) {
			t.typedAt = time.Now()
		}
		if countNotes(review, &draft) != countNotes(review, &before) {
			t.instance.push() // Approve in the other tabs needs the new count at once.
		}
		w.config.Changed()
	})
}

// Draft returns the tab's draft.
func (t *Tab) Draft() home.TabDraft { return ask(t.window, func() home.TabDraft { return t.draft }) }

// SetCaptures replaces the captures that are kept with the tab's draft.
func (t *Tab) SetCaptures(captures map[string]sessions.Capture) {
	t.window.do(func() {
		t.draft.Captures = captures
		t.window.config.Changed()
	})
}

// SetDraftError tells the bars why drafts could not be saved. "" clears the error.
func (w *Window) SetDraftError(sentence string) {
	w.do(func() {
		if w.draftError != sentence {
			w.draftError = sentence
			w.push()
		}
	})
}

// Orphans are the drafts whose tabs have gone. They must not be changed.
func (w *Window) Orphans() []*home.TabDraft {
	return ask(w, func() []*home.TabDraft { return slices.Clone(w.orphans) })
}

// DropOrphans forgets the given orphans, which have been saved elsewhere.
func (w *Window) DropOrphans(safe []*home.TabDraft) {
	w.do(func() {
		w.orphans = slices.DeleteFunc(w.orphans, func(draft *home.TabDraft) bool { return slices.Contains(safe, draft) })
		w.push()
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

// CountNotes counts the notes that approval would discard.
func (w *Window) CountNotes() int {
	return ask(w, func() int { return w.countNotes(w.config.Review()) })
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

// drafts returns the tabs' drafts, most recently used first.
func (in *instance) drafts() (drafts []*home.TabDraft) {
	for _, tab := range slices.Backward(in.tabs) {
		if len(tab.draft.Notes)+len(tab.draft.Aside) > 0 || tab.draft.UI != nil {
			drafts = append(drafts, new(tab.draft))
		}
	}
	return drafts
}

func (w *Window) countNotes(review *sessions.Review) int {
	count := countNotes(review, w.orphans...)
	if w.current != nil {
		count += countNotes(review, w.current.drafts()...)
	}
	return count
}

func countNotes(review *sessions.Review, drafts ...*home.TabDraft) (count int) {
	for _, draft := range drafts {
		count += len(review.Written(draft.Draft))
	}
	return count
}
