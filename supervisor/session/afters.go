package session

// Going to each pin of a round for its After, once the agent has said ready.

import (
	"context"
	"reflect"
	"slices"
	"time"

	"gloss/browser/panics"
	"gloss/sessions"
	"gloss/supervisor/look"
	"gloss/supervisor/review"
)

const (
	// aftersLimit bounds one pass over a round. What it has not reached by then is left to the bar.
	aftersLimit = 3 * time.Minute
	// barsChance is how long the bar has to photograph an element that Gloss could not reach, before the reviewer is told so.
	barsChance = 1500 * time.Millisecond
	// Comments on a broken page are tried again at doubling pauses, up to the longest, and whenever the reviewer's page comes back.
	firstRetry, longestRetry = 2 * time.Second, time.Minute
)

// takeAfters runs until the session stops.
func (s *Session) takeAfters() {
	for pause := firstRetry; ; pause *= 2 {
		var retry <-chan time.Time
		if pause <= longestRetry && len(s.review.Review().AwaitingAfter()) > 0 {
			retry = time.After(pause)
		}
		select {
		case <-s.ctx.Done():
			return
		case <-s.aftersDue:
			pause = firstRetry / 2
		case <-retry:
		}
		panics.Logged(s.takeDueAfters)()
	}
}

func (s *Session) takeDueAfters() {
	snapshot, tab := s.review.Snapshot(), s.window.PeekCurrentTab()
	due := snapshot.Review.AwaitingAfter()
	if len(due) == 0 || tab == nil {
		return
	}
	ctx, cancel := context.WithTimeout(s.ctx, aftersLimit)
	defer cancel()
	go s.cancelAtNextRound(ctx, cancel, snapshot)

	var unreached []look.Finding
	request := look.CommentsRequest{Comments: due, Pins: look.Pins(snapshot.Review.InRoundsOf(due)), Folder: snapshot.Folder, ForReviewer: true}
	s.looker(tab, snapshot, "after").Comments(ctx, request, func(finding look.Finding) {
		if finding.After.Found {
			s.recordAfter(snapshot, finding.ID, finding.After)
			return
		}
		unreached = append(unreached, finding)
		if comment, _ := snapshot.Review.Target(finding.ID); !comment.Unreached && comment.After == nil {
			_ = s.change("unreached", func(r *sessions.Review) error { // Failing that, recording the reason does as much.
				r.RecordUnreached(finding.ID)
				return nil
			})
		}
	})
	if len(unreached) > 0 {
		sleep(ctx, barsChance)
	}
	for _, finding := range unreached {
		s.recordAfter(snapshot, finding.ID, finding.After)
	}
}

// cancelAtNextRound stops a pass once the code may be changing again.
func (s *Session) cancelAtNextRound(ctx context.Context, cancel func(), began *review.Snapshot) {
	for now := began; isSameTurn(now.Review, began.Review); now = s.review.Snapshot() {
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

// recordAfter stores an After, unless it is no news, the review has moved on, or the pass was cut short. Then its pictures go.
func (s *Session) recordAfter(began *review.Snapshot, id string, after sessions.After) {
	now := s.review.Review()
	if comment, _ := now.Target(id); isSameTurn(now, began.Review) && !s.Stopping() && !reflect.DeepEqual(comment.After, &after) {
		_ = s.change("after", func(r *sessions.Review) error { // It stays due.
			r.RecordAfter(id, after)
			return nil
		})
	}
	kept, _ := s.review.Review().Target(id)
	for _, name := range after.Files() {
		if !slices.Contains(kept.Files(), name) {
			_ = began.Folder.RemoveFile(name) // Failing that, it goes with the review.
		}
	}
}
