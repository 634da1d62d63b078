package session

// The agent's side: the methods of [httpapi.Session].

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/ledger"
)

// Health is the session at a glance.
func (s *Session) Health() httpapi.Health {
	review := s.review()
	s.mu.Lock()
	defer s.mu.Unlock()
	return httpapi.Health{OK: true, PID: os.Getpid(), URL: s.kept.Page, Phase: review.Phase, Round: review.Round, ReviewID: review.ID}
}

// State is the review as it stands.
func (s *Session) State() sessions.State {
	snapshot := s.ledger.Snapshot()
	return snapshot.Review.State(string(snapshot.Folder))
}

// Verdict delivers the verdict, waiting for one until ctx ends.
func (s *Session) Verdict(ctx context.Context) (sessions.Verdict, error) {
	for {
		snapshot := s.ledger.Snapshot()
		verdict, err := s.ledger.Deliver()
		if err != nil {
			return sessions.Verdict{}, s.forAgent(err)
		}
		if verdict != nil {
			s.log.Info().Int("round", verdict.Round).Bool("approved", verdict.Approved).Msg("delivered")
			s.soon()
			return *verdict, nil
		}
		select {
		case <-snapshot.Outdated:
		case <-s.stopped:
		case <-ctx.Done():
			return sessions.Verdict{}, ctx.Err()
		}
	}
}

// Working marks the agent as working on the round.
func (s *Session) Working(message string) error {
	return s.forAgent(s.change("working", func(r *sessions.Review) error { return r.Work(message, now()) }))
}

// Reply puts the agent's answer under a comment.
func (s *Session) Reply(id string, reply sessions.Reply) error {
	return s.forAgent(s.change("reply", func(r *sessions.Review) error { return r.Answer(id, reply, now()) }))
}

// Ready hands the review back, and returns when every tab has reloaded or has had long enough.
func (s *Session) Ready(summary string, reload bool) (httpapi.ReadyResult, error) {
	var browserWork sync.WaitGroup
	defer browserWork.Wait()
	ctx, cancel := context.WithTimeout(s.life, loadLimit)
	defer cancel()

	// The browser gets ready while the disk is written. No tab reloads until both are done.
	goAhead := make(chan struct{})
	var forgetting sync.WaitGroup
	err := s.change("ready", func(r *sessions.Review) error {
		if err := r.Ready(summary, now()); err != nil {
			return err
		}
		w, tabs := s.outdate(reload)
		if w != nil {
			forgetting.Go(func() { w.forgetCache(ctx) })
		}
		for _, t := range tabs {
			browserWork.Go(func() { t.reload(ctx, goAhead) })
		}
		return nil
	})
	forgetting.Wait()
	if err != nil {
		return httpapi.ReadyResult{}, s.forAgent(err)
	}
	close(goAhead)
	browserWork.Wait()
	return httpapi.ReadyResult{}, nil
}

// outdate drops the old code's problems, and gives the window, if there is one, and the tabs that must reload.
func (s *Session) outdate(reload bool) (*window, []*tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems = nil
	if s.window == nil || !reload {
		return s.window, nil
	}
	tabs := slices.DeleteFunc(slices.Clone(s.window.tabs), func(t *tab) bool { return t.URL() == "" })
	// Before any bar hears that pictures are due: these pages still show the old code.
	for _, t := range tabs {
		t.outdated = true
	}
	return s.window, tabs
}

// forgetCache is needed because a reload asks again for the page alone, and a plain file server lets the browser keep old styles for hours.
func (w *window) forgetCache(ctx context.Context) {
	if err := w.context.ClearCache(ctx); err != nil {
		w.session.log.Warn().Err(err).Msg("could not empty the cache")
	}
}

func (t *tab) reload(ctx context.Context, goAhead <-chan struct{}) {
	select {
	case <-goAhead:
	case <-ctx.Done():
		return
	}
	if err := t.Reload(ctx); err != nil {
		t.session.log.Warn().Err(err).Msg("a tab has not reloaded")
	}
}

// forAgent tells an agent whose call came too late why the session stopped.
func (s *Session) forAgent(err error) error {
	if errors.Is(err, ledger.ErrClosed) {
		<-s.stopped
		return s.farewell
	}
	return err
}
