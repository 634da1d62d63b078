package client

// The implementation of `gloss hook`, which wakes an agent that is not waiting when a verdict arrives.

import (
	"context"
	"errors"
	"net/http"
	"os"
	"slices"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/link"
)

const (
	// collectGrace is how long a wait that is already in flight has to collect a verdict before the agent is woken for it.
	collectGrace = time.Second
	// listenHold is how soon a listener notices that a newer one has taken over.
	listenHold = 5 * time.Second
	// roundPoll is how often a listener polls while the agent is working on a round.
	roundPoll = time.Second
)

// SetListener makes a conversation the one to wake for the running review. If the review already has another
// conversation, it is replaced only if replace is set.
func (s Session) SetListener(ctx context.Context, conversation string, replace bool) error {
	status, err := s.Status(ctx)
	if errors.Is(err, ErrNoSession) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = s.Home.UpdateListener(status.ID(), func(l *home.Listener) bool {
		if !replace && l.ReviewID == status.ReviewID && l.Conversation != conversation {
			return false
		}
		*l = home.Listener{Conversation: conversation, Who: status.Identity, ReviewID: status.ReviewID}
		return true
	})
	return err
}

// ForgetWake lets the next Listen report the same verdict again, after the agent could not be woken for it.
func (s Session) ForgetWake() error {
	_, err := s.Home.UpdateListener(s.Who.ID(), func(stored *home.Listener) bool {
		stored.WokenFor = 0
		return true
	})
	return err
}

func needsWake(listener home.Listener, turn sessions.Turn) bool {
	return turn.Uncollected && turn.SentAt != listener.WokenFor
}

// Listen waits for an uncollected verdict in any of a conversation's reviews, and returns that session. It reports each
// verdict once, and leaves it for Wait to collect. It returns nil if no review is waiting for its reviewer, or if a
// newer call has taken over. With throughRounds it also waits while the agent has a round, because the reviewer can
// withdraw that round and submit again.
func Listen(ctx context.Context, h home.Home, conversation string, throughRounds bool) (*home.Identity, error) {
	listeners := h.Listeners(conversation)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type outcome struct {
		listener home.Listener
		turn     sessions.Turn
		err      error
	}
	outcomes := make(chan outcome, len(listeners))
	for _, listener := range listeners {
		listener.HookPID = os.Getpid()
		go func() {
			turn, err := Session{Home: h, Who: listener.Who}.listen(ctx, listener, throughRounds)
			outcomes <- outcome{listener, turn, err}
		}()
	}
	var failures error
	for range listeners {
		next := <-outcomes
		wake, err := h.UpdateListener(next.listener.Who.ID(), func(stored *home.Listener) bool {
			isNew := *stored == next.listener && needsWake(*stored, next.turn)
			stored.WokenFor = next.turn.SentAt
			return isNew
		})
		if wake {
			return &next.listener.Who, nil
		}
		failures = errors.Join(failures, next.err, err)
	}
	return nil, failures
}

// listen waits until the reviewer's turn is over. It returns the zero Turn if the review has ended, or another listener
// has taken over.
func (s Session) listen(ctx context.Context, listener home.Listener, throughRounds bool) (sessions.Turn, error) {
	if !throughRounds { // A call that has nothing to wait for must not take over from one that is still waiting.
		turn, err := s.turn(ctx, 0)
		if err != nil || turn.ReviewID == listener.ReviewID && turn.Phase != sessions.Reviewing && !needsWake(listener, turn) {
			return sessions.Turn{}, err
		}
	}
	claimed, err := s.Home.UpdateListener(s.Who.ID(), func(stored *home.Listener) bool {
		stored.HookPID = listener.HookPID
		return *stored == listener
	})
	if !claimed {
		return sessions.Turn{}, err
	}
	var previous sessions.Turn
	for slices.Contains(s.Home.Listeners(listener.Conversation), listener) {
		turn, err := s.turn(ctx, listenHold)
		switch {
		case err != nil:
			return sessions.Turn{}, err
		case turn.ReviewID != listener.ReviewID:
			_, err := s.Home.UpdateListener(s.Who.ID(), func(stored *home.Listener) bool {
				isOurs := *stored == listener
				*stored = home.Listener{}
				return isOurs
			})
			return sessions.Turn{}, err
		case needsWake(listener, turn) && turn != previous:
			time.Sleep(collectGrace)
		case turn.Phase == sessions.Reviewing: // The request has already waited.
		case needsWake(listener, turn), turn.Phase == sessions.Approved, !throughRounds:
			return turn, nil
		default:
			time.Sleep(roundPoll)
		}
		previous = turn
	}
	return sessions.Turn{}, nil
}

// turn fetches the session's turn, and retries during a restart or while the link is down. It returns the zero Turn for
// a session that has ended and left no verdict.
func (s Session) turn(ctx context.Context, hold time.Duration) (turn sessions.Turn, err error) {
	for started := time.Now(); ; time.Sleep(5 * retryInterval) {
		client, err := s.connectOrRestart(ctx)
		if err == nil {
			turn, err = client.Turn(ctx, hold)
		}
		switch {
		case err == nil:
			return turn, nil
		case ctx.Err() != nil:
			return turn, ctx.Err()
		case !s.exists():
			if review, _ := s.latestReview(); review != nil && s.hasPendingVerdict() {
				return review.Turn(), nil
			}
			return sessions.Turn{}, nil
		case errors.Is(err, link.ErrDown), s.reviewedOnDesktop() && s.isTransient(err):
		case !s.isTransient(err) && httpapi.Status(err) != http.StatusGone, time.Since(started) > listenHold+restartTimeout:
			return turn, err
		}
	}
}
