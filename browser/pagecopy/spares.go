package pagecopy

// A context, its window and its renderer cost more than loading most pages does, so the next copies are made ahead of time.

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
)

const (
	maxSpares = 3
	// spareLifetime is how long an unused one is kept, if other sessions keep the browser running that long.
	spareLifetime = 20 * time.Second
)

// spare is a copy that has loaded no page, and has no cookies or storage.
type spare struct {
	project browser.Project
	opened  chan struct{} // closed once copy is set
	copy    *Copy         // nil if it could not be opened
}

// countOpen counts a copy as in use until it is closed. When the last one is, it prepares as many spares as were in use at once.
func (b *Browser) countOpen(c *Copy, project browser.Project) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open++
	b.peak = max(b.peak, b.open)
	context.AfterFunc(c.ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.open--; b.open == 0 {
			b.prepareSparesLocked(project, min(b.peak, maxSpares))
			b.peak = 0
		}
	})
}

func (b *Browser) prepareSparesLocked(project browser.Project, count int) {
	if _, isRemote := project.(browser.RemoteProject); isRemote { // Its context has a proxy, which may not last.
		return
	}
	for _, s := range b.spares {
		if s.project == project {
			count--
		}
	}
	for range min(count, maxSpares-len(b.spares)) {
		s := &spare{project: project, opened: make(chan struct{})}
		b.spares = append(b.spares, s)
		go func() { // Its calls have a time limit, and end with the browser.
			defer close(s.opened)
			s.copy, _ = b.openBlank(context.Background(), project) // Without it, Open makes its own.
		}()
		time.AfterFunc(spareLifetime, func() {
			if b.removeSpare(func(other *spare) bool { return other == s }) != nil {
				s.discard()
			}
		})
	}
}

// removeSpare takes the first one that matches off the list, or returns nil.
func (b *Browser) removeSpare(matches func(*spare) bool) *spare {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.spares, matches)
	if i < 0 {
		return nil
	}
	s := b.spares[i]
	b.spares = slices.Delete(b.spares, i, i+1)
	return s
}

// takeSpare waits for one that is being opened. It returns nil if the project has none that works.
func (b *Browser) takeSpare(ctx context.Context, project browser.Project) *Copy {
	s := b.removeSpare(func(s *spare) bool { return s.project == project })
	if s == nil {
		return nil
	}
	<-s.opened
	// Its renderer may have been killed while it waited, which must not pass for a crash of the page.
	if s.copy != nil && s.copy.session.Call(ctx, proto.PageGetFrameTree{}, nil) == nil {
		return s.copy
	}
	s.discard()
	return nil
}

func (s *spare) discard() {
	if <-s.opened; s.copy != nil {
		s.copy.Close()
	}
}
