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

// session is one that is running on the desktop.
type session struct {
	server    *httpapi.Server
	state     home.StateFile
	workspace workspace.Workspace
	progress  string
}

// sync tells the desktop of the directories, and takes on its list of sessions.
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
	if err := r.desktop.post(ctx, "", link.SyncRoute, request, &result); err != nil {
		return err
	}

	var err error
	running := map[string]bool{}
	for _, one := range result.Running {
		if id := one.Identity().ID(); !r.home.HasRecord(id) { // Otherwise this machine has a session of its own there.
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
		s.server.Serve(r.sessionRoutes(id, s.state.Token))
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

// listen keeps an earlier relay's port and token, so that a program which has read them rides out a cut.
func (s *session) listen() (err error) {
	if s.state.Port != 0 {
		if s.server, err = httpapi.Listen(s.state.Port); err == nil {
			return nil
		}
	}
	// Whoever has the old port may have been sent the old token.
	if s.server, err = httpapi.Listen(0); err == nil {
		s.state.Port, s.state.Token = s.server.Port(), home.NewToken()
	}
	return err
}

// withdrawLocked lets the requests under way finish, since one of them may have called it.
func (r *relay) withdrawLocked(id string, s *session) {
	delete(r.sessions, id)
	_ = r.removeStateFile(id) // No command trusts a state file alone.
	s.server.StopListening()
	r.tasks.Go(s.server.Close)
}

func (r *relay) removeStateFile(id string) error {
	if r.home.HasRecord(id) { // It is that of a session of this machine's own.
		return nil
	}
	return r.home.RemoveState(id)
}

// closeSessions leaves their records, which tell commands that the link is down and not that they have ended.
func (r *relay) closeSessions() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	for id, s := range r.sessions {
		r.withdrawLocked(id, s)
	}
}

// tidyLater ends with the link at the latest.
func (r *relay) tidyLater(id string) {
	r.tasks.Go(func() { r.desktop.tidy(context.Background(), id) })
}

func (r *relay) tidyAll(ctx context.Context) {
	for _, id := range r.home.Relay().ReviewIDs() {
		r.desktop.tidy(ctx, id)
	}
}
