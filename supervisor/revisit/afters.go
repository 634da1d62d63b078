package revisit

// Going to each pin of a round for its After, once the agent has said ready.

import (
	"context"
	"reflect"
	"slices"
	"time"

	"gloss/browser/panics"
	"gloss/sessions"
	"gloss/supervisor/health"
	"gloss/supervisor/review"
)

const (
	// aftersLimit is the timeout for one pass over a round. Comments that the pass did not reach are tried again.
	aftersLimit = 3 * time.Minute
	// Comments on a broken page are retried with exponential backoff, up to longestRetry, and whenever the page may have been fixed.
	firstRetry, longestRetry = 2 * time.Second, time.Minute
)

func (r *Revisitor) keepTakingAfters(ctx context.Context) {
	for pause := firstRetry; ; pause *= 2 {
		var retry <-chan time.Time
		if pause <= longestRetry && len(r.toCheck(r.Review.Review())) > 0 {
			retry = time.After(pause)
		}
		select {
		case <-ctx.Done():
			return
		case <-r.aftersDue:
			pause = firstRetry / 2
		case <-retry:
		}
		panics.Logged(func() { r.takeDueAfters(ctx) })()
	}
}

func (r *Revisitor) takeDueAfters(session context.Context) {
	snapshot := r.Review.Snapshot()
	due := r.toCheck(snapshot.Review)
	tab, ok := r.Tab()
	if len(due) == 0 || !ok {
		return
	}
	ctx, cancel := context.WithTimeout(session, aftersLimit)
	defer cancel()
	go r.cancelAtNextRound(ctx, cancel, snapshot)
	r.examineAll(ctx, tab, snapshot, due, afterPicture, func(id string, finding Finding) {
		if view := finding.View; view != nil && ctx.Err() == nil {
			if r.noteBrokenPage(id, view.Broken); view.Broken != "" {
				r.NoteBreak(sessions.ErrorKeys(health.Breaking(view.URL, view.Problems, r.OldErrors()))...)
			}
		}
		r.recordAfter(session, snapshot, id, finding.After)
	})
}

// cancelAtNextRound cancels a pass when the review, its round or its phase changes, because the code may then be changing again.
func (r *Revisitor) cancelAtNextRound(ctx context.Context, cancel func(), began *review.Snapshot) {
	for now := began; isSameTurn(now.Review, began.Review); now = r.Review.Snapshot() {
		select {
		case <-now.Outdated:
		case <-ctx.Done():
			return
		}
	}
	cancel()
}

func isSameTurn(a, b *sessions.Review) bool {
	return a.ID == b.ID && a.Round == b.Round && a.Phase == b.Phase
}

// recordAfter stores an After, unless it is unchanged, the review has moved on, or the session
// has ended. In those cases it deletes the pictures.
// It also removes from earlier Afters the side effects that this comment asked for.
func (r *Revisitor) recordAfter(session context.Context, began *review.Snapshot, id string, after sessions.After) {
	now := r.Review.Review()
	if comment, _ := now.Target(id); isSameTurn(now, began.Review) && session.Err() == nil && !reflect.DeepEqual(comment.After, &after) {
		_ = r.Change("after", func(review *sessions.Review) error { // If this fails, the After stays due.
			review.RecordAfter(id, after)
			review.DropSideEffects(r.wasAsked)
			return nil
		})
	}
	kept, _ := r.Review.Review().Target(id)
	for _, name := range after.Files() {
		if !slices.Contains(kept.Files(), name) {
			_ = began.Folder.RemoveFile(name) // If this fails, the file is deleted with the review.
		}
	}
}
