package revisit

// Photographing a pinned element again in the reviewer's tab, when Gloss could not get to it by itself.

import (
	"time"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
	"gloss/supervisor/review"
)

const (
	// An element has settled when two captures this far apart are the same.
	settleGap = 300 * time.Millisecond
	// maxAttempts is the number of captures after which an element that keeps changing is accepted as it is.
	maxAttempts = 8
)

// afterAttempt is the last capture of an element that has not settled yet.
type afterAttempt struct {
	png   []byte
	at    time.Time
	count int
}

// TabShots are one document's unfinished attempts, by comment. Only its tab's queue may use them.
type TabShots map[string]afterAttempt

// TakeAftersInTab uses a screenshot of the reviewer's viewport to store the Afters of the visible elements that have settled.
func (r *Revisitor) TakeAftersInTab(snapshot *review.Snapshot, request bar.CaptureAftersRequest, shot picture.Shot, attempts TabShots) error {
	viewport, err := picture.Decode(shot, request.Viewport.Width)
	if err != nil {
		return nil //nolint:nilerr // The bar will ask again.
	}
	afters, store := map[string]sessions.After{}, capture.Store(snapshot.Folder, afterPicture, r.Log)
	for _, shot := range request.Shots {
		comment, _ := snapshot.Review.Target(shot.Comment)
		pin, png := comment.Pin, viewport.Crop(picture.Box(shot.Box))
		if !comment.IsOpenToReviewer() || pin == nil || png == nil {
			continue
		}
		done, settled := attempts.add(comment.ID, png)
		if !done {
			continue
		}
		after := sessions.After{Found: true, Screenshot: store(png), Framed: frame(viewport, shot.Box, request.Inset, store)}
		after.Screen = store(viewport.Outlined(picture.Box(shot.Box)))
		now := evidence{element: png, scale: viewport.Scale}
		if pin.Viewport == request.Viewport && sameInset(comment, snapshot.Folder, request.Inset) {
			now.Difference, now.comparable, after.Outcome = shot.Difference, settled, shot.Outcome
			after.Outcome = reliableOutcome(comment.Goal(), after)
		}
		afters[comment.ID] = judge(after, pin, snapshot.Folder, now)
	}
	if len(afters) == 0 {
		return nil
	}
	return r.Change("after", func(review *sessions.Review) error {
		for id, after := range afters {
			review.RecordAfter(id, after)
		}
		return nil
	})
}

// sameInset reports whether the bar had the same height when the comment was written. It assumes so if that was not recorded.
func sameInset(comment sessions.Comment, folder home.Folder, inset int) bool {
	wayBack := LoadWayBack(comment, folder)
	return wayBack.View.Width == 0 || wayBack.Inset == inset
}

// add compares a capture with the previous one of the same comment.
func (attempts TabShots) add(id string, png []byte) (done, settled bool) {
	last, seen := attempts[id]
	if seen && time.Since(last.at) < settleGap {
		return false, false
	}
	settled = seen && picture.Same(last.png, png)
	if settled || last.count+1 >= maxAttempts {
		delete(attempts, id)
		return true, settled
	}
	attempts[id] = afterAttempt{png: png, at: time.Now(), count: last.count + 1}
	return false, false
}
