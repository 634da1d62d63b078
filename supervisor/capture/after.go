package capture

// Photographing a pinned element again in the reviewer's tab, when Gloss could not get to it by itself.

import (
	"context"
	"time"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

const (
	// An element has settled when two captures this far apart are the same.
	settleGap = 300 * time.Millisecond
	// maxAttempts is when an element that keeps changing is photographed as it is.
	maxAttempts = 8
)

// afterAttempt is the last capture of an element that has not settled yet.
type afterAttempt struct {
	png   []byte
	at    time.Time
	count int
}

// Afters photographs the viewport once, and gives, by comment, the elements that are done with.
func (c *Capturer) Afters(ctx context.Context, request bar.CaptureAftersRequest, review *sessions.Review, folder home.Folder) map[string]sessions.After {
	afters := map[string]sessions.After{}
	if len(request.Shots) == 0 {
		return afters
	}
	viewport, err := picture.Decode(c.viewport(ctx), request.Viewport.Width)
	if err != nil {
		return afters // The bar will ask again.
	}
	for _, shot := range request.Shots {
		comment, _ := review.Target(shot.Comment)
		pin, png := comment.Pin, viewport.Crop(picture.Box(shot.Box))
		if !comment.AfterDue || pin == nil || png == nil {
			continue
		}
		done, settled := c.attempt(comment.ID, png)
		if !done {
			continue
		}
		store := func(png []byte) string { return c.store(folder, "after", png) }
		after := sessions.After{Found: true, Screenshot: store(png), Framed: Frame(viewport, shot.Box, request.Inset, store)}
		now := Now{Element: png, Scale: viewport.Scale, Comparable: settled}
		if pin.Viewport == request.Viewport && sameInset(comment, folder, request.Inset) {
			now.Difference = shot.Difference
		} else {
			now.Comparable = false
		}
		afters[comment.ID] = Judge(after, pin, folder, now)
	}
	return afters
}

// sameInset reports whether the bar left the page as much room when the comment was written. Without a record it is taken to have.
func sameInset(comment sessions.Comment, folder home.Folder, inset int) bool {
	wayBack, err := home.LoadPlace[steps.WayBack](folder, comment.Place)
	return err != nil || wayBack.View.Width == 0 || wayBack.Inset == inset
}

// attempt compares a capture with the one before.
func (c *Capturer) attempt(id string, png []byte) (done, settled bool) {
	last, seen := c.attempts[id]
	if seen && time.Since(last.at) < settleGap {
		return false, false
	}
	settled = seen && picture.Same(last.png, png)
	if settled || last.count+1 >= maxAttempts {
		delete(c.attempts, id)
		return true, settled
	}
	if c.attempts == nil {
		c.attempts = map[string]afterAttempt{}
	}
	c.attempts[id] = afterAttempt{png: png, at: time.Now(), count: last.count + 1}
	return false, false
}
