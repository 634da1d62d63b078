package session

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/problems"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/revisit"
	"gloss/supervisor/window/windowtest"
)

var bolder = []sessions.Change{{Property: "font-weight", From: "400", To: "700"}}

func (f *fixture) click(name string) {
	f.t.Helper()
	time.Sleep(time.Second)
	f.ask("step", bar.StepRequest{Step: sessions.Step{Action: sessions.Click, Text: name}, At: now()})
}

// send submits what has been written once its baselines are taken, and collects it. The log of copies then starts afresh.
func (f *fixture) send() sessions.Verdict {
	f.t.Helper()
	time.Sleep(time.Minute)
	f.browsers.Log.Take()
	f.ask("submit", bar.SubmitRequest{Round: f.Health().Round})
	return f.wait()
}

func (f *fixture) look(request httpapi.LookRequest) httpapi.LookResult {
	f.t.Helper()
	result, err := f.Look(f.t.Context(), request)
	must(f.t, err)
	return result
}

func (f *fixture) after() *sessions.StateAfter { return f.State().Comments[0].After }

func TestStepsGoWithOneCommentAndCanBeRemoved(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.click("Kept")
		f.save(f.pick("1", "one"))
		f.save(f.pick("2", "two"))
		f.click("Removed from the comment")
		f.save(f.pick("3", "three"))
		f.ask("removeSteps", bar.CommentRequest{Comment: "c3"})
		f.click("Removed ahead")
		f.ask("removeSteps", bar.CommentRequest{})
		f.save(sessions.Note{Body: "four"})
		var steps [][]sessions.Step
		for _, c := range f.send().Comments {
			steps = append(steps, c.Steps)
			equal(t, c.ID+"'s view", c.View, &windowtest.View)
		}
		equal(t, "steps", steps, [][]sessions.Step{{{Action: sessions.Click, Text: "Kept"}}, nil, nil, nil})
	})
}

func TestAGeneralCommentHasTheStepsFromBeforeAPin(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.click("Save")
		f.save(f.pick("1", "one"))
		f.click("Close")
		f.save(sessions.Note{Body: "saving felt slow"})
		equal(t, "its steps", fmt.Sprint(f.send().Comments[1].Steps), `[click "Save" click "Close"]`)
	})
}

func TestLookTakesEachStepOnceAndChangesNothing(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.click("Menu")
		f.save(f.pick("1", "one"))
		f.click("Submenu")
		f.save(f.pick("2", "two"))
		f.save(f.pick("3", "three"))
		f.send()
		before := f.session.review.Snapshot()
		f.browsers.SetApp(windowtest.App{ShownBy: "Menu", Changes: bolder})
		result := f.look(httpapi.LookRequest{})
		equal(t, "what was done", f.browsers.Log.Take(), []string{"load", "Menu", "Submenu", "close"})
		equal(t, "ok, views, and the first comment", []any{result.OK, len(result.Views), *result.Comments[0].Changed, result.Comments[0].Changes}, []any{true, 2, true, bolder})
		_, err := os.Stat(result.Comments[2].Screenshot)
		must(t, err)
		equal(t, "the review and the tab's loads", []any{f.session.review.Snapshot() == before, f.tab().Documents()}, []any{true, 1})

		_, err = f.Look(t.Context(), httpapi.LookRequest{Comments: []string{"c9"}})
		fails(t, "looking at c9", err, "no comment")
	})
}

func TestAnElementIsGoneOnlyIfItsBaselineReachedItAndEveryStepWorked(t *testing.T) {
	there, missing := windowtest.App{}, windowtest.App{ShownBy: "Never"}
	const unanswered = "the request POST /save was not sent, and Gloss has no recorded answer to it"
	for name, c := range map[string]struct {
		before, after windowtest.App
		reason        string
	}{
		"removed":          {there, missing, revisit.Gone},
		"a new request":    {there, windowtest.App{ShownBy: "Never", Unanswered: "Save"}, unanswered},
		"never reached":    {missing, missing, "even before the code changed"},
		"with no baseline": {windowtest.App{OpenErr: devtools.ErrGone}, missing, "may or may not have been removed"},
	} {
		t.Run(name, func(t *testing.T) {
			withSession(t, func(t *testing.T, f *fixture) {
				f.browsers.SetApp(c.before)
				f.click("Save")
				f.save(f.pick("1", "one"))
				f.send()
				f.browsers.SetApp(c.after)
				if got := f.look(httpapi.LookRequest{}).Comments[0]; got.Found || !strings.Contains(got.Reason, c.reason) {
					t.Errorf("look gave %+v", got)
				}
			})
		})
	}
}

