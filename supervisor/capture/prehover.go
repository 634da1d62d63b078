package capture

// An element is picked with the pointer on it, and its hover style may hide the agent's change, or pass for one.
// A picture of the viewport from before the pointer got there tells those apart.

import (
	"context"

	"gloss/browser/picture"
)

// BeforeHover takes that picture. The bar hides its markers meanwhile.
func (c *Capturer) BeforeHover(ctx context.Context) { c.preHover = c.Viewport(ctx) }

// cropUnhovered is the box as it was before the hover, or nil if that is unknown or no different from picked.
func cropUnhovered(preHover picture.Shot, box picture.Box, viewportWidth int, picked []byte) []byte {
	viewport, err := picture.Decode(preHover, viewportWidth)
	if err != nil {
		return nil
	}
	if before := viewport.Crop(box); !picture.Same(before, picked) {
		return before
	}
	return nil
}
