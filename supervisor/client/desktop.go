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
	// linkPatience is how long a command gives a link that is down to come back.
	linkPatience = 3 * time.Second
	linkLimit    = 14500 * time.Millisecond
	// copyLimit is for a call whose answer waits for pictures to be copied.
	copyLimit = 50 * time.Second
)

// IsAttached reports whether a desktop is linked to this machine now.
func IsAttached(h home.Home) bool {
	_, ok := h.Relay().Supervisor()
	return ok
}

// DesktopSessions are the ids of those that were running, or had left a verdict, when the desktop was last heard from.
func DesktopSessions(h home.Home) []string {
	return slices.DeleteFunc(h.DesktopSessionIDs(), func(id string) bool { return !isLiveOnDesktop(h, id) })
}

func isLiveOnDesktop(h home.Home, id string) bool {
	return runsOnDesktop(h, id) || pendsOnDesktop(h, id)
}

func runsOnDesktop(h home.Home, id string) bool {
	known, ok := h.DesktopSession(id)
	return ok && known.Running
}

func pendsOnDesktop(h home.Home, id string) bool {
	known, ok := h.DesktopSession(id)
	return ok && !known.Running && (known.Pending || h.Handover(id) != home.Handover{})
}

// reviewedOnDesktop reports whether the session's current or latest review is there.
func (s Session) reviewedOnDesktop() bool {
	_, ok := s.Home.DesktopSession(s.Who.ID())
	return ok
}

// opensOnDesktop reports whether an open goes there. A session stays where it is running.
func (s Session) opensOnDesktop() bool {
	return runsOnDesktop(s.Home, s.Who.ID()) || IsAttached(s.Home) && !s.Home.HasRecord(s.Who.ID())
}

// connectToDesktop gives a client only while the relay that took the port holds its lock.
func (s Session) connectToDesktop() (httpapi.Client, error) {
	known, _ := s.Home.DesktopSession(s.Who.ID())
	if relay, ok := s.Home.Relay().Supervisor(); !ok || relay.PID != known.State.PID {
		return httpapi.Client{}, link.ErrDown
	}
	return httpapi.Client{Port: known.State.Port, Token: known.State.Token}, sandbox.CheckReachable(s.Home.Relay())
}

// explainUnreachable blames the link, where the session is at the other end of one.
func (s Session) explainUnreachable(err error) error {
	if errors.Is(err, httpapi.ErrUnreachable) && s.reviewedOnDesktop() {
		return link.ErrDown
	}
	return withNextStep(err)
}

// tryRelay makes one call.
func tryRelay(ctx context.Context, h home.Home, route string, body, result any, limit time.Duration) error {
	relay, ok := h.Relay().Supervisor()
	switch {
	case !ok:
		return link.ErrDown
	case relay.Protocol != link.Protocol:
		return fmt.Errorf("this machine's relay is Gloss %s, which this version cannot talk to: run `gloss attach` again on the desktop", relay.Version)
	}
	err := launch.Client(relay).Post(ctx, route, body, result, limit)
	if errors.Is(err, httpapi.ErrUnreachable) || httpapi.Status(err) == http.StatusUnauthorized {
		return cmp.Or(sandbox.CheckReachable(h.Relay()), link.ErrDown)
	}
	return err
}

// callRelay rides out a link that is connecting again.
func callRelay(ctx context.Context, h home.Home, route string, body, result any, limit time.Duration) error {
	for deadline := time.Now().Add(linkPatience); ; time.Sleep(retryInterval) {
		err := tryRelay(ctx, h, route, body, result, limit)
		if httpapi.Status(err) != http.StatusServiceUnavailable || time.Now().After(deadline) || ctx.Err() != nil {
			return err
		}
	}
}

