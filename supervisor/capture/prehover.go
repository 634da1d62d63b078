package capture

// An element is hovered when it is picked, and its hover style may hide the agent's change or be mistaken for one. A
// screenshot from before the hover tells the two apart.

import (
	"context"

	"gloss/browser/picture"
)

// BeforeHover takes the screenshot from before the hover. The bar hides its markers meanwhile.
func (c *Capturer) BeforeHover(ctx context.Context) { c.preHover = c.Viewport(ctx) }

// cropUnhovered crops box from the screenshot taken before the hover. It returns nil if there is no such picture, or if
// the result is the same as the picture in picked.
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
