package session

import (
	"context"
	"errors"
	"testing"
	"time"

	"gloss/bar"
	"gloss/sessions"
	"gloss/supervisor/window/windowtest"
)

// rounds gives the round that each comment was sent in, or 0.
func (f *fixture) rounds() (all []int) {
	for _, c := range f.session.review.Review().Comments {
		all = append(all, c.SentIn)
	}
	return all
}

// liveRound turns live mode on, and leaves the agent with a first round of one pin.
func (f *fixture) liveRound() {
	f.t.Helper()
	must(f.t, f.SetLive(true))
	f.save(f.pick("first", "first"))
	f.wait()
}

func TestLiveCommentsGoAtOnceOrTogetherAtReady(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.liveRound()
		f.save(sessions.Note{Body: "second"})
		f.save(sessions.Note{Body: "a reply", ReplyTo: "c1"})
		equal(t, "while the agent works", f.rounds(), []int{1, 0, 0})

		result, _ := f.ready()
		equal(t, "the answer", []any{result.Phase, result.Reloaded, result.Unanswered}, []any{sessions.Submitted, true, []string{"c1"}})
		equal(t, "after ready", f.rounds(), []int{1, 2, 2})
		_, err := f.Ready("again", true)
		fails(t, "a second ready", err, "have not seen")
		state := f.State()
		equal(t, "the summary", []any{*state.Summary, *state.SummaryRound}, []any{"done", 1})
		equal(t, "the first round's After was taken", state.Comments[0].After.Found, true)
	})
}

func TestOnlyTheReviewerSendsWhatWasWrittenBeforeLive(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.save(sessions.Note{Body: "early"})
		f.liveRound()
		f.save(sessions.Note{Body: "early, edited", Edits: "c1"})
		f.save(sessions.Note{Body: "queued, but then it is turned off"})
		must(t, f.SetLive(false), f.SetLive(true))
		f.ready()
		time.Sleep(time.Minute)
		equal(t, "after a program's switches", f.rounds(), []int{0, 1, 0})

		f.ask("live", bar.SwitchRequest{On: true})
		equal(t, "after the reviewer's", f.rounds(), []int{2, 1, 2})
	})
}

func TestLiveDoesNotSendWhatIsTakenBackUndeletedOrRestored(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		must(t, f.SetLive(true))
		f.save(sessions.Note{Body: "one"})
		f.save(sessions.Note{Body: "two"})
		f.save(sessions.Note{Body: "three"})
		f.ask("delete", bar.CommentRequest{Comment: "c3"})
		f.ask("takeBack", bar.Nothing{})
		f.ask("undelete", bar.CommentRequest{Comment: "c3"})
		time.Sleep(time.Minute)
		equal(t, "taken back and undeleted", f.rounds(), []int{0, 0, 0})

		f.request.Live = new(true)
		f.reopen()
		f.ask("restore", bar.Nothing{})
		time.Sleep(time.Minute)
		equal(t, "restored", []any{f.Health().Live, f.rounds()}, []any{true, []int{0, 0, 0}})
	})
}

func TestAQueuedCommentWaitsForItsEdit(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.liveRound()
		f.save(sessions.Note{Body: "make it red"})
		edit := sessions.Note{Key: "edit", Body: "make it blue", Edits: "c2"}
		f.typeIn(edit)
		result, _ := f.ready()
		time.Sleep(time.Minute)
		equal(t, "during the edit", []any{result.Phase, f.rounds()}, []any{sessions.Reviewing, []int{1, 0}})
		f.save(edit)
		f.typeIn()
		equal(t, "the next round", f.wait().Comments[0].Body, "make it blue")
	})
}

func TestALiveCommentWaitsForItsCaptures(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		must(t, f.SetLive(true))
		f.tab().InspectTime = 5 * time.Second
		f.save(f.pick("slow", "slow"))
		equal(t, "the source", f.wait().Comments[0].Target.Source.File, windowtest.Source)

		f.tab().CaptureErr = errors.New("busy")
		f.save(f.pick("never", "never"))
		result, _ := f.ready()
		equal(t, "the phase after ready", result.Phase, sessions.Submitted)
		equal(t, "what it went without in the end", f.wait().Comments[0].Missing, []sessions.Part{sessions.PicturePart})
	})
}

func TestLiveModeAndItsQueueOutlastTheSupervisor(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.liveRound()
		f.save(sessions.Note{Body: "second"})
		// As when the supervisor dies between saving a ready and sending the queue.
		must(t, f.session.review.Change(func(r *sessions.Review) error { return r.Ready("done", now()) }))
		f.session.Suspend()
		resumed, err := Resume(f.shared, f.request.ID(), time.Now())
		must(t, err)
		f.session = resumed
		equal(t, "the review", []any{f.Health().Live, f.rounds()}, []any{true, []int{1, 2}})
	})
}

func TestTheBarShowsWhetherAnAgentIsListening(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		for _, wait := range []func(context.Context) (sessions.Verdict, error){f.Verdict, f.session.PeekVerdict} {
			equal(t, "with no request", f.bar().Overview().Listening, false)
			ctx, hangUp := context.WithCancel(t.Context())
			go func() { _, _ = wait(ctx) }()
			time.Sleep(time.Minute)
			equal(t, "during a request", f.bar().Overview().Listening, true)
			hangUp()
			time.Sleep(listeningGrace / 2)
			equal(t, "between two requests", f.bar().Overview().Listening, true)
			time.Sleep(listeningGrace)
		}
	})
}

func TestAHookThatChecksOnARoundDoesNotCountAsListening(t *testing.T) {
	withSession(t, func(t *testing.T, f *fixture) {
		f.submit("Too large.")
		turn, err := f.Turn(t.Context())
		equal(t, "the error", err, nil)
		equal(t, "the phase", turn.Phase, sessions.Submitted)
		equal(t, "listening", f.session.listeners.any(), false)
	})
}
