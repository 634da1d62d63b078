// Package ledger is the one owner of a session's review. It applies a change,
// saves it, and only then lets anyone see it.
package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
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

// Ledger holds a review. Reading never waits, not even for the disk.
type Ledger struct {
	current atomic.Pointer[Snapshot]

	mu     sync.Mutex // held from a change until it is published
	closed bool
}

// Resume takes up a review that is on disk.
func Resume(folder home.Folder, review *sessions.Review) *Ledger {
	l := &Ledger{}
	l.current.Store(&Snapshot{Number: 1, Review: review, Folder: folder, Outdated: make(chan struct{})})
	return l
}

// Snapshot is the review as last saved.
func (l *Ledger) Snapshot() *Snapshot { return l.current.Load() }

// Change applies change to a copy of the review. If that fails, or cannot be saved, nothing has happened.
func (l *Ledger) Change(change func(*sessions.Review) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return ErrClosed
	}
	before := l.Snapshot()
	review := before.Review.Clone()
	if err := change(review); err != nil {
		return err
	}
	if err := before.Folder.Save(review); err != nil {
		return SaveError(err)
	}
	removeDropped(before, review)
	l.publishLocked(before.Folder, review)
	return nil
}

// Deliver gives the verdict that stands, if one does, and records that it was given.
func (l *Ledger) Deliver() (*sessions.Verdict, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.Snapshot()
	switch {
	case l.closed:
		return nil, ErrClosed
	case now.Review.Phase == sessions.Working:
		return nil, sessions.ErrWorking
	case !now.Review.HasVerdict():
		return nil, nil
	}
	review := now.Review.Clone()
	review.Deliver(time.Now().UnixMilli())
	// A full disk must not keep a saved round from the agent. At worst it is delivered again after a crash.
	_ = now.Folder.Save(review)
	l.publishLocked(now.Folder, review)
	return new(review.Verdict(string(now.Folder))), nil
}

// StartOver replaces an approved review with a new one, and reports whether it was approved.
func (l *Ledger) StartOver(h home.Home, id string) (bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.closed:
		return false, ErrClosed
	case l.Snapshot().Review.Phase != sessions.Approved:
		return false, nil
	}
	folder, review := h.NextReview(id), newReview()
	if err := folder.Save(review); err != nil {
		return false, SaveError(err)
	}
	l.publishLocked(folder, review)
	return true, nil
}

// Close refuses all further changes, and gives the last snapshot.
func (l *Ledger) Close() *Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	return l.Snapshot()
}

func (l *Ledger) publishLocked(folder home.Folder, review *sessions.Review) {
	before := l.Snapshot()
	l.current.Store(&Snapshot{Number: before.Number + 1, Review: review, Folder: folder, Outdated: make(chan struct{})})
	close(before.Outdated)
}

// removeDropped deletes from disk what a change has discarded. What it cannot delete goes when the review is pruned.
func removeDropped(before *Snapshot, review *sessions.Review) {
	kept := review.Pictures()
	if review.Phase == sessions.Approved {
		_, _ = before.Folder.SaveDrafts(nil), before.Folder.KeepOnlyPictures(kept)
		return
	}
	slices.Sort(kept)
	for _, name := range before.Review.Pictures() {
		if _, found := slices.BinarySearch(kept, name); !found {
			_ = before.Folder.RemovePicture(name)
		}
	}
}

// SaveError says that the disk refused a change, in words for whoever made it.
func SaveError(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if link, ok := errors.AsType[*os.LinkError](err); ok {
		err = link.Err
	}
	return fmt.Errorf("could not save to disk (%w), so nothing was changed: make room in GLOSS_HOME and try again", err)
}
