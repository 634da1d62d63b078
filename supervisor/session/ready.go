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

// Ready sends live mode's queued comments last, so that the reload, the check of the page and the Afters all see the
// code as the agent left it.
func (a agent) Ready(summary string, reload bool) (httpapi.ReadyResult, error) {
	s := a.session
	result, err := s.handBack(summary, reload)
	s.sendQueued()
	if err != nil {
		return result, a.explain(err)
	}
	review := s.review.Review()
	if result.Phase = sessions.Reviewing; review.Phase == sessions.Submitted {
		result.Phase = sessions.Submitted
	}
	if review.AgentIsReady() {
		s.shared.Tasks.Go(s.notifyReady)
	}
	return result, nil
}

func (s *Session) handBack(summary string, reload bool) (result httpapi.ReadyResult, err error) {
	s.readyCalls.Add(1)
	defer s.readyCalls.Add(-1)
	ctx, cancel := context.WithTimeout(s.ctx, loadLimit)
	defer cancel()

	// The window is updated only after the change is saved. Pause the Afters until then, so that no After shows the old code.
	resumeAfters := s.window.PauseAfters()
	var offering []sessions.Comment
	interim := s.revisits.InterimPictures(s.review.Review())
	err = s.review.Change(func(r *sessions.Review) error {
		if err := r.Ready(summary, now()); err != nil {
			return err
		}
		r.ShowInterim(interim)
		offering = r.WithPendingOptions()
		return nil
	})
	if err == nil {
		s.window.ClearProblems(reload)
		s.revisits.ForgetBrokenPages()
		if reload {
			s.window.MarkOutdated()
		}
	}
	resumeAfters()
	if err := s.publish("ready", err); err != nil {
		return result, err
	}
	buildError := s.lastingBuildError(ctx)
	s.window.ClearCache(ctx)
	if reload {
		for _, tab := range s.reloadAtPause(ctx) {
			result.NotReloaded = append(result.NotReloaded, httpapi.SkippedTab{URL: redact.URL(tab.URL), Reason: skipReasons[tab.Reason]})
		}
		result.Reloaded = len(result.NotReloaded) == 0 && len(s.window.WebTabs()) > 0
	}
	result.Unanswered = s.review.Review().Unanswered()
	result.Broken, result.Problems = s.judgeNewCode(ctx)
	s.revisits.TakeAfters()
	if result.Broken = cmp.Or(result.Broken, buildError); result.Broken == "" {
		result.Broken = s.judgeBlankPage(ctx)
	}
	result.OptionProblems = s.awaitOptions(ctx, offering)
	s.awaitPictures(ctx)
	return result, nil
}

// reloadAtPause reloads the outdated tabs once the reviewer stops typing. After typingLimit, it postpones the reload
// and returns.
func (s *Session) reloadAtPause(ctx context.Context) []window.Skipped {
	typing, cancel := context.WithTimeout(ctx, typingLimit)
	defer cancel()
	if s.window.AwaitTypingPause(typing) {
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
