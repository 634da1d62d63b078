package session

// How a session stops: it ends for good, or is interrupted and kept.

import (
	"errors"
	"net/http"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
)

// Close ends the session at the agent's word, and so drops a verdict that nobody has collected.
func (s *Session) Close() {
	s.stop(ended("it was closed with `gloss close`"), func() error { return s.Home.EndSession(s.id) })
	// It may have been ending for another reason, which leaves the verdict.
	if err := s.Home.DropPendingVerdict(s.id); err != nil {
		s.log.Error().Err(err).Msg("could not drop the verdict")
	}
}

// Suspend stops serving the session, and keeps all that the next supervisor needs to bring it back.
func (s *Session) Suspend() {
	farewell := httpapi.Errorf(http.StatusServiceUnavailable, "the supervisor is stopping: try again in a moment")
	s.stop(farewell, func() error { return s.Home.RemoveState(s.id) })
}

// Abandon ends a session whose first open failed, unless it has a window all the same.
func (s *Session) Abandon() {
	s.mu.Lock()
	windowless := s.window == nil
	s.mu.Unlock()
	if windowless {
		s.end("its window could not be opened")
	}
}

// end ends the session for a reason of its own.
func (s *Session) end(reason string) {
	s.stop(ended(reason), func() error {
		last := s.ledger.Snapshot()
		return finish(s.Home, s.id, last.Folder, last.Review)
	})
}

// stop returns when the session has stopped, whoever started that. A tab's job must not call it.
func (s *Session) stop(farewell error, leaveDisk func() error) {
	s.stopOnce.Do(func() {
		s.mu.Lock()
		s.endLife()
		w := s.window
		s.mu.Unlock()
		if w != nil {
			s.syncLogins(w)
			s.retire(w) // This lets what the reviewer has just pressed reach the review.
		}
		s.ledger.Close()
		s.saveLast()
		if err := leaveDisk(); err != nil {
			s.log.Error().Err(err).Msg("could not tidy up")
		}
		s.server.StopListening()
		s.log.Info().Msg(farewell.Error())
		s.farewell = farewell
		close(s.stopped)
	})
}

// finish takes a session off the disk, and leaves an undelivered verdict for `gloss wait`.
func finish(h home.Home, id string, folder home.Folder, review *sessions.Review) error {
	var err error
	if review.HasVerdict() && !review.Delivered() {
		err = h.SavePendingVerdict(id, review.Verdict(string(folder)))
	}
	return errors.Join(err, h.EndSession(id))
}

func ended(reason string) error {
	return httpapi.Errorf(http.StatusGone, "session ended: %s", reason)
}
