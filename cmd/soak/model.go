package main

import (
	"cmp"
	"fmt"
	"slices"

	"gloss/cmd/internal/harness"
)

// review is what a session should hold. It follows the manual, and shares no
// code with the product. Its methods return a changed copy.
type review struct {
	id        string
	round     int
	phase     string
	comments  []comment
	lastID    int
	live      bool
	delivered bool      // an agent has the submitted round
	seen      bool      // a verdict or GET /api/state has returned the round that awaits an answer
	offered   []comment // uncollected comments from the previous session
	said      []turn    // the messages of all threads, in the order in which they were sent
	resolved  []string  // thread ids
}

type comment struct {
	id, body string
	pinned   bool
	sentIn   int
	queued   bool   // live mode will send it
	thread   string // the id of its thread's first comment
	replyTo  string
	recalled []harness.Message // its thread in an earlier review
}

func newReview(offered []comment) review {
	return review{round: 1, phase: "reviewing", offered: offered}
}

func (r review) sentIn(round int) []comment {
	return slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool { return c.sentIn != round })
}

func (r review) unsent() int { return len(r.sentIn(0)) }

// collected are the comments that a verdict has given the agent.
func (r review) collected() []comment {
	return slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool {
		return c.sentIn == 0 || c.sentIn == r.round-1 && r.phase == "submitted" && !r.delivered
	})
}

func ids(comments []comment) (all []string) {
	for _, c := range comments {
		all = append(all, c.id)
	}
	return all
}

func (r review) add(c comment) review {
	r.lastID++
	c.id = fmt.Sprint("c", r.lastID)
	c.thread = cmp.Or(c.thread, c.id)
	r.comments = append(slices.Clip(r.comments), c)
	return r
}

// write adds a comment that the reviewer wrote in a box. In live mode, the comment is sent automatically.
func (r review) write(c comment) review {
	c.queued = r.live
	return r.add(c).sendQueued()
}

// setLive switches live mode through the API, which sends nothing.
func (r review) setLive(on bool) review {
	if r.live = on; !on {
		return r.queueUnsent(false)
	}
	return r
}

// switchLive toggles live mode with the bar's switch. Turning it on also queues the unsent comments.
func (r review) switchLive() review {
	return r.setLive(!r.live).queueUnsent(!r.live).sendQueued()
}

func (r review) queueUnsent(queued bool) review {
	r.comments = slices.Clone(r.comments)
	for i, c := range r.comments {
		r.comments[i].queued = queued && c.sentIn == 0
	}
	return r
}

func (r review) sendQueued() review {
	if r.phase != "reviewing" || !slices.ContainsFunc(r.comments, func(c comment) bool { return c.queued }) {
		return r
	}
	r.comments = slices.Clone(r.comments)
	for i, c := range r.comments {
		if c.queued {
			r.said = append(slices.Clip(r.said), c.turn())
			r.comments[i].sentIn, r.comments[i].queued = r.round, false
		}
	}
	r.round, r.delivered = r.round+1, false
	return r.in("submitted")
}

func (r review) deleteUnsent() review {
	r.comments = slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool { return c.sentIn == 0 })
	return r
}

func (r review) restore() review {
	for _, c := range r.offered {
		r = r.add(c)
	}
	r.offered = nil
	return r
}

func (r review) submit() review { return r.queueUnsent(true).sendQueued() }

func (r review) takeBack() review {
	r.round, r.seen = r.round-1, false
	for _, c := range r.sentIn(r.round) {
		r = r.reopen(c.thread)
		r.said = slices.DeleteFunc(slices.Clone(r.said), func(t turn) bool { return t == c.turn() })
	}
	return r.move(r.round, 0).queueUnsent(false).in("reviewing")
}

func (r review) deliver() review {
	r.delivered = true
	return r.see()
}

func (r review) see() review {
	r.seen = r.seen || r.phase == "submitted"
	return r
}

func (r review) ready() review {
	r.seen = false
	return r.in("reviewing").sendQueued()
}

func (r review) in(phase string) review {
	r.phase = phase
	return r
}

func (r review) move(from, to int) review {
	r.comments = slices.Clone(r.comments)
	for i := range r.comments {
		if r.comments[i].sentIn == from {
			r.comments[i].sentIn = to
		}
	}
	return r
}

// next returns the review that the next session starts with, after this review's session ends.
func (r review) next() review {
	if r.phase == "approved" {
		return newReview(nil)
	}
	collected, left := ids(r.collected()), slices.Clone(r.offered)
	for _, c := range r.comments {
		if !slices.Contains(collected, c.id) {
			left = append(left, comment{body: c.body, pinned: c.pinned, recalled: r.before(c)})
		}
	}
	// They are offered in the order written, and their texts have increasing numbers.
	slices.SortFunc(left, func(a, b comment) int { return cmp.Or(len(a.body)-len(b.body), cmp.Compare(a.body, b.body)) })
	return newReview(left)
}
