package session

// Coming back from an interruption: of the supervisor, or of the browser alone.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"gloss/browser/devtools"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/ledger"
)

const (
	maxCrashes  = 3
	crashWindow = time.Minute
)

// Revive serves a session that an earlier supervisor kept, and that was last
// known to be alive at lastBeat. If it should not come back, Revive ends it and
// says why.
func Revive(shared *Shared, id string, lastBeat time.Time) (*Session, error) {
	h := shared.Home
	kept, err := h.ReadRecord(id)
	var stored home.Stored
	if err == nil {
		stored, err = h.OpenLatestReview(id)
	}
	switch {
	case home.WasSetAside(err), errors.Is(err, fs.ErrNotExist):
		return nil, errors.Join(err, h.EndSession(id))
	case err != nil: // The disk may be better next time.
		return nil, errors.Join(err, h.RemoveState(id))
	case stored.Folder.Number() < kept.FirstReview:
		return nil, errors.Join(errors.New("its review is missing"), h.EndSession(id))
	}

	if since := time.Since(lastBeat); since > home.GracePeriod {
		return nil, errors.Join(fmt.Errorf("it was interrupted %s ago", since.Round(time.Minute)), h.EndSession(id))
	}
	if _, err := os.Stat(kept.Dir); errors.Is(err, fs.ErrNotExist) || settled(stored.Review) {
		return nil, errors.Join(errors.New("it has nothing more to do"), finish(h, id, stored.Folder, stored.Review))
	}

	server, err := httpapi.Listen(kept.Port)
	if err != nil {
		// Whoever has the port may have been sent the token.
		if server, err = httpapi.Listen(0); err != nil {
			return nil, errors.Join(err, h.RemoveState(id))
		}
		kept.Port, kept.Token = server.Port(), home.NewToken()
	}
	if kept.WindowlessSince == 0 {
		kept.WindowlessSince = now()
	}
	s, err := serve(shared, server, ledger.Resume(stored.Folder, stored.Review), stored.Drafts, kept)
	if err != nil {
		return nil, errors.Join(err, h.RemoveState(id))
	}
	if kept.Boot == shared.Boot {
		shared.Tasks.Go(s.bringWindowBack)
	}
	return s, nil
}

// settled reports whether the agent has its approval, so that nobody wants the window back.
func settled(review *sessions.Review) bool {
	return review.Phase == sessions.Approved && review.Delivered()
}

// watch follows a window's browser, and recovers if that goes while the window is still wanted.
func (s *Session) watch(w *window) {
	select {
	case <-s.life.Done():
		return
	case <-w.lease.Disconnected():
	}
	s.retire(w)
	s.mu.Lock()
	closed := w.closed
	s.mu.Unlock()
	switch {
	case closed:
		s.end(windowClosed)
	case settled(s.review()):
		s.end("its browser went away after the approval")
	default:
		s.log.Warn().Msg("the browser went away")
		s.countCrash()
		s.bringWindowBack()
	}
}

// countCrash ends the session if its browser keeps crashing.
func (s *Session) countCrash() {
	s.mu.Lock()
	s.crashes = append(slices.DeleteFunc(s.crashes, func(at time.Time) bool { return time.Since(at) > crashWindow }), time.Now())
	crashes := len(s.crashes)
	s.mu.Unlock()
	if crashes < maxCrashes {
		return
	}
	reason := fmt.Sprintf("the browser crashed %d times in a minute (`gloss doctor` may say why)", maxCrashes)
	if err := s.Home.AddNotice(s.id, "the last session here ended because "+reason); err != nil {
		s.log.Error().Err(err).Msg("could not leave a notice")
	}
	s.end(reason)
}

// bringWindowBack reopens the window on its page, without taking the focus.
// Where that fails, as it does with no display, the next open will do it.
func (s *Session) bringWindowBack() {
	const attempts, pause = 3, 500 * time.Millisecond
	for range attempts {
		if s.Ending() {
			return
		}
		err := s.reopen()
		if err == nil || s.Ending() {
			return
		}
		s.log.Warn().Err(err).Msg("could not bring the window back")
		if errors.Is(err, devtools.ErrGone) {
			s.countCrash()
		}
		sleep(s.life, pause)
	}
}

func (s *Session) reopen() error {
	ctx, cancel := context.WithTimeout(s.life, time.Minute)
	defer cancel()
	release, err := s.steer(ctx)
	if err != nil {
		return err
	}
	defer release()
	s.mu.Lock()
	open, launch, page := s.window != nil, s.kept.Launch, s.kept.Page
	s.mu.Unlock()
	if open {
		return nil
	}
	t, err := s.openWindow(ctx, launch, false)
	if err != nil {
		return err
	}
	// An open must not wait behind a slow page. It goes on loading, and the tab retries one that fails.
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = t.Navigate(brief, page)
	return nil
}
