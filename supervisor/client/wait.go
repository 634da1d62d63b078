package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
)

// ErrPending is the error of a wait whose time ran out. Nothing is lost: wait again.
var ErrPending = errors.New("no verdict yet: run `gloss wait` again")

// Forever is a timeout that never comes.
const Forever = 100 * 365 * 24 * time.Hour

// restartTimeout is how long a wait gives a supervisor that was stopped to come back.
const restartTimeout = 10 * time.Second

// Wait blocks until there is a verdict, riding through crashes and restarts of the supervisor and the browser.
func (s Session) Wait(ctx context.Context, timeout time.Duration) (sessions.Verdict, error) {
	s = s.nearest(Session.existsOrHasPendingVerdict)
	existed, deadline := s.exists(), time.Now().Add(timeout)
	// The supervisor answers at the deadline. Hanging up first could lose a verdict that it counts as delivered.
	bounded, cancel := context.WithDeadline(ctx, deadline.Add(2*time.Second))
	defer cancel()

	interrupted := false // a supervisor died while it held our call
	reviewID := ""       // of the review that we are waiting on
	for lastContact := time.Now(); ; {
		client, err := s.connectOrRestart(bounded)
		if err == nil {
			if health, err := client.Health(bounded); err == nil {
				reviewID = health.ReviewID
			}
			var verdict *sessions.Verdict
			if verdict, err = client.Verdict(bounded, min(max(time.Until(deadline), 0), httpapi.LongestHold)); verdict != nil {
				return *verdict, nil
			}
			lastContact, interrupted = time.Now(), errors.Is(err, httpapi.ErrUnreachable)
		}
		switch missing := errors.Is(err, ErrNoSession); {
		case ctx.Err() != nil:
			return sessions.Verdict{}, ctx.Err()
		case httpapi.Status(err) == http.StatusGone, missing && !s.Home.HasRecord(s.Who.ID()):
			if approval, ok := s.deliveredApproval(); ok && interrupted && approval.ReviewID == reviewID {
				return approval, nil
			}
			return s.finalVerdict(err, existed)
		case missing && time.Since(lastContact) > restartTimeout:
			return sessions.Verdict{}, err
		case err != nil && !s.isTransient(err) && bounded.Err() == nil:
			return sessions.Verdict{}, err
		case time.Now().After(deadline):
			return sessions.Verdict{}, ErrPending
		case err != nil:
			time.Sleep(retryInterval)
		}
	}
}

// deliveredApproval is for a wait that was cut off. Its supervisor may have died between recording
// an approval as delivered and sending it, and a session does not come back after that.
func (s Session) deliveredApproval() (sessions.Verdict, bool) {
	if review, folder := s.latestReview(); review != nil && review.Phase == sessions.Approved && review.Delivered() {
		return review.Verdict(string(folder)), true
	}
	return sessions.Verdict{}, false
}

// finalVerdict is the verdict that an ended session left, or else why there is none.
func (s Session) finalVerdict(err error, existed bool) (sessions.Verdict, error) {
	if verdict, ok := s.Home.CollectPendingVerdict(s.Who.ID()); ok {
		return verdict, nil
	}
	switch {
	case !errors.Is(err, ErrNoSession):
		return sessions.Verdict{}, fmt.Errorf("%w. That is no verdict; `gloss open <url>` starts again", err)
	case existed:
		err = errors.New("session ended with no verdict: `gloss open <url>` starts again")
	}
	return sessions.Verdict{}, s.withNotices(err)
}
