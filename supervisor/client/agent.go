package client

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
)

// Working marks the agent as working on the round.
func (s Session) Working(ctx context.Context, message string) error {
	if err := checkLength("message", message, sessions.MaxMessageLength); err != nil {
		return err
	}
	return s.callWithRetry(ctx, func(c httpapi.Client) error { return c.Working(ctx, message) })
}

// Ready hands the review back, and returns after the reload.
func (s Session) Ready(ctx context.Context, summary string, reload bool) (result httpapi.ReadyResult, err error) {
	if err := checkLength("summary", summary, sessions.MaxSummaryLength); err != nil {
		return result, err
	}
	var before httpapi.Health // the session's health at the first attempt
	var interruption error
	err = s.callWithRetry(ctx, func(c httpapi.Client) (err error) {
		// A dying supervisor can still hold its lock, so every attempt must check that the session responds.
		health, err := c.Health(ctx)
		if err != nil {
			return err
		}
		if interruption == nil {
			before = health
		} else if before.Phase == sessions.Submitted || before.Phase == sessions.Working {
			// The supervisor may have saved the ready and then died during the reload. Do not send it twice: in live
			// mode a second ready could answer the next round.
			switch review, _ := s.nearest(Session.exists).latestReview(); {
			case review == nil:
				return interruption
			case review.ID == before.ReviewID && review.IsAnswered(before.Round-1):
				result.Phase = review.Phase
				return nil
			}
		}
		result, err = c.Ready(ctx, summary, reload)
		interruption = err
		return err
	})
	return result, err
}

// Look asks the session to photograph and check its pages.
func (s Session) Look(ctx context.Context, request httpapi.LookRequest) (result httpapi.LookResult, err error) {
	err = s.callWithRetry(ctx, func(c httpapi.Client) (err error) {
		result, err = c.Look(ctx, request)
		return err
	})
	return result, err
}

// Reply answers the comments that ids names, as in "c1" or "c1, c3-c5".
func (s Session) Reply(ctx context.Context, ids string, reply sessions.Reply, options []httpapi.OptionRequest) (result httpapi.ReplyResult, err error) {
	if err := checkLength("reply", reply.Body, sessions.MaxCommentLength); err != nil {
		return result, err
	}
	err = s.callWithRetry(ctx, func(c httpapi.Client) (err error) {
		result, err = c.Reply(ctx, httpapi.ReplyRequest{ID: ids, Status: reply.Status, Body: reply.Body, Options: options})
		return err
	})
	return result, err
}

// Replied returns the confirmation message for a reply.
func Replied(ids string, status sessions.ReplyStatus) string {
	items, _ := sessions.ParseCommentList(ids) // The session has checked them.
	if status == sessions.Done {
		return fmt.Sprintf("Replied to %s.", strings.Join(items, ", "))
	}
	return fmt.Sprintf("Replied to %s with the status %s.", strings.Join(items, ", "), status)
}

// checkLength repeats the session's length check, because a text that is too large for a request never reaches the
// session.
func checkLength(what, text string, limit int) error {
	return sessions.CheckLength(what, strings.TrimSpace(text), limit)
}

// callWithRetry makes a call, and retries while the supervisor is dead or restarting.
func (s Session) callWithRetry(ctx context.Context, call func(httpapi.Client) error) error {
	const timeout = 3 * time.Second
	s = s.nearest(Session.exists)
	for deadline := (time.Time{}); ; time.Sleep(retryInterval) {
		client, err := s.connectOrRestart(ctx)
		if err == nil {
			err = call(client)
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(timeout)
		}
		switch {
		case errors.Is(err, ErrNoSession) && !s.isTransient(err):
			return s.nearest(Session.hasReview).explainEnded(err)
		case !s.isTransient(err), errors.Is(err, context.DeadlineExceeded), time.Now().After(deadline), ctx.Err() != nil:
			return s.explainUnreachable(err)
		}
	}
}

// explainEnded tells an agent whose session has ended that it should still finish the round that it collected.
func (s Session) explainEnded(err error) error {
	if review, _ := s.latestReview(); review != nil && review.Phase != sessions.Approved && review.Delivered() {
		return fmt.Errorf("%w %s: it ended after round %d was collected. Finish that round all the same; `gloss open <url>` then starts a new review",
			ErrNoSession, s.describe(), review.Round-1)
	}
	return err
}
