package session

// The session's methods that the link to another machine calls.

import (
	"context"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/capture"
	"gloss/supervisor/workspace"
)

// Agent returns the interface that the session's HTTP API calls.
func (s *Session) Agent() httpapi.Session { return agent{s} }

// PeekVerdict waits for a verdict as the API does, but does not count it as delivered: the link may be dead.
func (s *Session) PeekVerdict(ctx context.Context) (sessions.Verdict, error) {
	defer s.listen()()
	for {
		snapshot := s.review.Snapshot()
		switch {
		case s.Stopping():
			<-s.stopped
			return sessions.Verdict{}, s.stopReason().error
		case snapshot.Review.Phase == sessions.Working:
			return sessions.Verdict{}, sessions.ErrWorking
		case snapshot.Review.HasVerdict():
			return snapshot.Review.Verdict(string(snapshot.Folder)), nil
		}
		select {
		case <-snapshot.Outdated:
		case <-s.stopped:
		case <-ctx.Done():
			return sessions.Verdict{}, ctx.Err()
		}
	}
}

func (s *Session) linkIsDown() bool {
	remote, ok := s.workspace.(workspace.Remote)
	return ok && !remote.Linked()
}

// awaitRemotePicks waits briefly for the other machine to find the elements' sources, since a sent comment never
// changes.
func (r *reviewer) awaitRemotePicks() {
	if !r.capturer.Remote {
		return
	}
	ctx, cancel := context.WithTimeout(r.session.ctx, capture.Limit)
	defer cancel()
	for _, key := range r.capturer.AwaitPicks(ctx) {
		r.pickFinished(key)
	}
}
