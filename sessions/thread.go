package sessions

// A thread is a comment, the agent's replies to it, and the comments that reply to it or reopen it, over any number of rounds.

import (
	"cmp"
	"slices"
)

// maxReplies is how many of the agent's replies to one comment are kept.
const maxReplies = 50

// ReplyStatus is what the agent did about a comment.
type ReplyStatus string

// The statuses of a reply.
const (
	Done     ReplyStatus = "done"
	Declined ReplyStatus = "declined"
	Question ReplyStatus = "question"
	// Answered means that the reviewer asked a question, and no change was needed.
	Answered ReplyStatus = "answered"
)

// ReplyStatuses lists every status, with the default first.
var ReplyStatuses = []ReplyStatus{Done, Declined, Question, Answered}

// Reply is the agent's answer to one comment.
type Reply struct {
	Status ReplyStatus `json:"status"`
	Body   string      `json:"body"`
	// Options are for the reviewer to pick from.
	Options []Option `json:"options,omitempty"`
}

// DefaultStatus returns the status of a reply that names none, given its number of options.
func DefaultStatus(options int) ReplyStatus {
	if options > 0 {
		return Question
	}
	return Done
}

func (r Reply) sameAs(other Reply) bool {
	return r.Status == other.Status && r.Body == other.Body && slices.EqualFunc(r.Options, other.Options, Option.sameAs)
}

// DatedReply is a reply, with the round that was being written when it came.
type DatedReply struct {
	Reply
	Round int `json:"round"`
	// Number increases through the whole review, so it orders replies to different comments. It is 0 in older files.
	Number int `json:"number,omitempty"`
}

// Message is one turn in a thread.
type Message struct {
	From    string      `json:"from" jsonschema:"Who said it."`
	Body    string      `json:"body" jsonschema:"What they said."`
	Status  ReplyStatus `json:"status,omitempty" jsonschema:"What the agent did."`
	Options []Option    `json:"options,omitempty" jsonschema:"What the agent offered to pick from."`
}

// Who a message is from.
const (
	FromReviewer = "reviewer"
	FromAgent    = "agent"
)

// Parent is the id of the comment that this one replies to or reopens, or "".
func (c Comment) Parent() string { return cmp.Or(c.ReplyTo, c.Reopens) }

// AllReplies are the agent's replies to the comment, oldest first.
func (c Comment) AllReplies() []DatedReply {
	if c.Reply == nil {
		return nil
	}
	return append(slices.Clip(c.EarlierReplies), DatedReply{*c.Reply, cmp.Or(c.RepliedIn, c.SentIn+1), c.ReplyNumber})
}

// withReply returns the comment with reply added. The same reply twice in a row is stored once, since a call may be
// retried, but its options are photographed again.
func (c Comment) withReply(reply DatedReply) Comment {
	if c.Reply == nil || !c.Reply.sameAs(reply.Reply) {
		earlier := c.AllReplies()
		c.EarlierReplies = earlier[max(0, len(earlier)+1-maxReplies):]
		c.RepliedIn, c.ReplyNumber = reply.Round, reply.Number
	}
	c.Reply = &reply.Reply
	return c
}

func (r *Review) lastReplyNumber() (last int) {
	for _, c := range r.Comments {
		last = max(last, c.ReplyNumber)
	}
	return last
}

// withRepliesBy lowers the round of each reply to at most round. It is used when a round is taken back, so that the
// comments that are sent again come after those replies.
func (c Comment) withRepliesBy(round int) Comment {
	c.RepliedIn, c.EarlierReplies = min(c.RepliedIn, round), slices.Clone(c.EarlierReplies)
	for i := range c.EarlierReplies {
		c.EarlierReplies[i].Round = min(c.EarlierReplies[i].Round, round)
	}
	return c
}

// reopenThread marks the thread of an unsent comment as unresolved, since the reviewer has more to say in it.
func (r *Review) reopenThread(c Comment) {
	if parent := r.find(c.Parent()); parent != nil && parent.Resolved {
		_ = r.Resolve([]string{parent.ID}, false) // This cannot fail: the parent is sent, and the review is not approved.
	}
}

// Resolve accepts the threads of these sent comments or, with resolved false, opens them again.
func (r *Review) Resolve(ids []string, resolved bool) error {
	if r.Phase == Approved {
		return errApproved
	}
	roots, chosen := r.roots(), map[string]bool{}
	for _, id := range ids {
		if c := r.find(id); c == nil || !c.Sent() {
			return refuse(Conflict, "only a comment that has been sent can be resolved")
		}
		chosen[roots[id]] = true
	}
	for i, c := range r.Comments {
		if c.Sent() && chosen[roots[c.ID]] {
			r.Comments[i].Resolved = resolved
		}
	}
	return nil
}

// Unanswered are the ids of the last round's comments that have no reply and are not resolved.
func (r *Review) Unanswered() (ids []string) {
	for _, c := range r.Comments {
		if c.Sent() && c.SentIn == r.Round-1 && c.Reply == nil && !c.Resolved {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// latestTurn returns the last comment of c's thread if that comment was sent in a later round, and otherwise c. It ignores
// a round that the agent has not seen, since the agent cannot be replying to that round.
func (r *Review) latestTurn(c Comment) *Comment {
	roots := r.roots()
	for i, later := range slices.Backward(r.Comments) {
		unseen := later.SentIn == r.Round-1 && r.Unseen()
		if roots[later.ID] == roots[c.ID] && later.SentIn > c.SentIn && !unseen {
			return &r.Comments[i]
		}
	}
	return r.find(c.ID)
}

// roots maps each comment's id to the id of the first comment in its thread. It relies on a comment coming after its
// parent.
func (r *Review) roots() map[string]string {
	roots := make(map[string]string, len(r.Comments))
	for _, c := range r.Comments {
		roots[c.ID] = cmp.Or(roots[c.Parent()], c.ID)
	}
	return roots
}

// threads returns a function that lists the messages before a comment in its thread, oldest first. The list never
// changes for a sent comment, because it ends at the time of sending.
func (r *Review) threads() func(Comment) []Message {
	type turn struct {
		Message
		round, comment int // comment is 0 for a reply, which arrived before that round's comments were sent.
		reply          int
	}
	compare := func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(a.comment, b.comment), cmp.Compare(a.reply, b.reply))
	}
	turnOf := func(c Comment) turn {
		return turn{Message{From: FromReviewer, Body: c.Body}, cmp.Or(c.SentIn, r.Round), cmp.Or(idNumber(c.ID), r.LastID+1), 0}
	}
	roots, turns := r.roots(), map[string][]turn{}
	for _, c := range r.Comments {
		root := roots[c.ID]
		turns[root] = append(turns[root], turnOf(c))
		for _, reply := range c.AllReplies() {
			turns[root] = append(turns[root], turn{Message{FromAgent, reply.Body, reply.Status, reply.Options}, reply.Round, 0, reply.Number})
		}
	}
	for _, thread := range turns {
		slices.SortStableFunc(thread, compare)
	}
	return func(c Comment) []Message {
		root := r.find(roots[c.Parent()])
		if root == nil {
			return c.History
		}
		messages := slices.Clone(root.History)
		for _, earlier := range turns[root.ID] {
			if compare(earlier, turnOf(c)) < 0 {
				messages = append(messages, earlier.Message)
			}
		}
		return messages
	}
}
