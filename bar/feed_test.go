package bar

import (
	"errors"
	"fmt"
	"testing"

	"gloss/sessions"
)

func TestAFeedSendsOnlyWhatChanged(t *testing.T) {
	var feed Feed
	review := sessions.New("r", 0)
	step := func(want string, change func(*sessions.Review) error) {
		t.Helper()
		review = review.Clone()
		if err := change(review); err != nil {
			t.Fatal(err)
		}
		update, needed := feed.Next(review, WindowState{})
		var changed []string
		for _, c := range update.Changed {
			changed = append(changed, c.ID)
		}
		if got := fmt.Sprint("changed ", changed, ", removed ", update.Removed); !needed || got != want {
			t.Errorf("%s; want %s", got, want)
		}
	}
	add := func(r *sessions.Review) error { return r.Add(sessions.Comment{Body: "x"}) }
	step("changed [c1 c2], removed []", func(r *sessions.Review) error { return errors.Join(add(r), add(r)) })
	step("changed [c3], removed []", add)
	step("changed [c1], removed []", func(r *sessions.Review) error { return r.Edit(sessions.Comment{ID: "c1", Body: "y"}) })
	step("changed [], removed [c2]", func(r *sessions.Review) error { return r.Delete("c2") })
	step("changed [c1], removed [c3]", func(r *sessions.Review) error {
		*r = *sessions.New("another", 0)
		return add(r)
	})
	if _, needed := feed.Next(review, WindowState{}); needed {
		t.Error("the same state is sent again")
	}
}

func TestWholeScreensReachTheBarWithTheirSize(t *testing.T) {
	screen := func(name string) sessions.Framed { return sessions.Framed{Picture: name, Width: 390, Height: 844} }
	c := sessions.Comment{Screenshot: "before.png", View: &sessions.View{Width: 390, Height: 844}}
	c.After = &sessions.After{Found: true, Screenshot: "after.png"}
	if general := newComment(c); *general.Framed != screen("before.png") || *general.After.Framed != screen("after.png") {
		t.Errorf("a general comment has %v and %v", general.Framed, general.After.Framed)
	}
	c.Progress = sessions.Progress{AfterDue: true, After: &sessions.After{Reason: "its page did not load"}}
	if newComment(c).AfterDue {
		t.Error("the bar is asked to photograph a general comment")
	}

	c.Pin, c.After.Screen = &sessions.Pin{}, "screen.png"
	if pinned := newComment(c); *pinned.Screen != screen("before.png") || *pinned.After.Screen != screen("screen.png") || !pinned.AfterDue {
		t.Errorf("a pinned comment has %v and %v, and is due: %v", pinned.Screen, pinned.After.Screen, pinned.AfterDue)
	}
	c.Pin.Framed = &sessions.Framed{Picture: c.Screenshot}
	if newComment(c).Screen != nil {
		t.Error("a framed picture is offered as the whole screen")
	}
}