func TestLookClaimsOnlyWhatItCanTell(t *testing.T) {
	clock := []sessions.Change{{Property: "text", From: "9:00", To: "9:01"}}
	for name, c := range map[string]struct {
		before, after windowtest.App
		changed       *bool
		changes       []sessions.Change
	}{
		"no edit":                       {changed: new(false)},
		"no edit, but recorded answers": {after: windowtest.App{Recorded: true}},
		"an edit and recorded answers":  {after: windowtest.App{Recorded: true, Changes: bolder}, changed: new(true), changes: bolder},
		"a clock":                       {before: windowtest.App{Changes: clock}, after: windowtest.App{Changes: clock}},
		"a clock and an edit":           {windowtest.App{Changes: clock}, windowtest.App{Changes: slices.Concat(clock, bolder)}, new(true), bolder},
		"a step that came to nothing":   {after: windowtest.App{Unanswered: "Save", Changes: bolder}},
	} {
		t.Run(name, func(t *testing.T) {
			withSession(t, func(t *testing.T, f *fixture) {
				f.browsers.SetApp(c.before)
				f.click("Save")
				f.save(f.pick("1", "one"))
				f.send()
				f.browsers.SetApp(c.after)
				got := f.look(httpapi.LookRequest{}).Comments[0]
				equal(t, "found, changed, changes and recorded", []any{got.Found, got.Changed, got.Changes, got.Recorded}, []any{true, c.changed, c.changes, c.after.Recorded})
			})
		})
	}
}

func TestABaselineBlocksNothingAndIsDroppedIfItMayHaveSeenTheEdit(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.browsers.Site.LoadTime = 10 * time.Second
		f.browsers.EditApp(func(app *windowtest.App) { app.Changes = bolder })
		began := time.Now()
		f.save(f.pick("1", "one"))
		f.ask("submit", bar.SubmitRequest{Round: 1})
		f.wait()
		equal(t, "the time taken to write, submit and wait", time.Since(began) < time.Second, true)
		time.Sleep(time.Minute)
		equal(t, "the changes", f.look(httpapi.LookRequest{}).Comments[0].Changes, bolder)
	})
}

func TestBaselinesAreTakenAgainOnceTheWindowIsBackAfterARestart(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(f.pick("1", "one"))
		time.Sleep(time.Minute)
		f.session.Suspend()
		f.browsers.FailWith(errors.New("no display yet"))
		resumed, err := Resume(f.shared, f.request.ID(), time.Now())
		must(t, err)
		f.session = resumed
		synctest.Wait()
		f.browsers.Log.Take()

		f.browsers.FailWith(nil)
		time.Sleep(time.Minute)
		equal(t, "what the copies did", f.browsers.Log.Take(), []string{"load", "close"})
	})
}

func TestAnErrorThatTheBaselineHadBreaksNothing(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.browsers.SetApp(windowtest.App{ShownBy: "Never", Health: browser.Health{Status: 410}})
		f.save(f.pick("1", "on a link that works once"))
		f.send()
		equal(t, "ok", f.look(httpapi.LookRequest{}).OK, true)
		f.ready()
		time.Sleep(5 * time.Minute)
		equal(t, "what the look and the After did", f.browsers.Log.Take(), []string{"load", "close", "load", "close"})
	})
}

