package capture

// The picture of a comment that points at several elements.

import (
	"slices"

	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
)

// OutlineAll stores a viewport with all of a comment's elements outlined, and gives its name, or "".
// captures are theirs, in order. The page may have scrolled between picks, so it takes the viewport that shows the most.
func (c *Capturer) OutlineAll(folder home.Folder, comment sessions.Comment, captures []sessions.Capture) string {
	var best []picture.Box
	var from string
	targets := comment.Targets()
	for i, captured := range captures {
		own, size := targets[i].Pin.Box, targets[i].Pin.Viewport
		var boxes []picture.Box
		for _, target := range targets {
			box := picture.Box(target.Pin.Box)
			box.X, box.Y = box.X+captured.Box.X-own.X, box.Y+captured.Box.Y-own.Y
			boxes = append(boxes, box)
		}
		boxes = slices.DeleteFunc(boxes, func(box picture.Box) bool {
			return box.X+box.Width <= 0 || box.Y+box.Height <= 0 || box.X >= float64(size.Width) || box.Y >= float64(size.Height)
		})
		if captured.Viewport != "" && len(boxes) > len(best) {
			best, from = boxes, captured.Viewport
		}
	}
	png, _ := folder.ReadFile(from) // Without it, decoding fails.
	viewport, err := picture.Decode(picture.Shot{PNG: png}, comment.Pin.Viewport.Width)
	if err != nil {
		return ""
	}
	return c.store(folder, "viewport", viewport.Outlined(best...))
}
