package client

// Sessions that run on a desktop which has attached this machine. Commands reach them through the relay.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/link"
	"gloss/supervisor/sandbox"
)

const (
	// reconnectTimeout is how long a command waits for a link that is down to reconnect.
	reconnectTimeout = 3 * time.Second
	linkTimeout      = 14500 * time.Millisecond
	// copyTimeout is the timeout for a call that waits for pictures to be copied.
	copyTimeout = 50 * time.Second
)

// IsAttached reports whether a desktop is linked to this machine now.
func IsAttached(h home.Home) bool {
	_, ok := h.Relay().Supervisor()
	return ok
}

// DesktopSessions returns the ids of the desktop's sessions that were running, or had an uncollected verdict, at the
// last contact.
func DesktopSessions(h home.Home) []string {
	return slices.DeleteFunc(h.DesktopSessionIDs(), func(id string) bool { return !isLiveOnDesktop(h, id) })
}

func isLiveOnDesktop(h home.Home, id string) bool {
	return runsOnDesktop(h, id) || hasVerdictOnDesktop(h, id)
}

func runsOnDesktop(h home.Home, id string) bool {
	known, ok := h.DesktopSession(id)
	return ok && known.Running
}

func hasVerdictOnDesktop(h home.Home, id string) bool {
	known, ok := h.DesktopSession(id)
	return ok && !known.Running && (known.Pending || h.Handover(id) != home.Handover{})
}

// reviewedOnDesktop reports whether the session's current or latest review is on the desktop.
func (s Session) reviewedOnDesktop() bool {
	_, ok := s.Home.DesktopSession(s.Who.ID())
	return ok
}

// opensOnDesktop reports whether an open should go to the desktop. A running session stays on its current machine.
func (s Session) opensOnDesktop() bool {
	return runsOnDesktop(s.Home, s.Who.ID()) || IsAttached(s.Home) && !s.Home.HasRecord(s.Who.ID())
}

// connectToDesktop returns a client only while the relay that opened the port holds its lock.
func (s Session) connectToDesktop() (httpapi.Client, error) {
	known, _ := s.Home.DesktopSession(s.Who.ID())
	if relay, ok := s.Home.Relay().Supervisor(); !ok || relay.PID != known.State.PID {
		return httpapi.Client{}, link.ErrDown
	}
	return httpapi.Client{Port: known.State.Port, Token: known.State.Token}, sandbox.CheckReachable(s.Home.Relay())
}

// explainUnreachable reports an unreachable session as a link failure if the session is on the desktop.
func (s Session) explainUnreachable(err error) error {
	if errors.Is(err, httpapi.ErrUnreachable) && s.reviewedOnDesktop() {
		return link.ErrDown
	}
	return withNextStep(err)
}

// tryRelay makes one call to the relay, without retrying.
func tryRelay(ctx context.Context, h home.Home, endpoint string, body, result any, limit time.Duration) error {
	relay, ok := h.Relay().Supervisor()
	switch {
	case !ok:
		return link.ErrDown
	case relay.Protocol != link.Protocol:
		return fmt.Errorf("this machine's relay is Gloss %s, which this version cannot talk to: run `gloss attach` again on the desktop", relay.Version)
	}
	err := launch.Client(relay).Post(ctx, endpoint, body, result, limit)
	if errors.Is(err, httpapi.ErrUnreachable) || httpapi.Status(err) == http.StatusUnauthorized {
		return cmp.Or(sandbox.CheckReachable(h.Relay()), link.ErrDown)
	}
	return err
}

// callRelay makes a call to the relay, and retries while the link is reconnecting.
func callRelay(ctx context.Context, h home.Home, endpoint string, body, result any, limit time.Duration) error {
	for deadline := time.Now().Add(reconnectTimeout); ; time.Sleep(retryInterval) {
		err := tryRelay(ctx, h, endpoint, body, result, limit)
		if httpapi.Status(err) != http.StatusServiceUnavailable || time.Now().After(deadline) || ctx.Err() != nil {
			return err
		}
	}
}

