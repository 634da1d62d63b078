package review

import (
	"errors"
	"slices"

	"gloss/sessions"
	"gloss/sessions/home"
)

// The oldest deletions can no longer be undone once there are this many, or their files have this many bytes.
const (
	maxUndo      = 200
	maxUndoBytes = 128 << 20
)

var errGone = errors.New("that can no longer be brought back")

// trash is what can be brought back, oldest first.
type trash []deletion

// deletion is a deleted comment, or an offer that was turned down. Its files are off the disk, and held here.
type deletion struct {
	id       string // "" for an offer
	comments []sessions.Comment
	files    map[string][]byte
}

// with adds a deletion, which stays whatever its size.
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
	comment, _ := s.Review().Comment(id) // The change refuses one that isn't there.
	return s.discardLocked(id, []sessions.Comment{comment}, func(r *sessions.Review) error { return r.Delete(id) })
}

// Undelete brings a deleted comment back, with its files.
func (s *Store) Undelete(id string) error {
	if id == "" {
		return errGone
	}
	return s.undo(id, func(r *sessions.Review, comments []sessions.Comment) error { return r.Undelete(comments[0]) })
}

// Dismiss turns the offer down, and keeps it in memory for [Store.Undismiss].
func (s *Store) Dismiss() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if offered := s.Review().Offered; len(offered) > 0 {
		return s.discardLocked("", offered, (*sessions.Review).Dismiss)
	}
	return nil
}

// Undismiss offers again what was last turned down.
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
