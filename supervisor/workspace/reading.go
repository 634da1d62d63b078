package workspace

import (
	"fmt"
	"sync"
	"time"
)

// stalledAfter is how long a read takes before it is worth telling the user.
const stalledAfter = time.Second

// StalledError explains reads of dir that do not return.
func StalledError(dir string) error {
	return fmt.Errorf("the system is holding up Gloss's reads in %s. On macOS, answer its dialog, or allow gloss under "+
		"System Settings, Privacy & Security, Files & Folders; elsewhere, check that disk. Reviews work meanwhile, "+
		"without the branch or kept logins", dir)
}

// reading is a value that is read from the project's files. Such a read can block for good: on a consent dialog under
// launchd, or on a network disk. So it runs by itself, one at a time, and callers make do with the last value.
type reading[T any] struct {
	read     func() T
	patience time.Duration // how long after a read's start its callers give up

	mu      sync.Mutex
	last    T
	known   bool
	started time.Time
	done    chan struct{} // nil unless a read is under way
}

// get gives a fresh value if one comes in time, or else the last, and whether there has been one.
func (r *reading[T]) get() (value T, known bool) {
	r.mu.Lock()
	if r.done == nil {
		r.done, r.started = make(chan struct{}), time.Now()
		go r.refresh()
	}
	done, left := r.done, r.patience-time.Since(r.started)
	r.mu.Unlock()
	select {
	case <-done:
	case <-time.After(left):
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.last, r.known
}

func (r *reading[T]) refresh() {
	value := r.read()
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.done)
	r.last, r.known, r.done = value, true, nil
}

func (r *reading[T]) stalled() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.done != nil && time.Since(r.started) >= stalledAfter
}
