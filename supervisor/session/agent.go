package session

import (
	"context"
	"errors"
	"os"

	"gloss/browser/redact"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/review"
)

// agent answers the session's HTTP API: it is an [httpapi.Session]. Nothing here writes a comment or gives a verdict.
type agent struct{ session *Session }

func (a agent) Health() httpapi.Health {
	r := a.session.review.Review()
	return httpapi.Health{
		OK: true, PID: os.Getpid(), URL: redact.URL(a.session.window.Page()), Phase: r.Phase, Round: r.Round, ReviewID: r.ID, Live: r.Live,
		LastOrigin: a.session.window.LastOrigin(), Capabilities: httpapi.Capabilities{Navigate: true, Reload: true, Close: true, Reviews: true},
	}
}

func (a agent) State() sessions.State {
	snapshot := a.session.review.See()
	return snapshot.Review.State(string(snapshot.Folder))
}

func (a agent) Verdict(ctx context.Context) (sessions.Verdict, error) {
	s := a.session
	defer s.listen()()
	for {
		snapshot := s.review.Snapshot()
		verdict, err := s.review.Deliver()
		if err != nil {
			return sessions.Verdict{}, a.explain(err)
		}
		if verdict != nil {
			s.log.Info().Int("round", verdict.Round).Bool("approved", verdict.Approved).Msg("delivered")
			chans.Signal(s.dirty)
			return *verdict, nil
		}
		if round := int64(snapshot.Review.Round); s.awaitedRound.Swap(round) != round {
			s.log.Info().Int64("round", round).Msg("an agent is waiting")
		}
		select {
		case <-snapshot.Outdated:
		case <-s.stopped:
		case <-ctx.Done():
			return sessions.Verdict{}, ctx.Err()
		}
	}
}

func (a agent) Turn(ctx context.Context) (sessions.Turn, error) {
	if a.session.review.Snapshot().Review.Phase == sessions.Reviewing { // A hook that checks on a round is not waiting for a verdict.
		defer a.session.listen()()
	}
	for {
		snapshot := a.session.review.Snapshot()
		if snapshot.Review.Phase != sessions.Reviewing {
			return snapshot.Review.Turn(), nil
		}
		select {
		case <-snapshot.Outdated:
		case <-a.session.stopped:
			return sessions.Turn{}, a.session.stopReason().error
		case <-ctx.Done():
			return snapshot.Review.Turn(), nil
		}
	}
}

func (a agent) Working(message string) error {
	return a.explain(a.session.change("working", func(r *sessions.Review) error { return r.Work(message, now()) }))
}

// Close also drops a verdict that nobody has collected.
func (a agent) Close() {
	s := a.session
	s.cancel(&stopReason{endedError("it was closed with `gloss close`"), func() error { return s.shared.Home.EndSession(s.id) }})
	<-s.stopped
	// If the session was already stopping for another reason, that stop has kept the verdict, so drop it here.
	s.logError(s.shared.Home.DropPendingVerdict(s.id), "could not drop the verdict")
}

// explain tells an agent whose call came too late why the session stopped.
func (a agent) explain(err error) error {
	if errors.Is(err, review.ErrClosed) {
		<-a.session.stopped
		return a.session.stopReason().error
	}
	return err
}
