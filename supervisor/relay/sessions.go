package relay

// Keeping a port, a state file and a record here for each of the desktop's sessions.

import (
	"context"
	"errors"
	"os"
	"slices"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/link"
	"gloss/supervisor/workspace"
)

// session is a session that is running on the desktop.
type session struct {
	server    *httpapi.Server
	state     home.StateFile
	workspace workspace.Workspace
	progress  string
}

// sync sends the state of the directories to the desktop, and updates the local sessions to match the desktop's list.
func (r *relay) sync(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return link.ErrDown
	}
	request := link.SyncRequest{Serving: r.serving, Directories: map[string]link.Directory{}}
	for id, s := range r.sessions {
		request.Directories[id] = link.Directory{Branch: s.workspace.Branch(), Deleted: s.workspace.Deleted()}
	}
	var result link.SyncResult
	if err := r.desktop.post(ctx, "", link.SyncEndpoint, request, &result); err != nil {
		return err
	}

	var err error
	running := map[string]bool{}
	for _, one := range result.Running {
		if id := one.Identity().ID(); !r.home.HasRecord(id) { // A local session with the same id takes priority.
			running[id] = true
			err = errors.Join(err, r.announceLocked(id, one))
		}
	}
	for id, s := range r.sessions {
		if !running[id] {
			r.withdrawLocked(id, s)
			r.tidyLater(id)
		}
	}
	for _, id := range slices.Concat(r.home.DesktopSessionIDs(), result.Pending) {
		known, _ := r.home.DesktopSession(id)
		if ended := (home.DesktopSession{Pending: slices.Contains(result.Pending, id)}); !running[id] && known != ended {
			err = errors.Join(err, r.removeStateFile(id), r.home.SaveDesktopSession(id, ended))
		}
	}
	return err
}

func (r *relay) announceLocked(id string, running link.Running) error {
	known, _ := r.home.DesktopSession(id)
	s := r.sessions[id]
	if s != nil && s.state.StartedAt != running.StartedAt { // Another session has taken its place.
		r.withdrawLocked(id, s)
		s = nil
	}
	if s == nil {
		s = &session{workspace: workspace.Local(running.Identity())}
		if known.State.StartedAt == running.StartedAt {
			s.state = known.State
		}
		if err := s.listen(); err != nil {
			return err
		}
		s.server.Serve(r.sessionEndpoints(id, s.state.Token))
		r.sessions[id] = s
	}
	if s.progress != running.Progress {
		s.progress = running.Progress
		r.tidyLater(id)
	}
	s.state.PID, s.state.Identity, s.state.URL, s.state.StartedAt = os.Getpid(), running.Identity(), running.URL, running.StartedAt
	var err error
	if now := (home.DesktopSession{State: s.state, Running: true}); known != now {
		err = r.home.SaveDesktopSession(id, now)
	}
	if written, _ := r.home.ReadState(id); written != s.state {
		err = errors.Join(err, r.home.WriteState(s.state))
	}
	return err
}

// listen reuses an earlier relay's port and token, so that a program that has read them keeps working after a reconnection.
func (s *session) listen() (err error) {
	if s.state.Port != 0 {
		if s.server, err = httpapi.Listen(s.state.Port); err == nil {
			return nil
		}
	}
	// Use a new token too, because the process that has the old port may have received the old token.
	if s.server, err = httpapi.Listen(0); err == nil {
		s.state.Port, s.state.Token = s.server.Port(), home.NewToken()
	}
	return err
}

// withdrawLocked stops serving a session. It lets requests in progress finish, because it may be called from such a request.
func (r *relay) withdrawLocked(id string, s *session) {
	delete(r.sessions, id)
	_ = r.removeStateFile(id) // A leftover state file is harmless, because commands also check the lock.
	s.server.StopListening()
	r.tasks.Go(s.server.Close)
}

func (r *relay) removeStateFile(id string) error {
	if r.home.HasRecord(id) { // The state file belongs to a local session.
		return nil
	}
	return r.home.RemoveState(id)
}

// closeSessions stops serving the sessions but keeps their records, so that commands report that the link is down
// rather than that the sessions have ended.
func (r *relay) closeSessions() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	for id, s := range r.sessions {
		r.withdrawLocked(id, s)
	}
}

// tidyLater runs tidy in the background. The task stops when the link closes.
func (r *relay) tidyLater(id string) {
	r.tasks.Go(func() { r.desktop.tidy(context.Background(), id) })
}

func (r *relay) tidyAll(ctx context.Context) {
	for _, id := range r.home.Relay().ReviewIDs() {
		r.desktop.tidy(ctx, id)
	}
}
