package main

import (
	"reflect"
	"slices"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheModelNoticesWhatTheSoakLooksFor(t *testing.T) {
	one, two := harness.Comment{ID: "c1", Body: "one", SentIn: 1}, harness.Comment{ID: "c2", Body: "two", SentIn: 1}
	again := harness.Comment{ID: "c3", Body: "two", SentIn: 1}
	writing := newReview(nil).add(comment{body: "one"}).add(comment{body: "two"})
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
		"the reviewer's writes":          {checkWrites([]string{"PUT /api/log", "POST /api/save"}, 1), true},
		"a repeated write":               {checkWrites([]string{"PUT /api/log", "POST /api/save", "POST /api/save"}, 1), false},
		"a lost comment":                 {sent.checkState(state(one)), false},
		"a doubled comment":              {sent.checkState(state(one, two, again)), false},
		"a round that nobody sent":       {writing.checkVerdict(round), false},
		"a round that was taken back":    {sent.takeBack().checkVerdict(round), false},
		"an answer to a collected round": {sent.deliver().checkAnswer(), true},
		"an answer to an unseen round":   {sent.deliver().ready().add(comment{body: "three"}).submit().checkAnswer(), false},
		"an approval for a round":        {sent.checkVerdict(harness.Verdict{Round: 1, Approved: true}), false},
	} {
		if (row.err == nil) != row.sound {
			t.Errorf("%s: got %v", name, row.err)
		}
	}
}

// asked has a pin, c1, under which the agent has asked a question, and a general comment, c2.
func asked() review {
	r := newReview(nil).add(comment{body: "blue", pinned: true}).add(comment{body: "other"}).submit().deliver()
	return r.answer(r.comments[0], harness.Reply{Status: "question", Body: "which?"}).ready()
}

var blue, which = harness.Message{From: "reviewer", Body: "blue"}, harness.Message{From: "agent", Body: "which?", Status: "question"}

func TestTheModelNoticesAWrongThread(t *testing.T) {
	sent := asked().replyIn("c1", "navy").submit()
	for name, row := range map[string]struct {
		spoil func(*harness.Comment)
		sound bool
	}{
		"the right reply":          {func(*harness.Comment) {}, true},
		"a reply to another":       {func(c *harness.Comment) { c.ReplyTo = "c2" }, false},
		"a reply with no target":   {func(c *harness.Comment) { c.Target = nil }, false},
		"a lost turn":              {func(c *harness.Comment) { c.Thread = c.Thread[:1] }, false},
		"a doubled turn":           {func(c *harness.Comment) { c.Thread = append(c.Thread, which) }, false},
		"turns in the wrong order": {func(c *harness.Comment) { slices.Reverse(c.Thread) }, false},
	} {
		reply := harness.Comment{ID: "c3", Body: "navy", SentIn: 2, ReplyTo: "c1", Target: &harness.Target{}, Thread: []harness.Message{blue, which}}
		row.spoil(&reply)
		if err := sent.checkVerdict(harness.Verdict{Round: 2, Comments: []harness.Comment{reply}}); (err == nil) != row.sound {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheModelNoticesALostReplyOrResolution(t *testing.T) {
	question := &harness.Reply{Status: "question", Body: "which?"}
	check := func(reply *harness.Reply, resolved bool) error {
		return asked().resolve("c1").checkState(harness.State{Round: 2, Phase: "reviewing", Comments: []harness.Comment{
			{ID: "c1", Body: "blue", SentIn: 1, Pin: &harness.Target{}, Reply: reply, Resolved: resolved},
			{ID: "c2", Body: "other", SentIn: 1},
		}})
	}
	if err := check(question, true); err != nil {
		t.Error(err)
	}
	if check(nil, true) == nil || check(question, false) == nil {
		t.Error("a loss went unnoticed")
	}
}

func TestTheModelsThreads(t *testing.T) {
	r, late := asked(), harness.Message{From: "agent", Body: "late", Status: "done"}
	first, writing := r.comments[0], r.replyIn("c1", "navy")
	answerLate := func(r review) review { return r.answer(first, harness.Reply{Status: late.Status, Body: late.Body}) }
	beforeLast := func(r review) []harness.Message { return r.before(r.comments[len(r.comments)-1]) }

	for name, row := range map[string]struct{ got, want any }{
		"an answer comes before what is unsent":  {beforeLast(answerLate(writing)), []harness.Message{blue, which, late}},
		"and after what was sent":                {beforeLast(answerLate(writing.submit())), []harness.Message{blue, which}},
		"unless that is taken back":              {beforeLast(answerLate(writing.submit()).takeBack()), []harness.Message{blue, which, late}},
		"a restored reply keeps its thread":      {beforeLast(writing.next().restore()), []harness.Message{blue, which}},
		"a reply answers the last sent comment":  {writing.submit().replyIn("c1", "more").comments[3].replyTo, "c3"},
		"the latest thread is first in the list": {r.replyIn("c2", "more").repliable(), []string{"c2", "c1"}},
		"an unsent reply cannot be resolved":     {writing.resolvable(), []string{"c2"}},
		"a question reopens":                     {r.resolve("c1").resolve("c2").answer(first, harness.Reply{Status: "question"}).resolved, []string{"c2"}},
		"another answer does not":                {answerLate(r.resolve("c1")).resolved, []string{"c1"}},
		"taking a reply back reopens":            {writing.submit().resolve("c1").resolve("c2").takeBack().resolved, []string{"c2"}},
		"open questions":                         {[]int{r.openQuestions(), writing.openQuestions(), r.resolve("c1").openQuestions()}, []int{1, 0, 0}},
	} {
		if !reflect.DeepEqual(row.got, row.want) {
			t.Errorf("%s: got %v, want %v", name, row.got, row.want)
		}
	}
}
