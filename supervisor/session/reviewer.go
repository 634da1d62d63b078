package session

import (
	"context"
	"errors"
	"time"

	"gloss/bar"
	"gloss/browser/devtools"
	"gloss/browser/panics"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
	"gloss/supervisor/guide"
	"gloss/supervisor/revisit"
	"gloss/supervisor/steps"
	"gloss/supervisor/window"
)

// helloLimit is the timeout for delivering the response to hello, so that a busy page cannot block its tab's queue.
const helloLimit = 2 * time.Second

// reviewer is the [window.Handler] for one tab's bar. It is the only code that can add a comment or give a verdict. Its
// methods are in the reviewer_ files, and run one at a time on the tab's queue.
type reviewer struct {
	session    *Session
	tab        *window.Tab
	capturer   *capture.Capturer
	history    steps.History
	requests   bar.Requests
	afterShots revisit.TabShots

	message window.Message // the request being handled
	guide   *runningGuide
	edits   guide.Edits
}

func newReviewer(s *Session, tab *window.Tab) *reviewer {
	r := &reviewer{session: s, tab: tab, afterShots: revisit.TabShots{}}
	r.capturer = capture.New(tab, s.log.Logger, &s.shared.Tasks, func(key string) { tab.Later(func() { r.pickFinished(key) }) })
	r.capturer.Remote = s.who.IsRemote()
	r.requests = bar.Requests{
		Hello:              r.hello,
		Draft:              r.draft,
		CaptureBeforeHover: r.captureBeforeHover,
		CaptureAfters:      r.captureAfters,
		Picture:            r.picture,
		Step:               r.step,
		PickStatus:         r.pickStatus,
		CaptureWanted:      r.captureWanted,

		CapturePick:    r.capturePick,
		Attach:         r.attach,
		CommentPicture: r.commentPicture,
		Save:           r.save,
		Delete:         r.delete,
		Undelete:       r.undelete,
		Resolve:        r.resolve,
		RemoveSteps:    r.removeSteps,
		ShowPlace:      r.showPlace,
		StopGuide:      r.stopGuide,
		Restore:        r.changeWith("restore", (*sessions.Review).Restore),
		Dismiss:        r.dismiss,
		Undismiss:      r.undismiss,
		Submit:         r.submit,
		Approve:        r.approve,
		TakeBack:       r.takeBack,
		StopWaiting:    r.changeWith("stop waiting", func(review *sessions.Review) error { return review.StopWaiting(now()) }),
		Viewport:       r.setViewport,
		ColorScheme:    r.setColorScheme,
		Live:           r.setLive,
		Notify:         r.setNotify,
		KeepLogin:      r.setKeepLogin,
		Sessions:       r.listSessions,
		Raise:          r.raise,
	}
	return r
}

func (r *reviewer) Handle(message window.Message) {
	r.message = message
	var result any
	call, err := bar.ParseCall(message.Body)
	if err == nil {
		if call.ByReviewer() {
			r.tab.MarkUsed()
		}
		if panicked := panics.Catch(func() { result, err = call.Serve(r.requests) }); panicked != nil {
			err = panicked
		}
	}
	if reworded := devtools.Reword(err); !errors.Is(reworded, err) {
		r.session.log.Warn().Err(err).Str("request", call.Type).Msg("the browser failed a request from the bar")
		err = reworded
	}
	if _, isHello := result.(bar.HelloResult); !isHello {
		message.From.Send(call.Answer(result, err))
		return
	}
	ctx, cancel := context.WithTimeout(r.session.ctx, helloLimit)
	defer cancel()
	_ = message.From.SendReady(ctx, call.Answer(result, err)) // A page that is too busy to acknowledge the response still receives it.
}

func (r *reviewer) TabClosed() { r.session.offerOrphans() }

func (r *reviewer) hello(bar.Nothing) (bar.HelloResult, error) {
	r.capturer.NewDocument()
	clear(r.afterShots)
	r.edits = guide.Edits{}
	saved := r.tab.Connect(r.message.From)
	r.session.revisits.TakeBaselines() // After a restart, a copy can only get the app's storage once a page has loaded.
	return bar.HelloResult{Draft: r.session.review.Review().Unsaved(saved.Draft)}, nil
}

func (r *reviewer) draft(request bar.DraftRequest) error {
	r.tab.SetDraft(home.TabDraft{Page: r.message.Page, Draft: request.Draft, Captures: r.tab.Draft().Captures}, request.Composing)
	r.keepDraftCaptures()
	return nil
}

// changeWith returns a handler for a request that only makes one change to the review.
func (r *reviewer) changeWith(what string, change func(*sessions.Review) error) func(bar.Nothing) error {
	return func(bar.Nothing) error { return r.session.change(what, change) }
}
