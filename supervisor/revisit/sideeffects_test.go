package revisit

import (
	"testing"
	"time"

	"gloss/bar"
	"gloss/sessions"
)

func TestARequestedChangeExcusesOnlyTheCommentsPickedBeforeIt(t *testing.T) {
	r, before := New(Config{}), time.Now().UnixMilli()
	r.noteAsked(sighting{view: &View{URL: "http://localhost/cart"}, comparison: bar.Comparison{Asked: []string{"bold"}}})
	effect := sessions.SideEffect{Route: "/orders", Signatures: []string{"bold"}}
	if r.forgetAskedBefore(before); !r.wasAsked(effect) {
		t.Error("the change was forgotten, though a comment's snapshot is older")
	}
	if r.forgetAskedBefore(time.Now().UnixMilli() + 1); r.wasAsked(effect) {
		t.Error("the change still hides a side effect of a later round")
	}
}
