package session

// The agent's `ready`: handing the review back, and showing the new code.

import (
	"cmp"
	"context"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/redact"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/window"
)

// typingLimit is how much of [loadLimit] a ready may spend waiting for the reviewer to pause.
const typingLimit = 7 * time.Second

var skipReasons = map[bar.SkipReason]string{
	bar.ShowsFormAnswer: browser.ErrNotRepeatable.Error(),
	bar.StillTyping:     "the reviewer is typing (it will reload when they pause)",
}

func (a agent) Ready(summary string, reload bool) (result httpapi.ReadyResult, err error) {
	s := a.session
	ctx, cancel := context.WithTimeout(s.ctx, loadLimit)
	defer cancel()

	// The window is touched only once the change is saved, and no After is taken of the old code in between.
	resumeAfters := s.window.PauseAfters()
	err = s.review.Change(func(r *sessions.Review) error { return r.Ready(summary, now()) })
	if err == nil {
		s.window.ClearProblems(reload)
		s.revisits.ForgetBrokenPages()
		if reload {
			s.window.MarkOutdated()
		}
	}
	resumeAfters()
	if err := s.publish("ready", err); err != nil {
		return result, a.explain(err)
	}
	buildError := s.lastingBuildError(ctx)
	s.window.ClearCache(ctx)
	if reload {
		for _, tab := range s.reloadAtPause(ctx) {
			result.NotReloaded = append(result.NotReloaded, httpapi.SkippedTab{URL: redact.URL(tab.URL), Reason: skipReasons[tab.Reason]})
		}
	}
	result.Unanswered = s.review.Review().Unanswered()
	result.Broken, result.Problems = s.judgeNewCode(ctx)
	s.revisits.TakeAfters()
	s.shared.Tasks.Go(s.notifyReady)
	if result.Broken == "" {
		result.Broken = cmp.Or(buildError, s.judgeBlankPage(ctx))
	}
	return result, nil
}

// reloadAtPause reloads the outdated tabs when the reviewer is not typing. If they type on and on, it leaves that for later.
func (s *Session) reloadAtPause(ctx context.Context) []window.Skipped {
	patience, cancel := context.WithTimeout(ctx, typingLimit)
	defer cancel()
	if s.window.AwaitTypingPause(patience) {
		return s.window.Reload(ctx)
	}
	postponed := s.window.PostponeReload()
	s.shared.Tasks.Go(func() {
		if s.window.AwaitTypingPause(s.ctx) {
			ctx, cancel := context.WithTimeout(s.ctx, loadLimit)
			defer cancel()
			s.window.ReloadPostponed(ctx)
		}
	})
	return postponed
}
