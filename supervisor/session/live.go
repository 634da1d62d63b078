package session

// Live mode: when the queued comments are sent. Package sessions decides which comments those are.

import (
	"context"
	"errors"
	"slices"
	"time"

	"gloss/bar"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/health"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/window"
)

var errNothingQueued = errors.New("no queued comment can go now")

// SetLive sends nothing: see [sessions.Review.SetLive].
func (a agent) SetLive(on bool) error { return a.explain(a.session.setLive(on)) }

func (s *Session) setLive(on bool) error {
	return s.change("live", func(r *sessions.Review) error { return r.SetLive(on) })
}

func (r *reviewer) setLive(request bar.SwitchRequest) error {
	if !request.On {
		return r.session.setLive(false)
	}
	send := r.session.prepareLiveRound(r.tab, r.message.Page)
	return r.session.change("go live", func(review *sessions.Review) error {
		err := review.GoLive()
		if err == nil {
			send(review)
		}
		return err
	})
}

// prepareLiveRound reads what a round needs from the window, which must not be called during a change to the review.
// tab may be nil. Call the returned function within a change: it sends the queued comments that are ready, and reports
// whether there were any.
func (s *Session) prepareLiveRound(tab *window.Tab, page string) func(*sessions.Review) bool {
	problems, oldErrors, editing := s.window.Problems(), s.window.ErrorKeys(), s.commentsBeingEdited()
	if tab != nil {
		problems = health.WithHealth(problems, page, s.health(tab))
	}
	return func(r *sessions.Review) bool {
		sent := s.readyCalls.Load() == 0 && r.SendQueued(editing, redact.URL(page), problems, now())
		if sent {
			r.RecordOldErrors(oldErrors)
		}
		return sent
	}
}

// sendQueued sends the comments that had to wait: for the agent, a capture, an edit, the disk or a new supervisor.
func (s *Session) sendQueued() {
	if r := s.review.Review(); !r.HasQueued() || len(r.ReadyToSend(s.commentsBeingEdited(), now())) == 0 {
		return
	}
	send := s.prepareLiveRound(s.window.PeekCurrentTab(), s.window.Page())
	err := s.review.Change(func(r *sessions.Review) error {
		if !send(r) {
			return errNothingQueued
		}
		return nil
	})
	if !errors.Is(err, errNothingQueued) {
		_ = s.publish("send the queued comments", err) // They stay queued, and the next check tries again.
	}
}

// commentsBeingEdited returns the ids of the comments that are open for editing in any tab.
func (s *Session) commentsBeingEdited() (ids []string) {
	for _, draft := range s.window.Snapshot().Drafts {
		for _, note := range draft.Notes {
			ids = append(ids, note.Edits)
		}
	}
	return ids
}

// awaitPictures is the last step of a ready that has comments to send. It keeps the agent waiting, so that the code
// does not change, until each After has had its first try and the queued comments have their captures. An After that is
// unfinished when ctx ends stays due, and is taken at the next ready.
func (s *Session) awaitPictures(ctx context.Context) {
	isComing := func(target sessions.Comment) bool { return target.AfterState() == sessions.AfterComing }
	isPending := func(r *sessions.Review) bool {
		return r.HasQueued() && (slices.ContainsFunc(r.AwaitingAfter(), isComing) || r.QueueAwaitsCapture(now()))
	}
	for isPending(s.review.Review()) && s.window.PeekCurrentTab() != nil {
		if !chans.Sleep(ctx, 50*time.Millisecond) {
			return
		}
	}
}
