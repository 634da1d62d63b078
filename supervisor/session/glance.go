package session

// An element is picked with the pointer on it, and photographed afterwards without. A look at the
// viewport from before the pointer got there keeps a hover style from passing for the agent's change.

import (
	"context"

	"gloss/browser/picture"
	"gloss/supervisor/internal/chans"
)

// glance is a capture of the viewport from when Select was turned on, or last scrolled.
type glance struct {
	taken chan struct{} // closed once png is set, if it ever is
	png   []byte
}

// glance does not hold up the tab's next request.
func (t *tab) glance() {
	if t.glanced != nil && !chans.IsClosed(t.glanced.taken) {
		return // A page that scrolls itself must not pile up captures.
	}
	g := &glance{taken: make(chan struct{})}
	t.glanced = g
	t.session.Tasks.Go(func() {
		defer close(g.taken)
		ctx, cancel := context.WithTimeout(t.session.life, gatherLimit)
		defer cancel()
		g.png, _ = t.Capture(ctx) // Without it there is the picture taken at the pick.
	})
}

// unhovered is the box as it was at the glance, or nil if that is unknown or no different from picked.
func (g *glance) unhovered(box picture.Box, viewportWidth int, picked []byte) []byte {
	if g == nil {
		return nil
	}
	<-g.taken
	capture, err := picture.Decode(g.png, viewportWidth)
	if err != nil {
		return nil
	}
	if before := capture.Crop(box); !picture.Same(before, picked) {
		return before
	}
	return nil
}
