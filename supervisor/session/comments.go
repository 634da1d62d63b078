package session

// Turning notes into comments, and comments into verdicts.

import (
	"context"
	"errors"
	"slices"

	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/ledger"
)

// maxUndo is how many deleted comments can be brought back.
const maxUndo = 5

var errMovedOn = errors.New("the review has moved on since this was pressed: look again, then try again")

// deleted is a comment that can be brought back. Its pictures are off the disk, and held here.
type deleted struct {
	comment  sessions.Comment
	pictures map[string][]byte
}

// commit saves notes and then applies one more change, all or nothing.
func (t *tab) commit(what, page string, notes []sessions.Note, then func(*sessions.Review) error) error {
	s := t.session
	folder := s.ledger.Snapshot().Folder
	comments := make([]sessions.Comment, len(notes))
	for i, note := range notes {
		comments[i] = note.Comment(page, now())
		comments[i].Images = slices.DeleteFunc(slices.Clone(note.Images), func(name string) bool { return !folder.HasPicture(name) })
	}
	apply := func(review *sessions.Review) error {
		for i, c := range comments {
			var err error
			if id := notes[i].Edits; id != "" {
				err = review.Edit(id, c.Body, c.Images)
			} else {
				err = review.Add(c)
			}
			if err != nil {
				return err
			}
		}
		return then(review)
	}
	// A rehearsal, so that nothing is photographed for a change that will be refused.
	if err := apply(s.review().Clone()); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(s.life, gatherLimit)
	defer cancel()
	var written []string
	for i, note := range notes {
		if c := &comments[i]; note.Edits == "" && c.Body != "" && !s.review().Has(c.Key, c.Body) {
			written = append(written, t.illustrate(ctx, folder, c)...)
		}
	}
	s.save() // So that a crash brings the window back on this comment's page.
	if err := s.change(what, apply); err != nil {
		for _, name := range written {
			_ = folder.RemovePicture(name) // Failing that, it goes with the review.
		}
		return err
	}
	t.gathered = slices.DeleteFunc(t.gathered, func(e *evidence) bool {
		return slices.ContainsFunc(notes, func(n sessions.Note) bool { return n.Key == e.key })
	})
	return nil
}

func (t *tab) submit(r request) error {
	s := t.session
	return t.commit("submit", r.page, r.Notes, func(review *sessions.Review) error {
		if review.Phase == sessions.Reviewing && review.Round != r.Round {
			return errMovedOn
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		return review.Submit(r.page, s.problems, now())
	})
}

// approve acts only on the review that the reviewer saw, and discards no more than they agreed to.
func (t *tab) approve(r request) error {
	s := t.session
	err := s.change("approve", func(review *sessions.Review) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		if review.Phase == sessions.Reviewing {
			if review.ID != r.ReviewID || review.Round != r.Round {
				return errMovedOn
			}
			if review.Unsent()+t.window.notesLocked() > r.Discard {
				return errors.New("there are unsent comments that approving would discard: press Approve again")
			}
		}
		return review.Approve(r.page, s.problems, now())
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.deleted, s.orphans = nil, nil
	for _, other := range t.window.tabs {
		other.draft = home.TabDraft{}
	}
	s.mu.Unlock()
	s.save()
	return nil
}

func (w *window) notesLocked() (count int) {
	for _, t := range w.tabs {
		count += t.notesLocked()
	}
	return count
}

func (s *Session) delete(id string) error {
	folder := s.ledger.Snapshot().Folder
	gone := deleted{pictures: map[string][]byte{}}
	err := s.change("delete", func(review *sessions.Review) error {
		gone.comment, _ = review.Comment(id) // Delete refuses one that isn't there.
		for _, name := range gone.comment.Pictures() {
			if content, err := folder.ReadPicture(name); err == nil {
				gone.pictures[name] = content
			}
		}
		return review.Delete(id)
	})
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.deleted = append(slices.Clone(s.deleted[max(0, len(s.deleted)+1-maxUndo):]), gone)
	}
	return err
}

func (s *Session) undelete(id string) error {
	wanted := func(d deleted) bool { return d.comment.ID == id }
	s.mu.Lock()
	held := s.deleted
	s.mu.Unlock()
	i := slices.IndexFunc(held, wanted)
	if i < 0 {
		return errors.New("that comment can no longer be brought back")
	}
	folder := s.ledger.Snapshot().Folder
	err := s.change("undelete", func(review *sessions.Review) error {
		if err := review.Undelete(held[i].comment); err != nil {
			return err
		}
		for name, content := range held[i].pictures {
			if err := folder.WritePicture(name, content); err != nil {
				return ledger.SaveError(err)
			}
		}
		return nil
	})
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.deleted = slices.DeleteFunc(slices.Clone(s.deleted), wanted)
	}
	return err
}
