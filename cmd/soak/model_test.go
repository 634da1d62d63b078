package main

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheModelNoticesWhatTheSoakLooksFor(t *testing.T) {
	one, two := harness.Comment{ID: "c1", Body: "one", SentIn: 1}, harness.Comment{ID: "c2", Body: "two", SentIn: 1}
	again := harness.Comment{ID: "c3", Body: "two", SentIn: 1}
	writing := newReview(nil).add("one", false).add("two", false)
	sent := writing.submit()
	state := func(comments ...harness.Comment) harness.State {
		return harness.State{Round: 2, Phase: "submitted", Comments: comments}
	}
	round := harness.Verdict{Round: 1, Comments: []harness.Comment{one, two}}

	for name, row := range map[string]struct {
		err   error
		sound bool
	}{
		"the right state":                {sent.checkState(state(one, two)), true},
		"the right verdict":              {sent.checkVerdict(round), true},
		"a lost comment":                 {sent.checkState(state(one)), false},
		"a doubled comment":              {sent.checkState(state(one, two, again)), false},
		"a round that nobody sent":       {writing.checkVerdict(round), false},
		"a round that was taken back":    {sent.takeBack().checkVerdict(round), false},
		"an answer to a collected round": {sent.deliver().checkAnswer(), true},
		"an answer to an unseen round":   {sent.deliver().ready().add("three", false).submit().checkAnswer(), false},
		"an approval for a round":        {sent.checkVerdict(harness.Verdict{Round: 1, Approved: true}), false},
	} {
		if (row.err == nil) != row.sound {
			t.Errorf("%s: got %v", name, row.err)
		}
	}
}
