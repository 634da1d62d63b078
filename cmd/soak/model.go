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
	delivered bool      // an agent has the submitted round
	seen      bool      // a verdict or GET /api/state has returned the round that awaits an answer
	offered   []comment // left by the session before
}

type comment struct {
	id, body string
	pinned   bool
	sentIn   int
}

func newReview(offered []comment) review {
	return review{round: 1, phase: "reviewing", offered: offered}
}

func (r review) sentIn(round int) []comment {
	return slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool { return c.sentIn != round })
}

func (r review) unsent() int { return len(r.sentIn(0)) }

func (r review) add(body string, pinned bool) review {
	r.lastID++
	r.comments = append(slices.Clip(r.comments), comment{id: fmt.Sprint("c", r.lastID), body: body, pinned: pinned})
	return r
}

func (r review) deleteUnsent() review {
	r.comments = slices.DeleteFunc(slices.Clone(r.comments), func(c comment) bool { return c.sentIn == 0 })
	return r
}

func (r review) restore() review {
	for _, c := range r.offered {
		r = r.add(c.body, c.pinned)
	}
	r.offered = nil
	return r
}

func (r review) submit() review {
	r = r.move(0, r.round).in("submitted")
	r.round, r.delivered = r.round+1, false
	return r
}

func (r review) takeBack() review {
	r.round, r.seen = r.round-1, false
	return r.move(r.round, 0).in("reviewing")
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
	return r.in("reviewing")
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

// next is the review that follows when this one's session ends.
func (r review) next() review {
	if r.phase == "approved" {
		return newReview(nil)
	}
	if r.phase == "submitted" && !r.delivered {
		r = r.takeBack()
	}
	// They are offered in the order written, and their texts count up.
	left := slices.Concat(r.offered, r.sentIn(0))
	slices.SortFunc(left, func(a, b comment) int { return cmp.Or(len(a.body)-len(b.body), cmp.Compare(a.body, b.body)) })
	return newReview(left)
}

// checkState says how a session's state differs from the model, if it does.
func (r review) checkState(state harness.State) error {
	if got := observed(state.Comments); state.ReviewID != r.id || state.Round != r.round || state.Phase != r.phase || !slices.Equal(got, r.comments) {
		return fmt.Errorf("the session has review %s, round %d, %s, with %v\nbut should have review %s, round %d, %s, with %v",
			state.ReviewID, state.Round, state.Phase, got, r.id, r.round, r.phase, r.comments)
	}
	return nil
}

// checkAnswer fails if an agent's working or ready should not have been accepted: every answered round was seen.
func (r review) checkAnswer() error {
	if !r.seen {
		return fmt.Errorf("the agent's answer was accepted while %s in round %d, with no round seen", r.phase, r.round)
	}
	return nil
}

// checkVerdict says how a verdict differs from the one that the reviewer gave, if it does.
func (r review) checkVerdict(verdict harness.Verdict) error {
	var round int
	var comments []comment
	switch r.phase {
	case "approved":
		round = r.round
	case "submitted":
		round, comments = r.round-1, r.sentIn(r.round-1)
	default:
		return fmt.Errorf("a verdict was invented while %s: %+v", r.phase, verdict)
	}
	if verdict.ReviewID != r.id || verdict.Approved != (r.phase == "approved") || verdict.Round != round || !slices.Equal(observed(verdict.Comments), comments) {
		return fmt.Errorf("the verdict is %+v\nbut review %s is %s in round %d with %v", verdict, r.id, r.phase, round, comments)
	}
	return nil
}

func observed(comments []harness.Comment) []comment {
	var seen []comment
	for _, c := range comments {
		seen = append(seen, comment{id: c.ID, body: c.Body, pinned: c.Pin != nil || c.Target != nil, sentIn: c.SentIn})
	}
	return seen
}
