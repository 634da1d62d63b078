package pagecopy

// Creating a browser context, a window and a renderer costs more than loading most
// pages, so spare copies are opened ahead of time.

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
)

const (
	maxSpares = 3
	// spareLifetime is how long an unused spare is kept, if other sessions keep the browser running that long.
	spareLifetime = 20 * time.Second
)

// spare is a copy that has loaded no page, and has no cookies or storage. Any session on this machine may take it.
type spare struct {
	// Project is that of the session which takes the spare. Nothing uses it until a page has been loaded.
	browser.Project
	opened chan struct{} // closed once copy is set
	copy   *Copy         // nil if it could not be opened
}

// countOpen counts a copy as in use until it is closed. When the last copy closes, it
// prepares as many spares as were in use at once.
func (b *Browser) countOpen(c *Copy) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open++
	b.peak = max(b.peak, b.open)
	context.AfterFunc(c.ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.open--; b.open == 0 {
			b.prepareSparesLocked(min(b.peak, maxSpares))
			b.peak = 0
		}
	})
}

func (b *Browser) prepareSparesLocked(count int) {
	for len(b.spares) < count {
		s := &spare{opened: make(chan struct{})}
		b.spares = append(b.spares, s)
		go func() { // Its calls have a time limit, and end with the browser.
			defer close(s.opened)
			s.copy, _ = b.openBlank(context.Background(), s) // Without it, Open makes its own.
		}()
		time.AfterFunc(spareLifetime, func() {
			if b.removeSpare(func(other *spare) bool { return other == s }) != nil {
				s.discard()
			}
		})
	}
}

// removeSpare removes and returns the first spare that matches, or returns nil.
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

// takeSpare gives a spare to a project, and waits if it is still being opened.
// It returns nil if there is no working spare.
func (b *Browser) takeSpare(ctx context.Context, project browser.Project) *Copy {
	s := b.removeSpare(func(*spare) bool { return true })
	if s == nil {
		return nil
	}
	<-s.opened
	// The spare's renderer may have been killed in the meantime. That must not be reported as a crash of the page.
	if s.copy != nil && s.copy.session.Call(ctx, proto.PageGetFrameTree{}, nil) == nil {
		s.Project = project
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

// openFor returns a blank copy, which is a spare if possible.
func (b *Browser) openFor(ctx context.Context, project browser.Project) (c *Copy, err error) {
	if _, isRemote := project.(browser.RemoteProject); isRemote { // Its context must be created with its own proxy.
		return b.openBlank(context.WithoutCancel(ctx), project)
	}
	if c = b.takeSpare(ctx, project); c == nil {
		if c, err = b.openBlank(context.WithoutCancel(ctx), project); err != nil {
			return nil, err
		}
	}
	b.countOpen(c)
	return c, nil
}
