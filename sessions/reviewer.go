package sessions

// What the reviewer can do. Only the reviewer's input in the bar may call these methods.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Patience is how long an agent may be silent before the reviewer can stop waiting for it.
const Patience = 5 * time.Minute

var errApproved = refuse(Conflict, "this review is approved; run `gloss open` to start another")

// Add appends an unsent comment and assigns its id. In live mode the comment is also queued. Add ignores a comment that is
// blank, or that has already been added with the same key and body.
func (r *Review) Add(c Comment) error {
	c = c.unsent()
	c.Body = strings.TrimSpace(c.Body)
	if c.Body == "" || r.Has(c.Key, c.Body) {
		return nil
	}
	if err := r.checkRoom(); err != nil {
		return err
	}
	if err := checkContent(c.Body, c.Images); err != nil {
		return err
	}
	if len(c.Also) >= MaxTargets {
		return refuse(Invalid, "a comment points at %d elements at most: remove some", MaxTargets)
	}
	c.Queued = r.Live
	r.append(c)
	return nil
}

// Has reports whether the note with this key and body has been added.
func (r *Review) Has(key, body string) bool {
	body = strings.TrimSpace(body)
	return key != "" && slices.ContainsFunc(r.Comments, func(c Comment) bool { return c.Key == key && c.Body == body })
}

// Edit copies the body, the images and the tools' results from edited to the unsent comment with its id. A blank body
// is ignored.
func (r *Review) Edit(edited Comment) error {
	c, err := r.findUnsent(edited.ID)
	body := strings.TrimSpace(edited.Body)
	if err != nil || body == "" {
		return err
	}
	if err := checkContent(body, edited.Images); err != nil {
		return err
	}
	c.Body, c.Images, c.Shown = body, edited.Images, edited.Shown
	c.WantedPicture = edited.WantedPicture
	return nil
}

// Delete removes an unsent comment.
func (r *Review) Delete(id string) error {
	if _, err := r.findUnsent(id); err != nil {
		return err
	}
	r.Comments = slices.DeleteFunc(r.Comments, func(c Comment) bool { return c.ID == id })
	return nil
}

// Undelete puts a deleted comment back in its place, under its own id.
func (r *Review) Undelete(c Comment) error {
	if err := r.checkRoom(); err != nil {
		return err
	}
	if at, found := r.position(c.ID); !found {
		r.Comments = slices.Insert(r.Comments, at, c.unsent())
		r.reopenThread(c)
	}
	return nil
}

// Submit sends the unsent comments to the agent as a round.
func (r *Review) Submit(page string, problems []Problem, now int64) error {
	if err := r.checkTurn(); err != nil {
		return err
	}
	if r.Unsent() == 0 {
		return refuse(Conflict, "there is nothing new to submit: add a comment, or approve")
	}
	for i, c := range r.Comments {
		r.Comments[i].SentIn, r.Comments[i].Queued = cmp.Or(c.SentIn, r.Round), false
	}
	r.dropUnreachedAfters() // The reviewer has not visited those elements during a whole round.
	r.closeRound(page, problems, now)
	r.Summary = ""
	return nil
}

// closeRound hands the round that was being written to the agent.
func (r *Review) closeRound(page string, problems []Problem, now int64) {
	r.Verdicts = append(r.Verdicts, Sent{Round: r.Round, Page: page, At: now, Problems: problems})
	r.Round++
	r.Phase = Submitted
}

// Approve ends the review, and discards what was not sent.
func (r *Review) Approve(page string, problems []Problem, now int64) error {
	if err := r.checkTurn(); err != nil {
		return err
	}
	r.Comments = slices.DeleteFunc(r.Comments, func(c Comment) bool { return !c.Sent() })
	r.Offered = nil
	r.Verdicts = append(r.Verdicts, Sent{Round: r.Round, Page: page, At: now, Problems: problems})
	r.Phase = Approved
	return nil
}

