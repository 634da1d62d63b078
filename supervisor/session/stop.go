package session

// How a session stops: it ends for good, or is suspended and kept for the next supervisor.

import (
	"context"
	"errors"
	"net/http"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
)

const windowClosed = "its window was closed"

// stopReason is the cause with which a session's context is cancelled. Only the first cause counts.
type stopReason struct {
	error // the error that later calls return
	// removeFiles deletes the files that must not remain after this kind of stop.
	removeFiles func() error
}

// Stopping reports whether the session has started to stop.
func (s *Session) Stopping() bool { return s.ctx.Err() != nil }

// Stopped is closed once another session can take this one's place.
func (s *Session) Stopped() <-chan struct{} { return s.stopped }

// Suspend stops serving the session, and keeps the files that the next supervisor needs to resume it.
func (s *Session) Suspend() {
	stopping := httpapi.Errorf(http.StatusServiceUnavailable, "the supervisor is stopping: try again in a moment")
	s.cancel(&stopReason{stopping, func() error { return s.shared.Home.RemoveState(s.id) }})
	<-s.stopped
}

// EndIfWindowless ends a session whose first open failed, unless it has a window anyway.
func (s *Session) EndIfWindowless() {
	if tab, _ := s.window.CurrentTab(); tab == nil { // With an error there is no tab either.
		s.end("its window could not be opened")
		<-s.stopped
	}
}

// end starts ending the session for the given reason, and does not wait.
func (s *Session) end(reason string) {
	s.cancel(&stopReason{endedError(reason), func() error {
		last := s.review.Snapshot()
		return endOnDisk(s.shared.Home, s.id, last.Folder, last.Review)
	}})
}

func (s *Session) stopReason() *stopReason {
	reason, _ := errors.AsType[*stopReason](context.Cause(s.ctx)) // There is no other kind of cause.
	return reason
}

// shutDown closes the session's parts, in an order that loses no data.
func (s *Session) shutDown() {
	defer close(s.stopped)
	reason := s.stopReason()
	s.logError(s.logins.SaveChanges(s.files.Hosts()), "could not save the logins")
	s.window.Close() // This waits until the reviewer's last requests have been applied to the review.
	s.logError(s.review.Close(), "could not compact the review")
	s.save()
	s.files.Close()
	s.logError(reason.removeFiles(), "could not tidy up")
	s.server.StopListening()
	s.log.Info().Msg(reason.Error())
}

// endOnDisk removes a session's record and state file, and saves any undelivered verdict for `gloss wait`.
func endOnDisk(h home.Home, id string, folder home.Folder, review *sessions.Review) error {
	var err error
	if review.HasVerdict() && !review.Delivered() {
		err = h.SavePendingVerdict(id, review.Verdict(string(folder)))
	}
	return errors.Join(err, h.EndSession(id))
}

func endedError(reason string) error {
	return httpapi.Errorf(http.StatusGone, "session ended: %s", reason)
}
