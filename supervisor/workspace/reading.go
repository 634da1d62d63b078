package workspace

import (
	"fmt"
	"sync"
	"time"
)

// stalledAfter is how long a read may block before the user is told.
const stalledAfter = time.Second

// StalledError explains reads of dir that do not return.
func StalledError(dir string) error {
	return fmt.Errorf("the system is blocking Gloss's reads in %s. On macOS, answer its dialog, or allow gloss under "+
		"System Settings, Privacy & Security, Files & Folders; elsewhere, check that disk. Reviews work meanwhile, "+
		"without the branch or kept logins", dir)
}

// cachedRead is a value that is read from the project's files. Such a read can block for ever, on a consent dialog
// under launchd or on a network disk. So it runs in the background, one read at a time, and callers fall back to the
// last value.
type cachedRead[T any] struct {
	read    func() T
	timeout time.Duration // how long callers wait, from the start of a read

	mu      sync.Mutex
	last    T
	known   bool
	started time.Time
	done    chan struct{} // nil unless a read is under way
}

// get returns a fresh value if the read finishes in time, and otherwise the last value. known is false if no read has
// finished yet.
func (r *cachedRead[T]) get() (value T, known bool) {
	r.mu.Lock()
	if r.done == nil {
		r.done, r.started = make(chan struct{}), time.Now()
		go r.refresh()
	}
	done, left := r.done, r.timeout-time.Since(r.started)
	r.mu.Unlock()
	select {
	case <-done:
	case <-time.After(left):
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.last, r.known
}

func (r *cachedRead[T]) refresh() {
	value := r.read()
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.done)
	r.last, r.known, r.done = value, true, nil
}

func (r *cachedRead[T]) stalled() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.done != nil && time.Since(r.started) >= stalledAfter
}
