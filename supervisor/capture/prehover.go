package capture

// An element is picked with the pointer on it, and photographed afterwards without. A picture of the
// viewport from before the pointer got there keeps a hover style from passing for the agent's change.

import (
	"context"

	"gloss/browser/picture"
	"gloss/supervisor/internal/chans"
)

// preHoverShot is the viewport from when Select was turned on, or last scrolled.
type preHoverShot struct {
	taken    <-chan struct{} // closed once viewport is set, if it ever is
	viewport picture.Shot
}

// BeforeHover takes that picture in the background.
func (c *Capturer) BeforeHover(ctx context.Context) {
	if c.preHover != nil && !chans.IsClosed(c.preHover.taken) {
		return // A page that scrolls itself must not pile up captures.
	}
	shot := &preHoverShot{}
	shot.taken = c.start(func() {
		ctx, cancel := context.WithTimeout(ctx, Limit)
		defer cancel()
		shot.viewport, _ = c.page.Capture(ctx) // Without it there is the picture taken at the pick.
	})
	c.preHover = shot
}

// crop is the box as it was before the hover, or nil if that is unknown or no different from picked.
func (s *preHoverShot) crop(box picture.Box, viewportWidth int, picked []byte) []byte {
	if s == nil {
		return nil
	}
	<-s.taken
	viewport, err := picture.Decode(s.viewport, viewportWidth)
	if err != nil {
		return nil
	}
	if before := viewport.Crop(box); !picture.Same(before, picked) {
		return before
	}
	return nil
}
