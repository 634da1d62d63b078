package sessions

import (
	"errors"
	"testing"
)

func TestAnAfterInterruptedByLiveModeWaitsForTheNextReady(t *testing.T) {
	r := New("r", 0)
	do := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	send := func(body string) {
		t.Helper()
		do(r.Add(Comment{Body: body, Pin: &Pin{}}))
		r.SendQueued(nil, page, nil, 0)
		r.Deliver(0)
	}
	wantDue := func(when string, want int) {
		t.Helper()
		if due := r.AwaitingAfter(); len(due) != want {
			t.Errorf("%s, the Afters of %v are to be taken; want %d", when, bodies(due), want)
		}
	}
	do(r.SetLive(true))
	send("one")
	do(r.Ready("", 0))
	send("two")
	wantDue("while the agent works", 0)
	if r.RecordAfter("c1", After{Found: true}); r.Comments[0].After != nil {
		t.Error("an After was stored while the agent had a round")
	}
	do(r.StopWaiting(Patience.Milliseconds()))
	wantDue("once the reviewer has given up on the agent", 0)
	send("three")
	do(r.Ready("", 0))
	wantDue("at the next ready", 2)
}

func TestANoteThatIsOnlyAPictureGetsABody(t *testing.T) {
	r, note := New("r", 0), Note{Key: "k", Body: " ", Images: []string{"image.png"}}
	if err := r.Add(r.FromNote(note, page, 0)); err != nil || len(r.Comments) != 1 || r.Comments[0].Body != pictureOnly {
		t.Fatalf("the review has %v, %v", bodies(r.Comments), err)
	}
	if left := r.Unsaved(Draft{Notes: []Note{note}}).Notes; len(left) != 0 {
		t.Errorf("a draft from before it was added gives back %+v", left)
	}
}