func TestLookSaysHowAPageIsBroken(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		old := problems.Problem{Kind: problems.Exception, Text: "always there"}
		f.browsers.Latest().Report(old)
		f.save(f.pick("1", "one"))
		f.send()
		for words, app := range map[string]windowtest.App{
			"":                           {Problems: []problems.Problem{old, {Kind: problems.Console, Text: "a warning"}}},
			"did not load: it crashed":   {Health: browser.Health{LoadError: "it crashed"}, CrashesLate: true},
			"did not load: net::ERR_X":   {Health: browser.Health{LoadError: "net::ERR_X"}},
			"did not load: 500":          {Health: browser.Health{Status: 500}},
			"server's error: Card.jsx:3": {Health: browser.Health{Compile: &problems.Problem{Kind: problems.Exception, Text: "Card.jsx:3"}}},
			"Error: views.py:4":          {Health: browser.Health{Status: 500, Cause: &problems.Problem{Kind: problems.Exception, Text: "views.py:4"}}},
			"a new error: boom":          {Problems: []problems.Problem{old, {Kind: problems.Exception, Text: "boom"}}},
		} {
			f.browsers.SetApp(app)
			for _, request := range []httpapi.LookRequest{{}, {URL: "/other"}} {
				if result := f.look(request); result.OK != (words == "") || !strings.Contains(result.Views[0].Broken, words) || len(result.Views[0].Problems) == 0 {
					t.Errorf("with %+v, look gave %+v; want %q", app, result, words)
				}
			}
		}
		equal(t, "the reviewer's problems", len(f.session.window.Problems()), 1)
	})
}

func TestLookTrustsOnlyALiveErrorInTheReviewersTab(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		for _, live := range []bool{true, false} {
			f.browsers.Latest().First.SetHealth(browser.Health{Compile: &problems.Problem{Kind: problems.Exception, Text: "card.html:3"}, Live: live})
			equal(t, "ok", f.look(httpapi.LookRequest{}).OK, !live)
		}
	})
}

func TestReadyReportsACompileErrorThatItsReloadHides(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("one")
		f.wait()
		tab := f.tab()
		tab.SetHealth(browser.Health{Compile: &problems.Problem{Kind: problems.Exception, Text: "card.html:3"}, Live: true})
		tab.LoadTime = time.Second
		time.AfterFunc(rebuildLimit+tab.LoadTime/2, func() { tab.SetHealth(browser.Health{}) })
		if result, _ := f.ready(); !strings.HasSuffix(result.Broken, "until the reload it showed this error: card.html:3") {
			t.Errorf("ready says %q", result.Broken)
		}
	})
}

func TestLookAnswersInTimeWithWhatItHas(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		for _, route := range strings.Split("abcdefghijkl", "") {
			must(t, f.Navigate(t.Context(), page+route))
			f.save(f.pick(route, route))
		}
		f.send()
		f.browsers.Site.LoadTime = 10 * time.Second
		start := time.Now()
		first := f.look(httpapi.LookRequest{})
		equal(t, "in time, ok, the first, and the last", []any{time.Since(start) < 30*time.Second, first.OK, first.Comments[0].Found, first.Comments[11].Reason},
			[]any{true, false, true, "there was no time left to get there"})
		next := slices.IndexFunc(first.Comments, func(c httpapi.LookComment) bool { return c.ID == first.Left[0] })
		second := f.look(httpapi.LookRequest{})
		equal(t, "whether the next look reached the first that was left, and the very first", []bool{second.Comments[next].Found, second.Comments[0].Found}, []bool{true, false})
	})
}

func TestAnAfterThatABrokenBuildMissedIsTakenOnceThePageIsBack(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(f.pick("1", "one"))
		f.send()
		down := browser.Health{LoadError: "net::ERR_CONNECTION_REFUSED"}
		f.browsers.EditApp(func(app *windowtest.App) { app.Health = down })
		f.tab().SetHealth(down)
		result, _ := f.ready()
		want := page + " did not load: net::ERR_CONNECTION_REFUSED"
		equal(t, "what the agent and the bar are told", []string{result.Broken, f.bar().Overview().Broken}, []string{want, want})
		time.Sleep(3*time.Minute + time.Millisecond)
		equal(t, "the reason", f.after().Reason, want)

		f.tab().SetHealth(browser.Health{})
		f.browsers.EditApp(func(app *windowtest.App) { app.Health = browser.Health{} })
		f.session.window.Push() // This orders the change before the session's next check, for the race detector.
		time.Sleep(2 * time.Second)
		equal(t, "found, and broken", []any{f.after().Found, f.bar().Overview().Broken}, []any{true, ""})
	})
}

