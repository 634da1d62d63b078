package session

// Reopening the window after its browser or the previous supervisor has exited.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gloss/browser/devtools"
	"gloss/supervisor/internal/chans"
)

const (
	// A session ends after maxCrashes within crashPeriod.
	maxCrashes  = 3
	crashPeriod = time.Minute

	reopenAttempts = 3
	reopenPause    = 500 * time.Millisecond
)

// keepWindowOpen runs until the session stops. With reopenNow it starts by opening the window.
func (s *Session) keepWindowOpen(reopenNow bool) {
	var crashes []time.Time
	countCrash := func() {
		crashes = append(slices.DeleteFunc(crashes, func(at time.Time) bool { return time.Since(at) > crashPeriod }), time.Now())
		if len(crashes) >= maxCrashes {
			s.endAfterCrashes()
		}
	}
	if reopenNow {
		s.reopenWindow(countCrash)
	}
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.window.BrowserLost():
		}
		if approvalDelivered(s.review.Review()) {
			s.end("its browser went away after the approval")
			return
		}
		s.log.Warn().Msg("the browser went away")
		countCrash()
		s.reopenWindow(countCrash)
	}
}

func (s *Session) endAfterCrashes() {
	reason := fmt.Sprintf("the browser crashed %d times in a minute (`gloss doctor` may say why)", maxCrashes)
	s.logError(s.shared.Home.AddNotice(s.id, "the last session here ended because "+reason), "could not leave a notice")
	s.end(reason)
}

// reopenWindow opens the window on its page, without taking the focus. If that fails, for example because there is no
// display, the next `gloss open` opens the window.
func (s *Session) reopenWindow(countCrash func()) {
	for attempt := 0; attempt < reopenAttempts && !s.Stopping(); attempt++ {
		err := s.tryToReopen()
		if err == nil || s.Stopping() {
			return
		}
		s.log.Warn().Err(err).Msg("could not bring the window back")
		if errors.Is(err, devtools.ErrGone) {
			countCrash()
		}
		chans.Sleep(s.ctx, reopenPause)
	}
}

func (s *Session) tryToReopen() error {
	ctx, cancel := context.WithTimeout(s.ctx, time.Minute)
	defer cancel()
	unlock, err := s.lockNavigation(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if tab, err := s.window.CurrentTab(); tab != nil || err != nil {
		return err
	}
	last := s.window.Snapshot()
	tab, err := s.openWindow(ctx, last.Launch, false)
	if err != nil {
		return err
	}
	// Use a short timeout, so that a slow page does not block an open. The page keeps loading, and the tab retries a
	// failed load.
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = tab.Visit(brief, last.Page)
	return nil
}
