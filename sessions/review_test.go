package sessions

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
)

const page = "http://localhost:3000/"

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func reasonOf(err error) Reason {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return 0
}

func bodies(comments []Comment) (all []string) {
	for _, c := range comments {
		all = append(all, c.ID+" "+c.Body)
	}
	return all
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// reviewIn has c1 sent and delivered in round 1 and, unless approved, c2 unsent.
func reviewIn(t *testing.T, phase Phase) *Review {
	t.Helper()
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "sent", Pin: &Pin{}}), r.Submit(page, nil, 1), r.Add(Comment{Body: "unsent"}))
	r.Deliver(2)
	if phase != Submitted {
		must(t, r.Work("", 3))
	}
	if phase == Reviewing || phase == Approved {
		must(t, r.Ready("", 4))
	}
	if phase == Approved {
		must(t, r.Approve(page, nil, 5))
	}
	return r
}

func TestWhatEachPhaseAllows(t *testing.T) {
	const no = Phase("refused")
	phases := []Phase{Reviewing, Submitted, Working, Approved}
	for name, row := range map[string]struct {
		do   func(*Review) error
		want [4]Phase
	}{
		"add":         {func(r *Review) error { return r.Add(Comment{Body: "x"}) }, [4]Phase{Reviewing, Submitted, Working, no}},
		"edit":        {func(r *Review) error { return r.Edit(Comment{ID: "c2", Body: "x"}) }, [4]Phase{Reviewing, Submitted, Working, no}},
		"delete":      {func(r *Review) error { return r.Delete("c2") }, [4]Phase{Reviewing, Submitted, Working, no}},
		"edit sent":   {func(r *Review) error { return r.Edit(Comment{ID: "c1", Body: "x"}) }, [4]Phase{no, no, no, no}},
		"delete sent": {func(r *Review) error { return r.Delete("c1") }, [4]Phase{no, no, no, no}},
		"submit":      {func(r *Review) error { return r.Submit(page, nil, 9) }, [4]Phase{Submitted, no, no, no}},
		"approve":     {func(r *Review) error { return r.Approve(page, nil, 9) }, [4]Phase{Approved, no, no, no}},
		"working":     {func(r *Review) error { return r.Work("x", 9) }, [4]Phase{no, Working, Working, no}},
		"ready":       {func(r *Review) error { return r.Ready("x", 9) }, [4]Phase{no, Reviewing, Reviewing, no}},
		"take back":   {(*Review).TakeBack, [4]Phase{no, no, no, no}},
		"stop waiting": {
			func(r *Review) error { return r.StopWaiting(9 + Patience.Milliseconds()) }, [4]Phase{no, Reviewing, Reviewing, no},
		},
	} {
		for i, phase := range phases {
			r := reviewIn(t, phase)
			err := row.do(r)
			if err != nil {
				equal(t, name+" while "+string(phase), reasonOf(err), Conflict)
				equal(t, "a refused "+name+" while "+string(phase), r, reviewIn(t, phase))
				r.Phase = no
			}
			equal(t, name+" while "+string(phase), r.Phase, row.want[i])
		}
	}
}

func TestRoundsMessagesAndSummaries(t *testing.T) {
	r := New("r", 0)
	equal(t, "submitting nothing", reasonOf(r.Submit(page, nil, 0)), Conflict)
	must(t, r.Add(Comment{Body: " one\n"}), r.Add(Comment{Body: " \n"}), r.Submit(page, nil, 0))
	equal(t, "rounds after Submit", []int{r.Verdict("").Round, r.State("").Round}, []int{1, 2})
	r.See()
	must(t, r.Work(" busy ", 0))
	equal(t, "message", r.Message, "busy")
	must(t, r.Ready(" done ", 0))
	equal(t, "after ready", []string{r.Message, r.Summary}, []string{"", "done"})
	must(t, r.Add(Comment{Body: "two"}), r.Submit(page, nil, 0))
	equal(t, "summary after Submit", r.Summary, "")
	equal(t, "comments of round 2", len(r.Verdict("").Comments), 1)
	r.See()
	must(t, r.Ready("", 0), r.Add(Comment{Body: "never mind"}), r.Approve(page, nil, 0))
	equal(t, "approval", r.Verdict(""), Verdict{Version: 1, ReviewID: "r", Approved: true, Round: 3, Page: page, Comments: []VerdictComment{}})
	equal(t, "what approval keeps", bodies(r.Comments), []string{"c1 one", "c2 two"})
}

