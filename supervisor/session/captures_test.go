package session

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gloss/sessions"
)

func TestMissingCapturesAreListedAndCompletedLater(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		missing := func() []sessions.Part { return f.State().Comments[0].Missing }
		f.tab().CaptureErr, f.tab().InspectTime = errors.New("busy"), 5*time.Second
		f.save(f.pick("k", "pinned"))
		equal(t, "at first", missing(), []sessions.Part{sessions.PicturePart, sessions.SourcePart})
		time.Sleep(5 * time.Second)
		equal(t, "once the inspection has ended", missing(), []sessions.Part{sessions.PicturePart})

		f.tab().CaptureErr, f.tab().InspectTime = nil, 0
		f.pick("c1", "")
		synctest.Wait()
		pin := f.State().Comments[0].Pin
		equal(t, "after another try", []any{len(missing()), pin.Screenshot != "", pin.Source != nil, len(f.pictures())}, []any{0, true, true, 3})
	})
}

func TestNotFixedOnAGeneralCommentKeepsItsPage(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		f.ready()
		time.Sleep(time.Minute)
		must(t, f.Navigate(t.Context(), page+"other"))
		f.save(sessions.Note{Body: "still", Reopens: "c1"})
		again := f.State().Comments[1]
		equal(t, "page and picture", []string{again.Page, again.Screenshot}, []string{page, f.after().Screenshot})
	})
}

func TestCredentialsInThePagesAddressAndTextStayOut(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		const address = "http://demo:madeup@localhost:3000/?token=madeup&tab=2"
		must(t, f.Navigate(t.Context(), address))
		note := f.pick("k", "pinned")
		note.Pin.Text, note.Pin.Selector = "Bearer madeup-madeup", `[title="Bearer madeup-madeup"]`
		f.save(note)
		f.submit("general")
		told, err := json.Marshal([]any{f.wait(), f.State(), f.Health(), f.session.Summary(), f.session.review.Review().Record("")})
		if err != nil || strings.Contains(string(told), "madeup") || !strings.Contains(string(told), "tab=2") {
			t.Errorf("the agent is told %s, %v", told, err)
		}
		equal(t, "the way back", f.session.review.Review().Comments[0].Location(), address)
	})
}
