package main

// Checking a session's state and verdicts against the model.

import (
	"fmt"
	"reflect"
	"slices"

	"gloss/cmd/internal/harness"
)

// checkState says how a session's state differs from the model, if it does.
func (r review) checkState(state harness.State) error {
	if state.Live != r.live {
		return fmt.Errorf("the session has live %v, but should have %v", state.Live, r.live)
	}
	got, want := observed(state.Comments), r.expected(r.comments)
	if state.ReviewID != r.id || state.Round != r.round || state.Phase != r.phase || !reflect.DeepEqual(got, want) {
		return fmt.Errorf("the session has review %s, round %d, %s, with %+v\nbut should have review %s, round %d, %s, with %+v",
			state.ReviewID, state.Round, state.Phase, got, r.id, r.round, r.phase, want)
	}
	return nil
}

// checkWrites fails if the app's server has had any write that the reviewer's clicks on Save do not account for.
func checkWrites(writes []string, saves int) error {
	if want := saves * writesPerSave; len(writes) != want {
		return fmt.Errorf("the reviewer made %d writes, but the app's server got %d: %q", want, len(writes), writes)
	}
	return nil
}

// checkAnswer fails if an agent's working or ready was accepted although the agent had not seen the round.
func (r review) checkAnswer() error {
	if !r.seen {
		return fmt.Errorf("the agent's answer was accepted while %s in round %d, with no round seen", r.phase, r.round)
	}
	return nil
}

// checkVerdict says how a verdict differs from the one that the reviewer gave, if it does.
func (r review) checkVerdict(verdict harness.Verdict) error {
	var round int
	var comments []shown
	switch r.phase {
	case "approved":
		round = r.round
	case "submitted":
		round, comments = r.round-1, r.expected(r.sentIn(r.round-1))
		for i := range comments {
			comments[i].replies, comments[i].resolved = nil, false // Only the state has these.
		}
	default:
		return fmt.Errorf("a verdict was invented while %s: %+v", r.phase, verdict)
	}
	if verdict.ReviewID != r.id || verdict.Approved != (r.phase == "approved") || verdict.Round != round || !reflect.DeepEqual(observed(verdict.Comments), comments) {
		return fmt.Errorf("the verdict is %+v\nbut review %s is %s in round %d with %+v", verdict, r.id, r.phase, round, comments)
	}
	return nil
}

// shown holds the fields of a comment that are compared.
type shown struct {
	id, body, replyTo string
	pinned, resolved  bool
	sentIn            int
	thread            []harness.Message
	replies           []harness.Reply
}

func (r review) expected(comments []comment) (all []shown) {
	for _, c := range comments {
		all = append(all, shown{
			id: c.id, body: c.body, replyTo: c.replyTo, pinned: c.pinned, resolved: slices.Contains(r.resolved, c.thread),
			sentIn: c.sentIn, thread: r.before(c), replies: r.repliesTo(c),
		})
	}
	return all
}

func observed(comments []harness.Comment) (all []shown) {
	for _, c := range comments {
		replies := c.EarlierReplies
		if c.Reply != nil {
			replies = append(slices.Clip(replies), *c.Reply)
		}
		all = append(all, shown{
			id: c.ID, body: c.Body, replyTo: c.ReplyTo, pinned: c.Pin != nil || c.Target != nil, resolved: c.Resolved,
			sentIn: c.SentIn, thread: c.Thread, replies: replies,
		})
	}
	return all
}