func TestTheVerdictsJSON(t *testing.T) {
	r := New("r", 0)
	pin := &Pin{Anchor: []byte(`{"private":1}`), Scale: 2, Target: Target{
		URL: page, Selector: "#total", Tag: "p", Text: "Total", Box: Box{1, 2, 3, 4}, Viewport: Size{1280, 800}, Screenshot: "a.png",
	}}
	must(t, r.Add(Comment{Body: "one", Page: page, CreatedAt: 7, Key: "k"}), r.Add(Comment{Body: "two", Page: page, Pin: pin}), r.Submit(page, nil, 0))
	got, err := json.Marshal(r.Verdict("/pictures"))
	must(t, err)
	equal(t, "verdict", string(got), strings.ReplaceAll(`{"version":1,"reviewId":"r","approved":false,"round":1,"page":"PAGE","comments":[`+
		`{"id":"c1","kind":"general","body":"one","page":"PAGE","createdAt":7,"sentIn":1,"target":null},`+
		`{"id":"c2","kind":"pinned","body":"two","page":"PAGE","createdAt":0,"sentIn":1,"target":{"url":"PAGE","selector":"#total","tag":"p",`+
		`"text":"Total","box":{"x":1,"y":2,"width":3,"height":4},"viewport":{"width":1280,"height":800},"screenshot":"/pictures/a.png"}}]}`, "PAGE", page))

	got, err = json.Marshal(New("r", 0).State(""))
	must(t, err)
	equal(t, "state", string(got), `{"reviewId":"r","round":1,"phase":"reviewing","message":null,"summary":null,"comments":[],"live":false,"summaryRound":null}`)
}

func TestARetryAddsNothingTwice(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Key: "k", Body: "one"}), r.Add(Comment{Key: "k", Body: "one "}), r.Add(Comment{Key: "other", Body: "one"}))
	must(t, r.Add(Comment{Key: "k", Body: "one, and more"}))
	equal(t, "comments", bodies(r.Comments), []string{"c1 one", "c2 one", "c3 one, and more"})
}

func TestUndeletePutsACommentBackInItsPlace(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "a"}), r.Add(Comment{Body: "b"}))
	first := r.Comments[0]
	must(t, r.Delete("c1"), r.Add(Comment{Body: "c"}), r.Undelete(first), r.Undelete(first))
	equal(t, "comments", bodies(r.Comments), []string{"c1 a", "c2 b", "c3 c"})
}

func TestLimits(t *testing.T) {
	for name, row := range map[string]struct {
		limit int
		do    func(r *Review, text string) error
	}{
		"20,000": {MaxCommentLength, func(r *Review, text string) error { return r.Add(Comment{Body: text}) }},
		"2,000":  {MaxMessageLength, func(r *Review, text string) error { return r.Work(text, 0) }},
		"edit":   {MaxCommentLength, func(r *Review, text string) error { return r.Edit(Comment{ID: "c2", Body: text}) }},
		"ready":  {MaxSummaryLength, func(r *Review, text string) error { return r.Ready(text, 0) }},
		"reply":  {MaxCommentLength, func(r *Review, text string) error { return r.Answer("c1", Reply{Status: Done, Body: text}, 0) }},
	} {
		must(t, row.do(reviewIn(t, Submitted), strings.Repeat("語", row.limit)))
		err := row.do(reviewIn(t, Submitted), strings.Repeat("a", row.limit+1))
		if reasonOf(err) != Invalid || !strings.Contains(err.Error(), "the limit is "+thousands(row.limit)) {
			t.Errorf("%s: one too many gave %v", name, err)
		}
	}

	r := New("r", 0)
	r.Offer(Comment{Body: "left"}, Comment{Body: "over"})
	for range MaxComments - 1 {
		must(t, r.Add(Comment{Body: "x"}))
	}
	must(t, r.Restore())
	equal(t, "still on offer", bodies(r.Offered), []string{" over"})
	equal(t, "one more", reasonOf(r.Add(Comment{Body: "x"})), Invalid)
}

