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

const overreachingNote = `{"id":3,"type":"save","params":{"note":{"key":"k","body":"b","pin":{"selector":"p","screenshot":"../../id_rsa.png","scale":9,
	"source":{"file":"x"},"html":"<p>","box":{"x":-0.4,"y":1.5},"anchor":{"v":1}}}}}`

// serveNotes answers a message, and gives the notes that it carried.
func serveNotes(message string) (answer Result, notes []sessions.Note) {
	call, err := ParseCall([]byte(message))
	if err != nil {
		return call.Answer(nil, err), nil
	}
	requests := Requests{}
	for _, handler := range reflect.ValueOf(&requests).Elem().Fields() {
		handler.Set(reflect.MakeFunc(handler.Type(), func([]reflect.Value) (results []reflect.Value) {
			for out := range handler.Type().Outs() {
				results = append(results, reflect.Zero(out))
			}
			return results
		}))
	}
	requests.Save = func(r SaveRequest) error { notes = []sessions.Note{r.Note}; return nil }
	requests.Submit = func(r SubmitRequest) error { notes = r.Notes; return nil }
	requests.Draft = func(r DraftRequest) error { notes = r.Draft.Notes; return nil }
	return call.Answer(call.Serve(requests)), notes
}

func TestAPinFromTheBarCannotSetOtherFields(t *testing.T) {
	answer, notes := serveNotes(overreachingNote)
	want := &sessions.Pin{Target: sessions.Target{Selector: "p", Box: sessions.Box{Y: 2}}, Anchor: []byte(`{"v":1}`)}
	if answer.Error != "" || !reflect.DeepEqual(new(sessions.Review).FromNote(notes[0], "", 0).Pin, want) {
		t.Errorf("got %+v, %+v", answer, notes)
	}
}

func TestARequestThatCannotBeServedIsStillAnswered(t *testing.T) {
	for message, want := range map[string]string{
		`{"id":4,"type":"approve","params":{"round":"1"}}`: "could not be read",
		`{"id":4,"type":"approve"}`:                        "could not be read",
		`{"id":4,"type":7}`:                                "could not be read",
		`{"id":4,"type":"Approve","params":{}}`:            "has no request",
	} {
		if answer, _ := serveNotes(message); answer.ID != 4 || !strings.Contains(answer.Error, want) {
			t.Errorf("%s: got %+v", message, answer)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add(overreachingNote)
	f.Add(`{"id":1,"type":"submit","params":{"round":1,"notes":[{"body":"\ud800","pin":{"text":"` + strings.Repeat("é", 90) + `"}}]}}`)
	f.Add(`{"id":1,"type":"draft","params":{"draft":{"notes":[{"pin":{"box":{"x":1e308}}},null],"ui":[]}}}`)
	f.Fuzz(func(t *testing.T, message string) {
		_, notes := serveNotes(message)
		review := sessions.New("r", 0)
		for _, note := range notes {
			if pin := note.Pin; pin != nil && utf8.RuneCountInString(pin.Text) > 80 {
				t.Fatalf("the pin is %+v", pin)
			}
			_ = review.Add(review.FromNote(note, "", 0)) // A refusal is fine.
		}
		update, _ := new(Feed).Next(review, WindowState{})
		if _, err := json.Marshal([]any{review, update, notes}); err != nil || review.Check() != nil {
			t.Fatalf("what was accepted cannot be saved or shown: %v, %v", err, review.Check())
		}
	})
}

func TestAnErrorBecomesASentence(t *testing.T) {
	for text, want := range map[string]string{"run `gloss open`": `Run "gloss open".`, "été.png is too large": "Été.png is too large.", "": "."} {
		if got := Sentence(errors.New(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
