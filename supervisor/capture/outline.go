package capture

// The picture of a comment that points at several elements.

import (
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
)

// inShot converts viewport boxes to screenshot coordinates. The two differ after a pinch zoom.
func inShot(shot picture.Shot, boxes map[string]sessions.Box) map[string]sessions.Box {
	moved := map[string]sessions.Box{}
	for key, box := range boxes {
		box.X, box.Y = box.X-shot.Pinch.X, box.Y-shot.Pinch.Y
		moved[key] = box
	}
	return moved
}

// OutlineAll stores a screenshot with all of a comment's elements outlined, and returns its name, or "" if no
// screenshot shows two of them. keys are the elements' keys in captures. The page may have scrolled between picks, so
// it uses the screenshot that shows the most elements.
func (c *Capturer) OutlineAll(folder home.Folder, keys []string, captures map[string]sessions.Capture) string {
	var best []picture.Box
	var from sessions.Capture
	for _, own := range keys {
		captured := captures[own]
		var others []picture.Box // Its own element is outlined already.
		for _, key := range keys {
			if box, ok := captured.Others[key]; ok {
				others = append(others, picture.Box(box))
			}
		}
		if captured.Viewport != "" && len(others) > len(best) {
			best, from = others, captured
		}
	}
	if best == nil {
		return ""
	}
	png, _ := folder.ReadFile(from.Viewport) // If this fails, so does the decoding below.
	viewport, err := picture.DecodeScaled(png, from.Scale)
	if err != nil {
		return ""
	}
	return c.store(folder, "viewport", viewport.Outlined(best...))
}
