// Package review owns a session's review and its undo. It applies a change to a copy, saves the copy, and only then
// publishes it. A change must be a pure function: it runs under the store's lock, so it must not call another package
// that has a lock.
package review

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"gloss/sessions"
	"gloss/sessions/home"
)

// ErrClosed refuses a change once the session has ended or the supervisor is stopping.
var ErrClosed = errors.New("the session has ended: run `gloss open` to start another")

// Snapshot is the review at one moment. It must not be changed.
type Snapshot struct {
	Number int
	Review *sessions.Review
	Folder home.Folder
	// Outdated is closed when there is a newer snapshot.
	Outdated chan struct{}
}

// Store holds a review. Reading never waits, not even for the disk.
type Store struct {
	current atomic.Pointer[Snapshot]

	mu     sync.Mutex // held from a change until it is published
	writer *home.ReviewWriter
	trash  trash
	closed bool
}

// Resume returns a store for a review that is already on disk.
func Resume(folder home.Folder, review *sessions.Review) *Store {
	return newStore(folder.Writer(), review)
}

func newStore(writer *home.ReviewWriter, review *sessions.Review) *Store {
	s := &Store{writer: writer}
	s.current.Store(&Snapshot{Number: 1, Review: review, Folder: writer.Folder(), Outdated: make(chan struct{})})
	return s
}

// Snapshot is the review as last saved, with its folder.
func (s *Store) Snapshot() *Snapshot { return s.current.Load() }

// Review is the review as last saved. It must not be changed.
func (s *Store) Review() *sessions.Review { return s.Snapshot().Review }

// Change applies change to a copy of the review. If change fails, or the result cannot be saved, the review stays as it was.
func (s *Store) Change(change func(*sessions.Review) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changeLocked(change)
}

// Deliver returns the current verdict, if there is one, and records that it was delivered.
func (s *Store) Deliver() (*sessions.Verdict, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.Snapshot()
	switch {
	case s.closed:
		return nil, ErrClosed
	case now.Review.Phase == sessions.Working:
		return nil, sessions.ErrWorking
	case !now.Review.HasVerdict():
		return nil, nil
	}
	review := now.Review.Clone()
	review.Deliver(time.Now().UnixMilli())
	s.recordLocked(review)
	return new(review.Verdict(string(now.Folder))), nil
}

// See returns the review for an agent to read, and records that its round has been seen.
func (s *Store) See() *Snapshot {
	if snapshot := s.Snapshot(); !snapshot.Review.Unseen() {
		return snapshot
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		review := s.Review().Clone()
		review.See()
		s.recordLocked(review)
	}
	return s.Snapshot()
}

// StartOver starts a new review if the current review is approved, and reports whether it did.
func (s *Store) StartOver(h home.Home, id string) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return false, ErrClosed
	case s.Review().Phase != sessions.Approved:
		return false, nil
	}
	writer, review := h.NextReview(id).Writer(), newReview()
	if err := writer.Save(review); err != nil {
		return false, SaveError(err)
	}
	s.writer = writer
	s.publishLocked(review)
	return true, nil
}

// Close refuses all further changes, and leaves no copy of a deleted comment on disk.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed, s.trash = true, nil
	return s.writer.Compact()
}

func (s *Store) changeLocked(change func(*sessions.Review) error) error {
	if s.closed {
		return ErrClosed
	}
	before := s.Snapshot()
	review := before.Review.Clone()
	if err := change(review); err != nil {
		return err
	}
	if err := s.writer.Save(review); err != nil {
		return SaveError(err)
	}
	if review.Phase == sessions.Approved {
		s.trash = nil
	}
	removeDropped(before, review)
	s.publishLocked(review)
	return nil
}

// recordLocked publishes that a round was read, even if saving fails, because a full disk must not stop the agent from
// getting a saved round. At worst the agent has to read it again after a crash.
func (s *Store) recordLocked(review *sessions.Review) {
	_ = s.writer.Save(review)
	s.publishLocked(review)
}

func (s *Store) publishLocked(review *sessions.Review) {
	before := s.Snapshot()
	s.current.Store(&Snapshot{Number: before.Number + 1, Review: review, Folder: s.writer.Folder(), Outdated: make(chan struct{})})
	close(before.Outdated)
}

// removeDropped deletes the files that a change has discarded. Any that it cannot delete are removed when the review is pruned.
func removeDropped(before *Snapshot, review *sessions.Review) {
	if review.Phase == sessions.Approved && before.Review.Phase != sessions.Approved {
		_, _ = before.Folder.SaveDrafts(nil), before.Folder.KeepOnlyFiles(review.Files())
		return
	}
	kept := map[string]bool{}
	for _, name := range review.Files() {
		kept[name] = true
	}
	for _, name := range before.Review.Files() {
		if !kept[name] {
			_ = before.Folder.RemoveFile(name)
		}
	}
}

// SaveError wraps a disk error in a message for the user whose change could not be saved.
func SaveError(err error) error {
	return fmt.Errorf("could not save to disk (%w), so nothing was changed: make room in GLOSS_HOME and try again", DiskCause(err))
}

// DiskCause returns a file error without its path, because the path means nothing to the reviewer.
func DiskCause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}