func TestACrashOnAnotherRouteCountsAsBrokenUntilALaterRoundFixesIt(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(f.pick("1", "one"))
		f.send()
		crash := problems.Problem{Kind: problems.Exception, Text: "boom"}
		f.browsers.SetApp(windowtest.App{ShownBy: "Never", Problems: []problems.Problem{crash}})
		f.ready()
		time.Sleep(3*time.Minute + time.Millisecond)
		equal(t, "the bar's warning", f.bar().Overview().Broken, page+" has a new error: boom")

		f.browsers.Latest().Report(crash)
		f.submit("it crashes")
		f.wait()
		equal(t, "ok, with the crash that the round was sent with", f.look(httpapi.LookRequest{URL: "/"}).OK, false)

		f.browsers.SetApp(windowtest.App{})
		f.ready()
		time.Sleep(time.Minute + time.Millisecond)
		equal(t, "found, and broken", []any{f.after().Found, f.bar().Overview().Broken}, []any{true, ""})
	})
}

func TestAnAfterFromACrashedPageClaimsNothingAndIsTakenAgainWhenTheReviewerMovesOn(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(f.pick("1", "one"))
		f.send()
		f.browsers.EditApp(func(app *windowtest.App) { app.Problems = []problems.Problem{{Kind: problems.Exception, Text: "boom"}} })
		f.ready()
		time.Sleep(time.Hour + time.Millisecond)
		equal(t, "found, changed, and broken", []any{f.after().Found, f.after().Changed == nil, f.bar().Overview().Broken != ""}, []any{true, true, true})

		f.browsers.SetApp(windowtest.App{Changes: bolder})
		must(t, f.Navigate(t.Context(), page+"other"))
		time.Sleep(2 * time.Second)
		equal(t, "changes, and broken", []any{f.after().Changes, f.bar().Overview().Broken}, []any{bolder, ""})
	})
}

func TestTheBarTakesAnAfterThatGlossCouldNotReach(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.click("Delete")
		f.save(f.pick("1", "one"))
		f.send()
		f.browsers.SetApp(windowtest.App{ShownBy: "Never", Unanswered: "Delete"})
		f.ready()
		time.Sleep(time.Minute)
		equal(t, "the reason", f.after().Reason, "the request POST /save was not sent, and Gloss has no recorded answer to it")

		shot := bar.Shot{Comment: "c1", Box: windowtest.Element, Difference: bar.Difference{Changes: bolder}}
		for range 2 {
			f.ask("captureAfters", bar.CaptureAftersRequest{Shots: []bar.Shot{shot}, Viewport: windowtest.Viewport})
			time.Sleep(time.Second)
		}
		equal(t, "found, changes and reason", []any{f.after().Found, f.after().Changes, f.after().Reason}, []any{true, bolder, ""})
	})
}

func TestNotFixedFromElsewhereStartsFromTheAfter(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.click("Menu")
		note := f.pick("1", "one")
		f.save(note)
		f.send()
		f.browsers.EditApp(func(app *windowtest.App) { app.ShownBy = "Menu" })
		f.ready()
		time.Sleep(time.Second)
		must(t, f.Navigate(t.Context(), page+"other"))
		f.save(sessions.Note{Key: "2", Body: "still", Reopens: "c1", Pin: note.Pin, View: &sessions.View{Width: 390}})
		again := f.send().Comments[0]
		equal(t, "picture, view and missing parts", []any{again.Target.Screenshot, again.View, len(again.Missing)}, []any{f.after().Screenshot, &windowtest.View, 0})
		equal(t, "found again", f.look(httpapi.LookRequest{}).Comments[0].Found, true)
	})
}

