package review

import (
	"errors"
	"slices"

	"gloss/sessions"
	"gloss/sessions/home"
)

// maxUndo is how many deleted comments can be brought back.
const maxUndo = 5

// trash is what can be brought back, oldest first.
type trash []deletion

// deletion is a deleted comment. Its pictures are off the disk, and held here.
type deletion struct {
	comment  sessions.Comment
	pictures map[string][]byte
}

// Delete removes an unsent comment, and keeps it in memory for [Store.Undelete].
func (s *Store) Delete(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	comment, _ := s.Review().Comment(id) // The change refuses one that isn't there.
	deleted := deletion{comment, readPictures(s.Snapshot().Folder, comment)}
	if err := s.changeLocked(func(r *sessions.Review) error { return r.Delete(id) }); err != nil {
		return err
	}
	s.trash = append(slices.Delete(s.trash, 0, max(0, len(s.trash)+1-maxUndo)), deleted)
	return nil
}

// Undelete brings a deleted comment back, with its pictures.
func (s *Store) Undelete(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.trash, func(d deletion) bool { return d.comment.ID == id })
	if i < 0 {
		return errors.New("that comment can no longer be brought back")
	}
	err := s.changeLocked(func(r *sessions.Review) error {
		if err := r.Undelete(s.trash[i].comment); err != nil {
			return err
		}
		return writePictures(s.Snapshot().Folder, s.trash[i].pictures)
	})
	if err == nil {
		s.trash = slices.Delete(s.trash, i, i+1)
	}
	return err
}

func readPictures(folder home.Folder, comments ...sessions.Comment) map[string][]byte {
	pictures := map[string][]byte{}
	for _, comment := range comments {
		for _, name := range comment.Pictures() {
			if content, err := folder.ReadPicture(name); err == nil {
				pictures[name] = content
			}
		}
	}
	return pictures
}

func writePictures(folder home.Folder, pictures map[string][]byte) error {
	for name, content := range pictures {
		if err := folder.WritePicture(name, content); err != nil {
			return SaveError(err)
		}
	}
	return nil
}
