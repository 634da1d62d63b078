package session

import (
	"errors"
	"testing"
	"time"

	"gloss/bar"
	"gloss/browser/devtools"
	"gloss/browser/problems"
	"gloss/sessions"
	"gloss/sessions/home"
)

func TestThreeCrashesEndASessionOnlyWithinAMinute(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.typeIn(sessions.Note{Key: "k", Body: "half"})
		for range 5 {
			f.browsers.Latest().Crash()
			time.Sleep(31 * time.Second)
		}
		equal(t, "the text after five crashes", f.bar().Restored.Notes, []sessions.Note{{Key: "k", Body: "half"}})
		for range 2 {
			f.browsers.Latest().Crash()
			time.Sleep(time.Second)
		}
		_, err := f.Verdict(t.Context())
		fails(t, "wait", err, "crashed 3 times")
	})
}

func TestCrashesBeforeThereIsAWindowCountToo(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.browsers.FailWith(devtools.ErrGone)
		f.browsers.Latest().Crash()
		_, err := f.Verdict(t.Context())
		fails(t, "wait", err, "crashed 3 times")
	})
}

func TestASessionWithNoWindowEndsAfterAnHour(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.browsers.FailWith(errors.New("no display"))
		f.browsers.Latest().Crash()
		start := time.Now()
		_, err := f.Verdict(t.Context())
		fails(t, "wait", err, "no window for an hour")
		equal(t, "the time", time.Since(start).Round(time.Minute), home.GracePeriod)
	})
}

func TestASessionComesBackOnlyWithinAnHourOfItsInterruption(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(sessions.Note{Body: "kept"})
		f.session.Suspend()
		resumed, err := Resume(f.shared, f.request.ID(), time.Now().Add(-59*time.Minute))
		must(t, err)
		f.session = resumed
		equal(t, "the comments", f.bodies(), []string{"kept"})

		time.Sleep(time.Second)
		f.session.Suspend()
		_, err = Resume(f.shared, f.request.ID(), time.Now().Add(-61*time.Minute))
		fails(t, "resuming", err, "interrupted")
		f.start()
		equal(t, "comments on offer", f.bar().Overview().Restorable, 1)
	})
}

func TestTheReviewerCanStopWaitingAfterFiveSilentMinutes(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		time.Sleep(4 * time.Minute)
		must(t, f.Working("still here"))
		time.Sleep(4 * time.Minute)
		fails(t, "stopping early", f.bar().Ask("stopWaiting", bar.Nothing{}), "5 minutes")
		time.Sleep(time.Minute)
		f.ask("stopWaiting", bar.Nothing{})
		fails(t, "the late agent", f.Working(""), "gloss wait")
	})
}

func TestAPanicFailsOneJobAlone(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.tab().OnInspect = func() { panic("in an inspection") }
		f.save(f.pick("k", "pinned"))
		f.tab().OnCapture = func() { panic("in a tab's job") }
		if f.bar().Ask("save", bar.SaveRequest{Note: sessions.Note{Body: "general"}}) == nil {
			t.Error("the bar was not told that its request had failed")
		}
		f.tab().OnCapture = nil
		f.save(sessions.Note{Body: "general"})
		equal(t, "the comments", f.bodies(), []string{"pinned", "general"})
	})
}

// If it did wait, synctest would report a deadlock.
func TestTheDispatcherNeverWaitsForAStuckSession(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		stuck, release := make(chan struct{}), make(chan struct{})
		go f.session.window.ChangeSettings(func(*bar.Settings) {
			close(stuck)
			<-release
		})
		<-stuck
		context := f.browsers.Latest()
		context.Report(problems.Problem{Kind: "console", Text: "boom"})
		context.NewTab().Close()
		close(release)
		equal(t, "problems", len(f.session.window.Problems()), 1)
	})
}