func TestAFurtherElementSaysWhatItLacksUntilItIsCaptured(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		note := f.pick("note", "the same")
		note.Also = []sessions.NotePin{{URL: page, Selector: "h2", Pick: "never captured"}}
		f.save(note)
		c, both := f.session.review.Review().Comments[0], []sessions.Part{sessions.PicturePart, sessions.SourcePart}
		equal(t, "what the comment and each element lack", [][]sessions.Part{c.MissingParts(), c.Missing, c.Also[0].Missing}, [][]sessions.Part{both, nil, both})

		f.pick("c1+1", "")
		time.Sleep(time.Second)
		sent := f.send().Comments[0]
		_, err := os.Stat(sent.Also[0].Screenshot)
		must(t, err)
		equal(t, "missing, and its source", []any{len(sent.Missing), sent.Also[0].Source.File}, []any{0, windowtest.Source})
	})
}

func TestEachOfACommentsElementsHasItsPictureSourceAndAfter(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		note, second := f.pick("note", "the same"), *f.pick("second", "").Pin
		second.Pick, second.Selector = "second", "h2"
		note.Also = []sessions.NotePin{second}
		f.save(note)
		also := f.send().Comments[0].Also[0]
		_, err := os.Stat(also.Screenshot)
		must(t, err)
		equal(t, "selector, source, and files", []any{also.Selector, also.Source.File, len(f.pictures())}, []any{"h2", windowtest.Source, 5})

		f.browsers.EditApp(func(app *windowtest.App) { app.Changes = bolder })
		equal(t, "what look says", f.look(httpapi.LookRequest{}).Comments[0].Also[0].Changes, bolder)
		before := f.session.review.Review()
		f.ready()
		time.Sleep(time.Second)
		equal(t, "its After, and the earlier state's", []any{f.State().Comments[0].Also[0].After.Found, before.Comments[0].Also[0].After == nil}, []any{true, true})
	})
}

func TestABrokenTabIsReportedThoughAnotherLoadsAfterIt(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		second := f.browsers.Latest().NewTab()
		f.submit("one")
		f.wait()
		f.ready()
		f.browsers.Latest().Report(problems.Problem{Kind: problems.Exception, Text: "boom"})
		must(t, second.Navigate(t.Context(), page+"other"))
		time.Sleep(2 * time.Second)
		equal(t, "what each bar says", []string{f.bar().Overview().Broken, second.Bar().Overview().Broken}, []string{page + " has a new error: boom", ""})
	})
}

func TestWithoutACopyLookFailsAndTheAfterWaitsForTheNextBrowser(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(f.pick("1", "one"))
		f.send()
		f.browsers.EditApp(func(app *windowtest.App) { app.OpenErr = devtools.ErrGone })
		_, err := f.Look(t.Context(), httpapi.LookRequest{})
		fails(t, "look", err, "could not look")

		f.ready()
		time.Sleep(5 * time.Minute)
		f.session.window.Push() // This orders the session's last check before the change, for the race detector.
		f.browsers.EditApp(func(app *windowtest.App) { app.OpenErr = nil })
		f.browsers.Latest().Crash()
		time.Sleep(time.Second)
		equal(t, "found", f.after().Found, true)
	})
}

func TestAnElementThatIsMissingIsTriedAgainAFewTimesAndOnlyIfAScriptFailed(t *testing.T) {
	for url, loads := range map[string]int{"/logo.png": 1, "/app.js": 6} {
		t.Run(url, func(t *testing.T) {
			withSession(t, func(t *testing.T, f *fixture) {
				f.save(f.pick("1", "one"))
				f.send()
				f.browsers.SetApp(windowtest.App{ShownBy: "Never", Problems: []problems.Problem{{Kind: problems.Request, Text: "404", URL: url}}})
				f.ready()
				time.Sleep(5 * time.Minute)
				files := f.session.review.Review().Files()
				equal(t, "loads, and pictures", []int{len(f.browsers.Log.Take()) / 2, len(f.pictures())}, []int{loads, len(files) - 1})
			})
		})
	}
}