// TakeBack makes an undelivered round's comments unsent again.
func (r *Review) TakeBack() error {
	if !r.withAgent() || r.latest().Delivered {
		return refuse(Conflict, "only a round that no agent has collected can be taken back")
	}
	r.Round--
	for i, c := range r.Comments {
		if c.SentIn == r.Round {
			r.Comments[i] = c.unsent()
			r.reopenThread(c)
		} else {
			r.Comments[i] = c.withRepliesBy(r.Round)
		}
	}
	if r.Verdicts = r.Verdicts[:len(r.Verdicts)-1]; len(r.Verdicts) > 0 {
		r.Summary = r.latest().Summary
	}
	r.withdraw()
	return nil
}

// StopWaitingAt is the time from which [Review.StopWaiting] is allowed, if the agent has a round.
func (r *Review) StopWaitingAt() (at int64, ok bool) {
	return r.AgentSeenAt + Patience.Milliseconds(), r.withAgent() && r.latest().Delivered
}

// StopWaiting gives up on a silent agent. The round's comments stay sent.
func (r *Review) StopWaiting(now int64) error {
	if at, ok := r.StopWaitingAt(); !ok || now < at {
		return refuse(Conflict, "you can stop waiting once the agent has had the round and said nothing for 5 minutes")
	}
	// Live mode may have kept the summary and the Afters of an earlier round, and the agent has changed the code since.
	r.Summary = ""
	r.dropUnreachedAfters()
	r.withdraw()
	return nil
}

// RemoveSteps deletes an unsent comment's steps, so that the agent does not get them.
func (r *Review) RemoveSteps(id string) error {
	c, err := r.findUnsent(id)
	if err == nil {
		c.Steps = nil
	}
	return err
}

// RecordCapture fills in the missing parts of one element of an unsent comment from capture. id is from
// [Comment.Targets].
func (r *Review) RecordCapture(id string, capture Capture) {
	switch c, index := r.findTarget(id); {
	case c == nil || c.Sent():
	case index == 0:
		*c = c.completed(capture)
	default:
		c.Also = slices.Clone(c.Also) // Earlier snapshots of the review share this slice.
		c.Also[index-1] = c.Also[index-1].completed(capture)
	}
}

// append adds a comment under the next id.
func (r *Review) append(c Comment) {
	if parent := r.find(c.Parent()); parent == nil || !parent.Sent() {
		c.Reopens, c.ReplyTo = "", ""
	}
	r.reopenThread(c)
	r.LastID++
	c.ID = "c" + strconv.Itoa(r.LastID)
	r.Comments = append(r.Comments, c)
}

// withdraw returns the turn to the reviewer. It empties the live queue, which would otherwise start the next round at
// once.
func (r *Review) withdraw() {
	r.clearQueue()
	r.Phase, r.Message, r.Withdrawn = Reviewing, "", true
}

func (r *Review) findUnsent(id string) (*Comment, error) {
	switch c := r.find(id); {
	case r.Phase == Approved:
		return nil, errApproved
	case c == nil:
		return nil, refuse(Unknown, "that comment has been deleted")
	case c.Sent():
		return nil, refuse(Conflict, "that comment has been sent and cannot change: add another")
	default:
		return c, nil
	}
}

func (r *Review) checkTurn() error {
	switch {
	case r.Phase == Approved:
		return errApproved
	case r.withAgent():
		return refuse(Conflict, "the agent has round %d: wait until it is ready", r.Round-1)
	}
	return nil
}

func (r *Review) checkRoom() error {
	switch {
	case r.Phase == Approved:
		return errApproved
	case len(r.Comments) >= MaxComments:
		return refuse(Invalid, "a review holds at most %s comments: delete one, or finish this review and open another", thousands(MaxComments))
	}
	return nil
}

func checkContent(body string, images []string) error {
	if len(images) > MaxImages {
		return refuse(Invalid, "a comment holds at most %d pictures: remove some", MaxImages)
	}
	return CheckLength("comment", body, MaxCommentLength)
}

// idNumber returns 7 for "c7", and 0 for an invalid id.
func idNumber(id string) int {
	digits, ok := strings.CutPrefix(id, "c")
	if n, err := strconv.Atoi(digits); ok && err == nil {
		return n
	}
	return 0
}
