package review

import (
	"errors"
	"slices"

	"gloss/sessions"
	"gloss/sessions/home"
)

// Limits on the number of deletions that can be undone, and on the total bytes of their files. The oldest are dropped first.
const (
	maxUndo      = 200
	maxUndoBytes = 128 << 20
)

var errGone = errors.New("that deletion can no longer be undone")

// trash lists the deletions that can be undone, oldest first.
type trash []deletion

// deletion is a deleted comment, or a dismissed offer. Its files have been deleted from disk, and are held in memory here.
type deletion struct {
	id       string // "" for an offer
	comments []sessions.Comment
	files    map[string][]byte
}

// with adds a deletion, and drops the oldest ones that are over the limits. The new deletion is always kept.
func (t trash) with(latest deletion) trash {
	t = append(t, latest)
	bytes := 0
	for i, d := range slices.Backward(t) {
		for _, content := range d.files {
			bytes += len(content)
		}
		if count := len(t) - i; count > 1 && (count > maxUndo || bytes > maxUndoBytes) {
			return slices.Delete(t, 0, i+1)
		}
	}
	return t
}

// Delete removes an unsent comment, and keeps it in memory for [Store.Undelete].
func (s *Store) Delete(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	comment, _ := s.Review().Comment(id) // r.Delete rejects an unknown id.
	return s.discardLocked(id, []sessions.Comment{comment}, func(r *sessions.Review) error { return r.Delete(id) })
}

// Undelete brings a deleted comment back, with its files.
func (s *Store) Undelete(id string) error {
	if id == "" {
		return errGone
	}
	return s.undo(id, func(r *sessions.Review, comments []sessions.Comment) error { return r.Undelete(comments[0]) })
}

// Dismiss removes the offered comments, and keeps them in memory for [Store.Undismiss].
func (s *Store) Dismiss() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if offered := s.Review().Offered; len(offered) > 0 {
		return s.discardLocked("", offered, (*sessions.Review).Dismiss)
	}
	return nil
}

// Undismiss restores the offer that was last dismissed.
func (s *Store) Undismiss() error {
	return s.undo("", func(r *sessions.Review, comments []sessions.Comment) error {
		r.Offer(comments...)
		return nil
	})
}

func (s *Store) discardLocked(id string, comments []sessions.Comment, discard func(*sessions.Review) error) error {
	deleted := deletion{id, comments, readFiles(s.Snapshot().Folder, comments)}
	if err := s.changeLocked(discard); err != nil {
		return err
	}
	s.trash = s.trash.with(deleted)
	return nil
}

func (s *Store) undo(id string, putBack func(*sessions.Review, []sessions.Comment) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, deleted := range slices.Backward(s.trash) {
		if deleted.id != id {
			continue
		}
		err := s.changeLocked(func(r *sessions.Review) error {
			if err := putBack(r, deleted.comments); err != nil {
				return err
			}
			return writeFiles(s.Snapshot().Folder, deleted.files)
		})
		if err == nil {
			s.trash = slices.Delete(s.trash, i, i+1)
		}
		return err
	}
	return errGone
}

func readFiles(folder home.Folder, comments []sessions.Comment) map[string][]byte {
	files := map[string][]byte{}
	for _, comment := range comments {
		for _, name := range comment.Files() {
			if content, err := folder.ReadFile(name); err == nil {
				files[name] = content
			}
		}
	}
	return files
}

func writeFiles(folder home.Folder, files map[string][]byte) error {
	for name, content := range files {
		if err := folder.WriteFile(name, content); err != nil {
			return SaveError(err)
		}
	}
	return nil
}
