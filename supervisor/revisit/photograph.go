package revisit

// Photographing the elements of one visit with as few screenshots as possible.

import (
	"gloss/browser/picture"
	"gloss/sessions"
)

// maxShots is the number of screenshots after which an element that keeps changing is accepted as it is.
const maxShots = 4

// pictures are a visit's latest two screenshots of elements.
type pictures struct {
	previous, latest *picture.Capture
	// drawing is the [bar.Location.Drawing] of the latest screenshot, or "".
	drawing string
	// heldStill says that an element has looked the same in two screenshots since the page last settled.
	heldStill bool
}

// agreeOn reports whether a box looks the same in both screenshots.
func (p *pictures) agreeOn(box sessions.Box) bool {
	return p.previous != nil && p.previous.SameIn(*p.latest, picture.Box(box))
}

// photograph takes up to limit screenshots, and stops when the box looks the same in two consecutive screenshots. The previous
// element's screenshot can serve as the first of the two. If drawing is unchanged, both earlier screenshots can be reused.
func (v *visit) photograph(box sessions.Box, drawing string, limit int) (capture picture.Capture, element []byte, steady bool, err error) {
	p, count := &v.pictures, 0
	if drawing != "" && drawing == p.drawing {
		count, steady = 1, p.agreeOn(box)
	}
	for ; count < limit && !steady; count++ {
		taken, err := v.capture()
		if err != nil {
			return capture, nil, false, err
		}
		p.previous, p.latest, p.drawing = p.latest, &taken, drawing
		steady = p.agreeOn(box)
	}
	p.heldStill = p.heldStill || steady
	return *p.latest, p.latest.Crop(picture.Box(box)), steady, nil
}

func (v *visit) capture() (picture.Capture, error) {
	shot, err := v.copy.Capture(v.ctx)
	if err != nil {
		return picture.Capture{}, err
	}
	return picture.Decode(shot, v.display.emulation.Screen.Width)
}
