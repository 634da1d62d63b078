package client

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/link"
	"gloss/supervisor/sandbox"
)

// Close returns when the session's window, port and state file are gone, and reports whether there was a session.
// It drops a verdict that nobody has collected, and starts nothing.
func (s Session) Close(ctx context.Context) (closed bool, err error) {
	return closeByID(ctx, s.Home, s.nearest(Session.exists, Session.hasPendingVerdict).Who.ID())
}

// CloseAll closes every session, and counts them.
func CloseAll(ctx context.Context, h home.Home) (count int, err error) {
	ids := slices.Concat(h.RecordIDs(), h.StateIDs(), h.PendingVerdictIDs(), DesktopSessions(h))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		closed, failure := closeByID(ctx, h, id)
		if errors.Is(failure, sandbox.ErrSandboxed) || errors.Is(failure, link.ErrDown) {
			return count, failure
		}
		if err = errors.Join(err, failure); closed {
			count++
		}
	}
	return count, err
}

func closeByID(ctx context.Context, h home.Home, id string) (closed bool, err error) {
	if isLiveOnDesktop(h, id) {
		return closeOnDesktop(ctx, h, id)
	}
	const timeout = 20 * time.Second
	closed = h.HasRecord(id)
	for deadline := time.Now().Add(timeout); h.HasRecord(id) || slices.Contains(h.StateIDs(), id); time.Sleep(retryInterval) {
		if err = tryClose(ctx, h, id); err == nil && !h.HasRecord(id) {
			break
		}
		if blocked := cmp.Or(sandbox.CheckReachable(h), sandbox.Explain(h, err)); errors.Is(blocked, sandbox.ErrSandboxed) {
			return false, blocked
		}
		if time.Now().After(deadline) || ctx.Err() != nil {
			return false, withNextStep(errors.Join(httpapi.ErrUnreachable, err))
		}
	}
	return closed, h.DropPendingVerdict(id)
}

// tryClose asks the supervisor to close the session. If none is running, it takes the supervisor's lock and ends the
// session itself.
func tryClose(ctx context.Context, h home.Home, id string) error {
	if client, ok := apiClient(h, id); ok {
		return client.Close(ctx)
	}
	if supervisor, ok := h.Supervisor(); ok {
		list, err := launch.Client(supervisor).List(ctx)
		matches := func(l httpapi.SessionSummary) bool { // A remote session's id ends with its id on its own machine.
			return strings.HasSuffix(id, home.Identity{Dir: l.Cwd, Name: l.Name}.ID())
		}
		if err != nil || slices.ContainsFunc(list, matches) {
			return errors.Join(err, errors.New("the session's state file is not there yet"))
		}
		return h.EndSession(id) // The supervisor could not resume this session.
	}
	lock, err := h.TryLock()
	if lock == nil {
		return errors.Join(err, errors.New("a supervisor is starting or stopping"))
	}
	return errors.Join(h.EndSession(id), lock.Release())
}