func (s Session) openOnDesktop(ctx context.Context, to Destination, options OpenOptions) (OpenResult, error) {
	request := link.OpenRequest{SessionRef: link.RefOf(s.Who), Branch: s.Who.Branch(), URL: to.URL, Agent: options.Agent, KeepLogin: options.KeepLogin, Live: options.Live}
	request.Client, request.Raise = options.Client, to.raise
	var opened link.OpenResult
	if err := callRelay(ctx, s.Home, link.OpenEndpoint, request, &opened, linkLimit); err != nil {
		return OpenResult{}, err
	}
	return withLoadWarnings(to, opened.OpenResult, opened.Notices), nil
}

// waitOnDesktop carries on for as long as the link is down: the reviewer may be writing all the while.
func (s Session) waitOnDesktop(ctx context.Context, timeout time.Duration) (*Delivery, error) {
	id, deadline := s.Who.ID(), time.Now().Add(timeout)
	bounded, cancel := context.WithDeadline(ctx, deadline.Add(linkPatience))
	defer cancel()
	for {
		var verdict *sessions.Verdict
		hold := min(max(time.Until(deadline), 0), httpapi.LongestHold)
		err := tryRelay(bounded, s.Home, link.SessionPath(id)+link.VerdictEndpoint, link.VerdictRequest{Hold: hold}, &verdict, hold+copyLimit)
		down := httpapi.Status(err) == http.StatusServiceUnavailable
		switch {
		case err == nil && verdict != nil:
			return &Delivery{Verdict: *verdict, handedOver: func() error { return s.Home.RemoveHandover(id) }}, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case httpapi.Status(err) == http.StatusGone:
			return nil, fmt.Errorf("%w. That is no verdict; `gloss open <url>` starts again", err)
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
	err = callRelay(ctx, h, link.SessionPath(id)+link.CloseEndpoint, nil, &closed, linkLimit)
	return closed, err
}

// ListOnDesktop is this machine's sessions there. With none and no link, that is no error.
func ListOnDesktop(ctx context.Context, h home.Home) (list []httpapi.SessionSummary, err error) {
	if IsAttached(h) || slices.ContainsFunc(h.DesktopSessionIDs(), func(id string) bool { return runsOnDesktop(h, id) }) {
		err = callRelay(ctx, h, link.ListEndpoint, nil, &list, linkLimit)
	}
	return list, err
}

func (s Session) exportFromDesktop() (sessions.Record, []string, error) {
	var result link.ExportResult
	err := callRelay(context.Background(), s.Home, link.SessionPath(s.Who.ID())+link.ExportEndpoint, link.RefOf(s.Who), &result, copyLimit)
	return result.Record, result.Warnings, err
}

// reviewFromDesktop has no comments, and is nil if there is none or the link is down.
func (s Session) reviewFromDesktop() (review *sessions.Review) {
	_ = tryRelay(context.Background(), s.Home, link.SessionPath(s.Who.ID())+link.ReviewEndpoint, nil, &review, linkPatience)
	return review
}

// forgetOnDesktop calls one of the routes for forgetting, if a desktop has anything of these sessions' to forget.
func forgetOnDesktop(h home.Home, ids []string, route string, body any) (reviews int, err error) {
	ids = slices.DeleteFunc(ids, func(id string) bool {
		_, known := h.DesktopSession(id)
		return !known
	})
	if len(ids) == 0 && !IsAttached(h) {
		return 0, nil
	}
	if err := callRelay(context.Background(), h, route, body, &reviews, linkLimit); err != nil {
		return 0, err
	}
	for _, id := range ids {
		if !runsOnDesktop(h, id) {
			err = errors.Join(err, h.RemoveDesktopSession(id))
		}
	}
	return reviews, err
}

// ForgetAll deletes every login and every ended review, this machine's on its desktop among them, and counts the reviews.
func ForgetAll(h home.Home) (reviews int, err error) {
	reviews, err = h.ForgetAll()
	there, failure := forgetOnDesktop(h, h.DesktopSessionIDs(), link.ForgetAllEndpoint, nil)
	return reviews + there, errors.Join(err, failure)
}
