package sessions

// What the agent can do. None of it writes a comment or gives a verdict.

import (
	"slices"
	"strings"
)

// ErrWorking refuses a wait from an agent that already has the round.
var ErrWorking = refuse(Conflict, "you are working on the last round: say `gloss ready` when it is done, then wait")

// HasVerdict reports whether a wait would return now.
func (r *Review) HasVerdict() bool { return r.Phase == Submitted || r.Phase == Approved }

// Delivered reports whether an agent has collected the current verdict.
func (r *Review) Delivered() bool { return r.Phase != Reviewing && r.latest().Delivered }

// Deliver records that an agent has collected the current verdict.
func (r *Review) Deliver(now int64) {
	if r.HasVerdict() {
		r.latest().Delivered, r.Withdrawn, r.AgentSeenAt = true, false, now
	}
}

// Unseen reports whether a round has been submitted that no client has read yet, either as a verdict or in the state.
func (r *Review) Unseen() bool {
	return r.Phase == Submitted && !r.latest().Delivered && !r.latest().Seen
}

// See records that a client has read the state. The reviewer can still take the round back, since that client may not
// be the agent.
func (r *Review) See() {
	if r.Unseen() {
		r.latest().Seen = true
	}
}

// Work marks the agent as working on the round, or replaces its message.
func (r *Review) Work(message string, now int64) error {
	message = strings.TrimSpace(message)
	if err := CheckLength("message", message, MaxMessageLength); err != nil {
		return err
	}
	if err := r.checkAgentsTurn(); err != nil {
		return err
	}
	r.Phase, r.Message, r.AgentSeenAt = Working, message, now
	return nil
}

// Ready hands the review back to the reviewer, and makes the round's pins and options due for a new picture.
func (r *Review) Ready(summary string, now int64) error {
	summary = strings.TrimSpace(summary)
	if err := CheckLength("summary", summary, MaxSummaryLength); err != nil {
		return err
	}
	if err := r.checkAgentsTurn(); err != nil {
		return err
	}
	round := r.latest()
	round.Answered, round.Summary = true, summary
	for i, c := range r.Comments {
		if c.SentIn == round.Round {
			r.Comments[i] = c.withProgress(func(p *Progress) { p.AfterDue = true })
		}
	}
	r.retakeOptions()
	r.Phase, r.Message, r.Summary, r.AgentSeenAt = Reviewing, "", summary, now
	return nil
}

// AgentIsReady reports whether the agent has said ready to the last round, and it is now the reviewer's turn.
func (r *Review) AgentIsReady() bool {
	return r.Phase == Reviewing && !r.Withdrawn && len(r.Verdicts) > 0 && r.latest().Answered
}

// IsAnswered reports whether the agent has said ready to a round.
func (r *Review) IsAnswered(round int) bool {
	return round >= 1 && round <= len(r.Verdicts) && r.Verdicts[round-1].Answered
}

// SummaryRound is the round that the summary answers, or 0 if there is no summary.
func (r *Review) SummaryRound() int {
	for _, sent := range slices.Backward(r.Verdicts) {
		if sent.Answered && r.Summary != "" {
			return sent.Round
		}
	}
	return 0
}

// Answer adds the agent's reply to each sent comment in ids, a list as the agent typed it, or fails and changes
// nothing. A reply to an earlier comment of a thread goes to the thread's latest comment. A question reopens a resolved
// thread.
func (r *Review) Answer(ids string, reply Reply, now int64) error {
	reply.Body = strings.TrimSpace(reply.Body)
	if !slices.Contains(ReplyStatuses, reply.Status) {
		return refuse(Invalid, "the status must be done, declined, question or answered, not %q", reply.Status)
	}
	if err := CheckLength("reply", reply.Body, MaxCommentLength); err != nil {
		return err
	}
	comments, err := r.ToAnswer(ids)
	if err != nil {
		return err
	}
	for _, named := range comments {
		c := r.find(named.ID)
		*c, r.AgentSeenAt = c.withReply(DatedReply{reply, r.Round, r.lastReplyNumber() + 1}), now
		if c.Resolved && reply.Status == Question && r.Phase != Approved {
			_ = r.Resolve([]string{c.ID}, false) // This cannot fail: the comment is sent, and the review is not approved.
		}
	}
	return nil
}

// ToAnswer returns the comments that [Review.Answer] would reply to for these ids.
func (r *Review) ToAnswer(ids string) ([]Comment, error) {
	round := r.Round - 1
	if r.Unseen() { // In live mode, a ready can send the next round before the agent has replied to the last.
		round--
	}
	comments, err := r.named(ids, round)
	if err == nil && len(comments) == 0 {
		err = refuse(Conflict, "there is no sent comment to reply to: run `gloss wait` first")
	}
	for i, named := range comments {
		comments[i] = *r.latestTurn(named)
	}
	return comments, err
}

// ToLookAt returns the sent comments with these ids, as the agent typed them. With no ids, it returns the last sent
// round.
func (r *Review) ToLookAt(ids []string) ([]Comment, error) {
	if len(ids) == 0 {
		return r.sentIn(r.Round - 1), nil
	}
	return r.named(strings.Join(ids, " "), r.Round-1)
}

// InRoundsOf finds the round in which the oldest of these comments' threads began, and returns every comment
// sent in that round or later.
func (r *Review) InRoundsOf(comments []Comment) []Comment {
	first, roots := r.Round, r.roots()
	for _, c := range comments {
		id, _, _ := strings.Cut(c.ID, "+")
		first = min(first, r.find(roots[id]).SentIn)
	}
	return slices.DeleteFunc(slices.Clone(r.Comments), func(c Comment) bool { return c.SentIn < first })
}

func (r *Review) findSent(id string) (*Comment, error) {
	switch c := r.find(id); {
	case c == nil:
		return nil, refuse(Unknown, "there is no comment %q: use an id from `gloss wait`", id)
	case !c.Sent():
		return nil, refuse(Conflict, "comment %s has not been sent yet: use an id from `gloss wait`", id)
	default:
		return c, nil
	}
}

func (r *Review) checkAgentsTurn() error {
	switch {
	case r.Phase == Approved:
		return refuse(Conflict, "the review is approved, so there is nothing to work on: run `gloss close`")
	case r.Withdrawn:
		return refuse(Conflict, "the reviewer took the last round back or stopped waiting for it: run `gloss wait` for the next")
	case r.Phase == Reviewing:
		return refuse(Conflict, "no round has been submitted: run `gloss wait` first")
	case r.Unseen():
		return refuse(Conflict, "the reviewer has submitted round %d, which you have not seen: run `gloss wait` to get it", r.Round-1)
	}
	return nil
}
