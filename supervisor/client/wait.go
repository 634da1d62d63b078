package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
)

// ErrPending is the error of a wait whose time ran out. Nothing is lost: wait again.
var ErrPending = errors.New("no verdict yet: run `gloss wait` again")

// Forever is a timeout so long that it never expires.
const Forever = 100 * 365 * 24 * time.Hour

// restartTimeout is how long a wait allows for a stopped supervisor to start again.
const restartTimeout = 10 * time.Second

// Delivery is a verdict on its way to the agent. A verdict from an ended session is delivered only once, so the caller
// must call Confirm after passing it on, and Release otherwise.
type Delivery struct {
	Verdict sessions.Verdict

	claim *home.VerdictClaim // nil if the session is running, because it then repeats the verdict until it is answered
	// handedOver is set in place of claim for a verdict from a desktop.
	handedOver func() error
}

// Confirm records that the agent has the verdict.
func (d *Delivery) Confirm() error {
	if d.handedOver != nil {
		return d.handedOver()
	}
	if d.claim == nil {
		return nil
	}
	return d.claim.Confirm()
}

// Release leaves the verdict for the next wait, unless it has been confirmed.
func (d *Delivery) Release() {
	if d.claim != nil {
		d.claim.Release()
	}
}

// SetClient tells a running session which MCP client is about to wait.
func (s Session) SetClient(ctx context.Context, name string) {
	if client, err := s.nearest(Session.exists).connect(); err == nil {
		_ = client.SetClient(ctx, name) // If the session cannot be reached, the wait that follows reports that.
	}
}

// Wait blocks until there is a verdict, and keeps waiting through crashes and restarts of the supervisor and the
// browser.
func (s Session) Wait(ctx context.Context, timeout time.Duration) (*Delivery, error) {
	s = s.nearest(Session.exists, Session.hasPendingVerdict)
	if isLiveOnDesktop(s.Home, s.Who.ID()) {
		return s.waitOnDesktop(ctx, timeout)
	}
	existed, deadline := s.exists(), time.Now().Add(timeout)
	// The supervisor responds at the deadline. Disconnecting first could lose a verdict that it counts as delivered.
	bounded, cancel := context.WithDeadline(ctx, deadline.Add(2*time.Second))
	defer cancel()

	interrupted := false // a supervisor died during our request
	reviewID := ""       // of the review that we are waiting on
	for lastContact := time.Now(); ; {
		client, err := s.connectOrRestart(bounded)
		if err == nil {
			if health, err := client.Health(bounded); err == nil {
				reviewID = health.ReviewID
			}
			var verdict *sessions.Verdict
			if verdict, err = client.Verdict(bounded, min(max(time.Until(deadline), 0), httpapi.LongestHold)); verdict != nil {
				return &Delivery{Verdict: *verdict}, nil
			}
			lastContact, interrupted = time.Now(), errors.Is(err, httpapi.ErrUnreachable)
		}
		switch missing := errors.Is(err, ErrNoSession); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case httpapi.Status(err) == http.StatusGone, missing && !s.Home.HasRecord(s.Who.ID()):
			if approval, ok := s.deliveredApproval(); ok && interrupted && approval.ReviewID == reviewID {
				return &Delivery{Verdict: approval}, nil
			}
			return s.finalVerdict(bounded, err, existed)
		case missing && time.Since(lastContact) > restartTimeout:
			return nil, err
		case err != nil && !s.isTransient(err) && bounded.Err() == nil:
			return nil, err
		case time.Now().After(deadline):
			return nil, ErrPending
		case err != nil:
			time.Sleep(retryInterval)
		}
	}
}

// deliveredApproval recovers an approval for a wait that was interrupted. The supervisor may have died after recording
// the approval as delivered but before sending it, and such a session is not resumed.
func (s Session) deliveredApproval() (sessions.Verdict, bool) {
	if review, folder := s.latestReview(); review != nil && review.Phase == sessions.Approved && review.Delivered() {
		return review.Verdict(string(folder)), true
	}
	return sessions.Verdict{}, false
}

// finalVerdict returns the verdict that an ended session left, or an error that says why there is none.
func (s Session) finalVerdict(ctx context.Context, err error, existed bool) (*Delivery, error) {
	if claim, ok := s.Home.ClaimPendingVerdict(ctx, s.Who.ID()); ok {
		return &Delivery{Verdict: claim.Verdict, claim: claim}, nil
	}
	switch {
	case ctx.Err() != nil && s.hasPendingVerdict(): // Another wait is still printing it, and may yet fail.
		return nil, ErrPending
	case !errors.Is(err, ErrNoSession):
		return nil, fmt.Errorf("%w. There is no verdict; `gloss open <url>` starts a new session", err)
	case existed:
		err = errors.New("session ended with no verdict: `gloss open <url>` starts a new session")
	}
	return nil, s.withNotices(err)
}