func TestALateAgentCannotSwallowTheNextRound(t *testing.T) {
	for name, giveUp := range map[string]func(*Review) error{
		"take back": (*Review).TakeBack,
		"stop waiting": func(r *Review) error {
			r.Deliver(1000)
			equal(t, "a moment early", reasonOf(r.StopWaiting(999+Patience.Milliseconds())), Conflict)
			return errors.Join(r.StopWaiting(1000+Patience.Milliseconds()), r.Add(Comment{Body: "two"}))
		},
	} {
		r := New("r", 0)
		must(t, r.Add(Comment{Body: "one"}), r.Submit(page, nil, 0), giveUp(r))
		equal(t, name+": c1 is sent", r.Comments[0].Sent(), name == "stop waiting")
		must(t, r.Submit(page, nil, 0))
		equal(t, name+": working and ready", []Reason{reasonOf(r.Work("", 0)), reasonOf(r.Ready("", 0))}, []Reason{Conflict, Conflict})
		r.Deliver(0)
		must(t, r.Work("", 0), r.Ready("", 0))
	}
}

func TestEachCommandOfTheAgentRestartsTheWait(t *testing.T) {
	r := reviewIn(t, Submitted)
	must(t, r.Answer("c1", Reply{Status: Question}, 5000))
	at, ok := r.StopWaitingAt()
	equal(t, "stop waiting", []any{at, ok}, []any{5000 + Patience.Milliseconds(), true})
}

func TestReplies(t *testing.T) {
	r := reviewIn(t, Working)
	equal(t, "refusals",
		[]Reason{reasonOf(r.Answer("c9", Reply{Status: Done, Body: ""}, 0)), reasonOf(r.Answer("c2", Reply{Status: Done, Body: ""}, 0)), reasonOf(r.Answer("c1", Reply{Status: "maybe", Body: ""}, 0))},
		[]Reason{Unknown, Conflict, Invalid})
	must(t, r.Answer("c1", Reply{Status: Question, Body: "which?"}, 0), r.Answer("c1", Reply{Status: Done, Body: " blue "}, 0))
	equal(t, "reply", r.State("").Comments[0].Reply, &Reply{Status: Done, Body: "blue"})

	must(t, r.Add(Comment{Body: "again", Reopens: "c1"}), r.Add(Comment{Body: "of an unsent one", Reopens: "c2"}))
	equal(t, "reopens", []string{r.Comments[2].Reopens, r.Comments[3].Reopens}, []string{"c1", ""})
}

func TestAPinIsDueForAPictureFromReadyUntilItIsFound(t *testing.T) {
	r := reviewIn(t, Working)
	r.RecordAfter("c1", After{Found: true})
	equal(t, "before ready", r.Comments[0].After, nil)
	must(t, r.Ready("", 0))
	r.RecordAfter("c1", After{})
	r.RecordAfter("c1", After{Found: true, Screenshot: "first.png"})
	r.RecordAfter("c1", After{Found: true, Screenshot: "second.png"})
	equal(t, "after", r.Comments[0].After, &After{Found: true, Screenshot: "first.png"})
}

func TestAReplyToAllLeavesOutARoundThatTheAgentHasNotSeen(t *testing.T) {
	r := reviewIn(t, Reviewing)
	must(t, r.Submit(page, nil, 5), r.Answer("all", Reply{Status: Done, Body: "both"}, 6))
	equal(t, "which have a reply", []bool{r.Comments[0].Reply != nil, r.Comments[1].Reply != nil}, []bool{true, false})
}
