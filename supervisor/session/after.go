package session

// Photographing each pinned element again once the agent has said ready.

import (
	"context"
	"math"
	"time"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
)

const (
	// An element has settled when two captures this far apart are the same.
	settleGap = 300 * time.Millisecond
	// maxGlimpses is when an element that keeps changing is photographed as it is.
	maxGlimpses = 8
)

// glimpse is the last capture of an element that has not settled yet.
type glimpse struct {
	png   []byte
	at    time.Time
	count int
}

func (t *tab) photograph(r request) error {
	s := t.session
	s.mu.Lock()
	outdated := t.outdated
	s.mu.Unlock()
	if outdated {
		return nil
	}

	snapshot := s.ledger.Snapshot()
	afters := t.shoot(r, snapshot.Review, snapshot.Folder)
	for _, id := range r.Missing {
		if c, _ := snapshot.Review.Comment(id); c.AfterDue && c.After == nil {
			afters[id] = sessions.After{}
		}
	}
	if len(afters) == 0 {
		return nil
	}
	return s.change("after", func(review *sessions.Review) error {
		for id, after := range afters {
			review.RecordAfter(id, after)
		}
		return nil
	})
}

// shoot captures the viewport once, and gives the elements that are done with.
func (t *tab) shoot(r request, review *sessions.Review, folder home.Folder) map[string]sessions.After {
	afters := map[string]sessions.After{}
	if len(r.Shots) == 0 {
		return afters
	}
	ctx, cancel := context.WithTimeout(t.session.life, gatherLimit)
	defer cancel()
	capture, err := picture.Decode(t.capture(ctx), r.Viewport.Width)
	if err != nil {
		return afters // The bar will ask again.
	}
	for _, shot := range r.Shots {
		c, _ := review.Comment(shot.Comment)
		png := capture.Crop(picture.Box(shot.Box))
		if !c.AfterDue || c.Pin == nil || png == nil {
			continue
		}
		done, settled := t.observe(shot, png)
		if !done {
			continue
		}
		after := sessions.After{Found: true, Screenshot: t.session.storePicture(folder, "after", png)}
		if settled && c.Pin.Viewport == r.Viewport && math.Abs(c.Pin.Scale-capture.Scale) < 0.001 {
			after.Changed = changed(folder, c.Pin, png)
		}
		afters[c.ID] = after
	}
	return afters
}

// observe compares a capture with the one before.
func (t *tab) observe(shot bar.Shot, png []byte) (done, settled bool) {
	last, seen := t.glimpses[shot.Comment]
	if seen && time.Since(last.at) < settleGap {
		return false, false
	}
	settled = seen && picture.Same(last.png, png)
	if settled || last.count+1 >= maxGlimpses {
		delete(t.glimpses, shot.Comment)
		return true, settled
	}
	if t.glimpses == nil {
		t.glimpses = map[string]glimpse{}
	}
	t.glimpses[shot.Comment] = glimpse{png: png, at: time.Now(), count: last.count + 1}
	return false, false
}

// changed is nil where the first picture is missing, or showed only part of the element.
func changed(folder home.Folder, pin *sessions.Pin, after []byte) *bool {
	before, err := folder.ReadPicture(pin.Screenshot)
	if err != nil {
		return nil
	}
	unhovered, _ := folder.ReadPicture(pin.Unhovered) // Most pins have none.
	if picture.Same(before, after) || picture.Same(unhovered, after) {
		return new(false)
	}
	whole := pin.Box
	if pin.Region != nil {
		whole = *pin.Region
	}
	if pin.Quote == "" && !picture.Covers(before, picture.Box(whole), pin.Scale) {
		return nil
	}
	return new(true)
}
