package session

import (
	"testing"
	"testing/synctest"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/problems"
	"gloss/httpapi"
	"gloss/sessions"
)

func (f *fixture) ready() (result httpapi.ReadyResult, took time.Duration) {
	f.t.Helper()
	start := time.Now()
	result, err := f.Ready("done", true)
	must(f.t, err)
	return result, time.Since(start)
}

// keepTyping presses a key five times a second. The channel is closed after the last.
func (f *fixture) keepTyping(duration time.Duration) <-chan struct{} {
	box, done := f.bar(), make(chan struct{})
	go func() {
		defer close(done)
		for text, end := "a", time.Now().Add(duration); time.Now().Before(end); text += "a" {
			if err := box.Ask("draft", draftOf(sessions.Note{Key: "typing", Body: text})); err != nil {
				f.t.Error(err)
			}
			time.Sleep(200 * time.Millisecond)
		}
	}()
	synctest.Wait()
	return done
}

func TestARoundIsNotAnsweredBeforeItIsSeen(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		for _, see := range []func(){func() { f.wait() }, func() { f.State() }} {
			f.submit(time.Now().String())
			_, err := f.Ready("", true)
			fails(t, "ready", err, "gloss wait")
			fails(t, "working", f.Working(""), "gloss wait")
			see()
			f.ready()
			time.Sleep(time.Second)
		}
	})
}

func TestReadyWaitsForAPauseInTyping(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		f.keepTyping(2 * time.Second)
		result, _ := f.ready()
		equal(t, "the result", result, httpapi.ReadyResult{Phase: sessions.Reviewing, Reloaded: true, Unanswered: []string{"c1"}})
		equal(t, "what the new page got", f.bar().Restored.Notes, []sessions.Note{{Key: "typing", Body: "aaaaaaaaaa"}})
	})
}

func TestReadyDoesNotWaitForTextThatWasSubmitted(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.typeIn(sessions.Note{Key: "one", Body: "one"})
		f.submit("one")
		f.typeIn()
		f.wait()
		_, took := f.ready()
		equal(t, "the time taken", took, 0)
	})
}

func TestAReloadIsPostponedWhileTheReviewerTypesOnOrComposes(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		typed := f.keepTyping(time.Minute)
		result, took := f.ready()
		equal(t, "tabs left, and in time", []any{len(result.NotReloaded), took < 10*time.Second}, []any{1, true})
		equal(t, "what the bar is told", f.bar().Overview().NotReloaded, bar.StillTyping)

		<-typed
		composing := draftOf(sessions.Note{Key: "typing", Body: "にほ"})
		composing.Composing = true
		f.ask("draft", composing)
		time.Sleep(time.Minute)
		equal(t, "pages loaded while composing", f.tab().Documents(), 1)

		f.typeIn(sessions.Note{Key: "typing", Body: "日本"})
		time.Sleep(2 * time.Second)
		equal(t, "after the pause", []any{f.tab().Documents(), f.bar().Overview().NotReloaded}, []any{2, bar.SkipReason("")})
	})
}

func TestAgentAndReviewerAreToldWhenAFormResponseIsNotReloaded(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		f.tab().ReloadErr = browser.ErrNotRepeatable
		result, _ := f.ready()
		equal(t, "the agent", result.NotReloaded, []httpapi.SkippedTab{{URL: page, Reason: browser.ErrNotRepeatable.Error()}})
		equal(t, "the bar", f.bar().Overview().NotReloaded, bar.ShowsFormAnswer)
	})
}

func TestAReadyThatCannotBeSavedChangesNothing(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		f.browsers.Latest().Report(problems.Problem{Kind: "console", Text: "boom"})
		f.breakDisk()
		_, err := f.Ready("", true)
		fails(t, "ready", err, "could not save")
		tab := f.session.window.PeekCurrentTab()
		equal(t, "problems, loads, and whether the tab is current", []any{len(f.session.window.Problems()), f.tab().Documents(), tab.ShowsLatestCode()}, []any{1, 1, true})
	})
}

func TestASlowPageHoldsOpenAndReadyForUnderTenSeconds(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		f.tab().LoadTime = time.Hour
		_, took := f.ready()
		equal(t, "ready took", took, loadLimit)

		start := time.Now()
		opened, err := f.session.Open(t.Context(), f.request)
		must(t, err)
		equal(t, "open", []any{opened.Loading, time.Since(start)}, []any{true, loadLimit})
	})
}
