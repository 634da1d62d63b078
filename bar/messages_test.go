package bar

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"gloss/sessions"
)

const overreachingNote = `{"id":3,"type":"save","note":{"key":"k","body":"b","pin":{"selector":"p","screenshot":"../../id_rsa.png","scale":9,
	"source":{"file":"x"},"html":"<p>","box":{"x":-0.4,"y":1.5},"anchor":{"v":1}}}}`

func TestAPinCarriesOnlyWhatIsTheBarsToSay(t *testing.T) {
	request, err := ParseRequest([]byte(overreachingNote))
	want := &sessions.Pin{Target: sessions.Target{Selector: "p", Box: sessions.Box{Y: 2}}, Anchor: []byte(`{"v":1}`)}
	if err != nil || !reflect.DeepEqual(request.Note.Pin, want) {
		t.Errorf("got %+v, %v", request.Note.Pin, err)
	}
}

func TestAnUnreadableRequestIsStillAnswered(t *testing.T) {
	if request, err := ParseRequest([]byte(`{"id":4,"type":"approve","round":"1"}`)); err == nil || request.ID != 4 || request.Type != "" {
		t.Errorf("got %+v, %v", request, err)
	}
}

func FuzzParseRequest(f *testing.F) {
	f.Add([]byte(overreachingNote))
	f.Add([]byte(`{"id":1,"type":"submit","round":1,"notes":[{"body":"\ud800","pin":{"text":"` + strings.Repeat("é", 90) + `"}}]}`))
	f.Add([]byte(`{"id":1,"type":"draft","draft":{"notes":[{"pin":{"box":{"x":1e308}}},null],"ui":[]}}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		request, err := ParseRequest(message)
		if err != nil {
			return
		}
		review := sessions.New("r", 0)
		for _, note := range append(append(request.Notes, request.Draft.Notes...), request.Note) {
			if pin := note.Pin; pin != nil && (pin.Screenshot != "" || pin.Source != nil || utf8.RuneCountInString(pin.Text) > 80) {
				t.Fatalf("the pin is %+v", pin)
			}
			_ = review.Add(note.Comment("", 0)) // A refusal is fine.
		}
		update, _ := new(Feed).Next(review, Surroundings{})
		if _, err := json.Marshal([]any{review, update, request.Draft}); err != nil || review.Check() != nil {
			t.Fatalf("what was accepted cannot be saved or shown: %v, %v", err, review.Check())
		}
	})
}

func TestAFeedSendsOnlyWhatChanged(t *testing.T) {
	var feed Feed
	review := sessions.New("r", 0)
	step := func(what string, keep, sent int, change func(*sessions.Review) error) {
		t.Helper()
		review = review.Clone()
		if err := change(review); err != nil {
			t.Fatal(err)
		}
		if update, news := feed.Next(review, Surroundings{}); !news || update.Keep != keep || len(update.State.Comments) != sent {
			t.Errorf("%s: keeps %d and sends %d; want %d and %d", what, update.Keep, len(update.State.Comments), keep, sent)
		}
	}
	add := func(r *sessions.Review) error { return r.Add(sessions.Comment{Body: "x"}) }
	step("the first", 0, 2, func(r *sessions.Review) error { return errors.Join(add(r), add(r)) })
	step("an addition", 2, 1, add)
	step("an edit", 1, 2, func(r *sessions.Review) error { return r.Edit("c2", "y", nil) })
	step("a deletion", 2, 0, func(r *sessions.Review) error { return r.Delete("c3") })
	if _, news := feed.Next(review, Surroundings{}); news {
		t.Error("the same state is news")
	}
}