func (s Session) openOnDesktop(ctx context.Context, to Destination, options OpenOptions) (OpenResult, error) {
	request := link.OpenRequest{SessionRef: link.RefOf(s.Who), Branch: s.Who.Branch(), URL: to.URL, Agent: options.Agent, KeepLogin: options.KeepLogin, Live: options.Live}
	request.Client, request.Raise = options.Client, to.raise
	var opened link.OpenResult
	if err := callRelay(ctx, s.Home, link.OpenEndpoint, request, &opened, linkTimeout); err != nil {
		return OpenResult{}, err
	}
	return withLoadWarnings(to, opened.OpenResult, opened.Notices), nil
}

// waitOnDesktop keeps waiting while the link is down, because the reviewer may still be writing comments.
func (s Session) waitOnDesktop(ctx context.Context, timeout time.Duration) (*Delivery, error) {
	id, deadline := s.Who.ID(), time.Now().Add(timeout)
	bounded, cancel := context.WithDeadline(ctx, deadline.Add(reconnectTimeout))
	defer cancel()
	for {
		var verdict *sessions.Verdict
		hold := min(max(time.Until(deadline), 0), httpapi.LongestHold)
		err := tryRelay(bounded, s.Home, link.SessionPath(id)+link.VerdictEndpoint, link.VerdictRequest{Hold: hold}, &verdict, hold+copyTimeout)
		down := httpapi.Status(err) == http.StatusServiceUnavailable
		switch {
		case err == nil && verdict != nil:
			return &Delivery{Verdict: *verdict, handedOver: func() error { return s.Home.RemoveHandover(id) }}, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case httpapi.Status(err) == http.StatusGone:
			return nil, fmt.Errorf("%w. There is no verdict; `gloss open <url>` starts a new session", err)
		case err != nil && !down:
			return nil, err
		case time.Now().After(deadline) && down:
			return nil, fmt.Errorf("%w (%w)", ErrPending, err)
		case time.Now().After(deadline):
			return nil, ErrPending
		case down:
			time.Sleep(5 * retryInterval)
		}
	}
}

func closeOnDesktop(ctx context.Context, h home.Home, id string) (closed bool, err error) {
	err = callRelay(ctx, h, link.SessionPath(id)+link.CloseEndpoint, nil, &closed, linkTimeout)
	return closed, err
}

// ListOnDesktop lists this machine's sessions on the desktop. If there are none, a missing link is not an error.
func ListOnDesktop(ctx context.Context, h home.Home) (list []httpapi.SessionSummary, err error) {
	if IsAttached(h) || slices.ContainsFunc(h.DesktopSessionIDs(), func(id string) bool { return runsOnDesktop(h, id) }) {
		err = callRelay(ctx, h, link.ListEndpoint, nil, &list, linkTimeout)
	}
	return list, err
}

func (s Session) exportFromDesktop() (sessions.Record, []string, error) {
	var result link.ExportResult
	err := callRelay(context.Background(), s.Home, link.SessionPath(s.Who.ID())+link.ExportEndpoint, link.RefOf(s.Who), &result, copyTimeout)
	return result.Record, result.Warnings, err
}

// reviewFromDesktop returns the review without its comments, or nil if there is no review or the link is down.
func (s Session) reviewFromDesktop() (review *sessions.Review) {
	_ = tryRelay(context.Background(), s.Home, link.SessionPath(s.Who.ID())+link.ReviewEndpoint, nil, &review, reconnectTimeout)
	return review
}

// forgetOnDesktop calls one of the forget endpoints, if a desktop is attached or has data of these sessions.
func forgetOnDesktop(h home.Home, ids []string, endpoint string, body any) (reviews int, err error) {
	ids = slices.DeleteFunc(ids, func(id string) bool {
		_, known := h.DesktopSession(id)
		return !known
	})
	if len(ids) == 0 && !IsAttached(h) {
		return 0, nil
	}
	if err := callRelay(context.Background(), h, endpoint, body, &reviews, linkTimeout); err != nil {
		return 0, err
	}
	for _, id := range ids {
		if !runsOnDesktop(h, id) {
			err = errors.Join(err, h.RemoveDesktopSession(id))
		}
	}
	return reviews, err
}

// ForgetAll deletes every login and every ended review, including those that this machine has on its desktop, and
// counts the reviews.
func ForgetAll(h home.Home) (reviews int, err error) {
	reviews, err = h.ForgetAll()
	there, failure := forgetOnDesktop(h, h.DesktopSessionIDs(), link.ForgetAllEndpoint, nil)
	return reviews + there, errors.Join(err, failure)
}
