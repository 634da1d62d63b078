package sessions

// Live mode: the reviewer's comments go to the agent without Submit. A comment is queued only by the reviewer's own
// action, and only a queued comment is ever sent this way, so a program that turns the mode on sends nothing.

import (
	"slices"
	"time"
)

// CaptureTimeout is the timeout for a queued comment's missing picture or source. After it, the comment is sent as it
// is.
const CaptureTimeout = 8 * time.Second

// SetLive turns live mode on or off. Turning it off leaves the queued comments for Submit.
func (r *Review) SetLive(on bool) error {
	if r.Phase == Approved {
		return errApproved
	}
	if r.Live = on; !on {
		r.clearQueue()
	}
	return nil
}

// GoLive turns live mode on for the reviewer, and also queues all unsent comments.
func (r *Review) GoLive() error {
	if err := r.SetLive(true); err != nil {
		return err
	}
	for i, c := range r.Comments {
		r.Comments[i].Queued = !c.Sent()
	}
	return nil
}

// HasQueued reports whether any comment is waiting for live mode to send it.
func (r *Review) HasQueued() bool {
	return slices.ContainsFunc(r.Comments, func(c Comment) bool { return c.Queued })
}

// QueueAwaitsCapture reports whether a queued comment is still waiting for its picture or its source location.
func (r *Review) QueueAwaitsCapture(now int64) bool {
	return slices.ContainsFunc(r.Comments, func(c Comment) bool {
		age := now - c.CreatedAt
		return c.Queued && len(c.MissingParts()) > 0 && age >= 0 && age < CaptureTimeout.Milliseconds()
	})
}

// ReadyToSend returns the ids of the queued comments that can be sent now. A comment whose id is in editing waits until
// its edit ends. All of them wait while the agent has a round, and while any may still get a capture, since a sent
// comment never changes.
func (r *Review) ReadyToSend(editing []string, now int64) (ids []string) {
	if r.Phase != Reviewing || r.QueueAwaitsCapture(now) {
		return nil
	}
	for _, c := range r.Comments {
		if c.Queued && !slices.Contains(editing, c.ID) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// SendQueued makes a round of the comments that are [Review.ReadyToSend], and reports whether there were any.
// Unlike Submit, it does not mean that the reviewer has looked at the last answer, so the summary and the Afters that are due stay.
func (r *Review) SendQueued(editing []string, page string, problems []Problem, now int64) bool {
	ids := r.ReadyToSend(editing, now)
	for _, id := range ids {
		c := r.find(id)
		c.SentIn, c.Queued = r.Round, false
	}
	if len(ids) > 0 {
		r.closeRound(page, problems, now)
	}
	return len(ids) > 0
}

func (r *Review) clearQueue() {
	for i := range r.Comments {
		r.Comments[i].Queued = false
	}
}
