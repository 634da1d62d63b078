package main

// The model's threads. Each is named by the id of its first comment.

import (
	"cmp"
	"math"
	"slices"

	"gloss/cmd/internal/harness"
)

// turn is a comment that was sent, or the agent's reply to one.
type turn struct {
	thread, comment string
	harness.Message
}

func (c comment) turn() turn {
	return turn{c.thread, c.id, harness.Message{From: "reviewer", Body: c.body}}
}

// turns returns a whole thread. Unsent comments come last, since they will be sent later.
func (r review) turns(thread string) []turn {
	all := slices.Clone(r.said)
	for _, c := range r.sentIn(0) {
		all = append(all, c.turn())
	}
	return slices.DeleteFunc(all, func(t turn) bool { return t.thread != thread })
}

func (r review) inThread(thread string) []comment {
	return slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool { return c.thread != thread })
}

// before returns the messages that precede a comment in its thread.
func (r review) before(c comment) []harness.Message {
	messages, turns := slices.Clone(r.inThread(c.thread)[0].recalled), r.turns(c.thread)
	for _, t := range turns[:slices.Index(turns, c.turn())] {
		messages = append(messages, t.Message)
	}
	return messages
}

func (r review) repliesTo(c comment) (replies []harness.Reply) {
	for _, t := range r.said {
		if t.comment == c.id && t.From == "agent" {
			replies = append(replies, harness.Reply{Status: t.Status, Body: t.Body})
		}
	}
	return replies
}

// answer adds the agent's reply to the thread's comment in the latest round that the agent has seen. A question reopens a resolved
// thread.
func (r review) answer(c comment, reply harness.Reply) review {
	named := c
	for _, later := range r.inThread(c.thread) {
		if unseen := later.sentIn == r.round-1 && r.phase == "submitted" && !r.seen; later.sentIn > named.sentIn && !unseen {
			c = later
		}
	}
	r.said = append(slices.Clip(r.said), turn{c.thread, c.id, harness.Message{From: "agent", Body: reply.Body, Status: reply.Status}})
	if reply.Status == "question" {
		return r.reopen(c.thread)
	}
	return r
}

// replyIn adds the reviewer's reply to the thread's last sent comment.
func (r review) replyIn(thread, body string) review {
	sent := slices.DeleteFunc(r.inThread(thread), func(c comment) bool { return c.sentIn == 0 })
	to := sent[len(sent)-1]
	return r.write(comment{body: body, pinned: to.pinned, thread: thread, replyTo: to.id})
}

func (r review) resolve(thread string) review {
	r.resolved = append(slices.Clip(r.resolved), thread)
	return r
}

func (r review) reopen(thread string) review {
	r.resolved = slices.DeleteFunc(slices.Clone(r.resolved), func(other string) bool { return other == thread })
	return r
}

// threads returns the ids of the sent threads, oldest first. resolved selects either the resolved or the open threads.
func (r review) threads(resolved bool) []string {
	return ids(slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool {
		return c.id != c.thread || c.sentIn == 0 || slices.Contains(r.resolved, c.id) != resolved
	}))
}

// lastRound returns the round of a thread's latest comment. A queued or unsent comment sorts above every round.
func (r review) lastRound(thread string) int {
	comments := r.inThread(thread)
	if comments[len(comments)-1].queued {
		return queuedRound
	}
	return cmp.Or(comments[len(comments)-1].sentIn, math.MaxInt)
}

// queuedRound sorts queued comments as the bar's list does: between the other unsent comments and the last round.
const queuedRound = math.MaxInt - 1

// repliable returns the threads with a Reply button, in the list's order. The next two functions do the same for
// Resolve and Reopen.
func (r review) repliable() []string {
	open := r.threads(false)
	slices.SortStableFunc(open, func(a, b string) int { return cmp.Compare(r.lastRound(b), r.lastRound(a)) })
	return open
}

func (r review) resolvable() []string {
	return slices.DeleteFunc(r.repliable(), func(thread string) bool { return r.lastRound(thread) >= queuedRound })
}

func (r review) reopenable() []string { return r.threads(true) }

// openQuestions counts the open threads whose last message is the agent's question.
func (r review) openQuestions() (count int) {
	for _, thread := range r.threads(false) {
		if turns := r.turns(thread); turns[len(turns)-1].Status == "question" {
			count++
		}
	}
	return count
}
