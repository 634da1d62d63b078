// Package supervisor is the one long-lived process of a GLOSS_HOME. It starts sessions, resumes interrupted ones, and
// deletes old files.
package supervisor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"gloss/httpapi"
	"gloss/packaging"
	"gloss/sessions/home"
	"gloss/supervisor/logout"
	"gloss/supervisor/logs"
	"gloss/supervisor/machines"
	"gloss/supervisor/pool"
	"gloss/supervisor/review"
	"gloss/supervisor/session"
	"gloss/supervisor/window"
)

// idleLimit is how long a detached supervisor keeps running with no session.
const idleLimit = 30 * time.Minute

// Options say how a supervisor runs.
type Options struct {
	Home home.Home
	// Detached is set for a supervisor that a command started. It exits when idle, or when a service's supervisor starts.
	Detached bool
}

// supervisor implements [httpapi.Supervisor] for one call of [Run].
type supervisor struct {
	Options
	log             *logs.Log
	pool            *pool.Pool
	logout          logout.Watcher
	machines        *machines.Machines
	shared          *session.Shared
	ctx             context.Context
	stop            context.CancelFunc
	opens           sync.WaitGroup
	sessionsChanged chan struct{} // tells maintain that a session has come or gone

	mu       sync.Mutex
	sessions map[string]*session.Session
	starting map[string]chan struct{} // closed when that session has started, or failed to
}

// Run supervises until ctx ends or it is told to stop. Its sessions are then kept for the next supervisor.
func Run(ctx context.Context, options Options) error {
	h := options.Home
	if err := h.Prepare(); err != nil {
		return err
	}
	lock, err := elect(ctx, options)
	if lock == nil {
		return err
	}
	defer lock.Release() //nolint:errcheck // Exiting releases it too.

	control, err := httpapi.Listen(0)
	if err != nil {
		return fmt.Errorf("cannot listen on 127.0.0.1: %w", err)
	}
	defer control.Close()
	s := &supervisor{
		Options: options, log: logs.Open(h.LogPath("supervisor")), sessionsChanged: make(chan struct{}, 1),
		sessions: map[string]*session.Session{}, starting: map[string]chan struct{}{},
	}
	defer s.log.Close()
	slog.SetDefault(slog.New(zerolog.NewSlogHandler(s.log.Logger))) // Recovered panics are logged through slog.
	s.ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	s.pool = pool.New(h.ProfilesDir(), s.log.Logger)
	s.machines = machines.New(h, s, s.log.Logger)
	defer s.machines.Close()
	s.shared = &session.Shared{
		Home: h, Browsers: window.Chromium(s.pool, s.stopIfLoggingOut), Workspace: s.machines.Workspace, Boot: bootID(), All: s.all,
		Listen: func(port int) (session.Server, error) { return httpapi.Listen(port) },
	}
	s.shared.HomeDeleted = func() bool {
		deleted := lock.Deleted()
		if deleted {
			s.stop()
		}
		return deleted
	}

	s.shared.Tasks.Go(func() { s.logError(s.logout.Run(s.ctx, runtime.GOOS), "cannot watch for a logout") })
	s.logError(review.MigrateStored(h), "could not migrate earlier reviews")
	s.resumeSessions()
	program, _ := os.Executable() // The path is only displayed.
	file := home.SupervisorFile{
		PID: os.Getpid(), Port: control.Port(), Token: home.NewToken(),
		Version: packaging.Version(), Protocol: httpapi.Protocol, Program: program, Detached: options.Detached,
	}
	endpoints := httpapi.ControlEndpoints(file.Token, s)
	s.machines.AddEndpoints(endpoints)
	control.Serve(endpoints)
	if err = lock.Serve(file); err == nil {
		s.log.Info().Str("version", file.Version).Int("pid", file.PID).Bool("detached", file.Detached).Msg("started")
		s.maintain()
	}
	if lock.Deleted() { // Cleaning up would delete the next supervisor's files. The browser exits when we do.
		return fmt.Errorf("%s was deleted: `gloss open` starts afresh", h)
	}
	return errors.Join(err, s.shutDown(lock))
}

// Stop implements [httpapi.Supervisor].
func (s *supervisor) Stop() { s.stop() }

// stopIfLoggingOut is called when a tab closes. During a logout it stops the supervisor, which saves every session and
// closes the browser so that it does not delay the logout.
func (s *supervisor) stopIfLoggingOut() bool {
	leaving := s.logout.UnderWay()
	if leaving {
		s.stop()
	}
	return leaving
}

// resumeSessions brings back the sessions that the last supervisor kept, and removes every other state file.
func (s *supervisor) resumeSessions() {
	for _, id := range s.Home.StateIDs() {
		if !s.Home.HasRecord(id) {
			s.logError(s.Home.RemoveState(id), "could not remove a state file")
		}
	}
	lastHeartbeat := s.Home.LastHeartbeat()
	for _, id := range s.Home.RecordIDs() {
		resumed, err := session.Resume(s.shared, id, lastHeartbeat)
		if err != nil {
			s.log.Warn().Err(err).Str("session", id).Msg("a session has not come back")
			continue
		}
		s.register(resumed)
	}
}

// maintain runs until the supervisor stops. With no session, it wakes only to delete old files or to exit.
func (s *supervisor) maintain() {
	const heartbeatEvery, pruneEvery = time.Minute, 6 * time.Hour
	prune := time.After(0)
	for {
		var heartbeat, leave <-chan time.Time
		if len(s.all()) > 0 {
			s.writeHeartbeat()
			heartbeat = time.After(heartbeatEvery)
		} else if s.Detached {
			leave = time.After(idleLimit)
		}
		select {
		case <-s.ctx.Done():
			return
		case <-s.sessionsChanged:
		case <-heartbeat:
		case <-leave:
			s.stopIfIdle()
		case <-prune:
			s.logError(s.Home.Prune(time.Now()), "could not prune")
			prune = time.After(pruneEvery)
		}
	}
}

// stopIfIdle holds the lock that OpenRequest takes, so that a concurrent open is refused and retries.
func (s *supervisor) stopIfIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.sessions) == 0 && len(s.starting) == 0 && !s.machines.AnyLinked() {
		s.stop()
	}
}

func (s *supervisor) shutDown(lock *home.Lock) error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.opens.Wait()
	running := s.all()
	if len(running) > 0 {
		s.writeHeartbeat()
	}
	var suspending sync.WaitGroup
	for _, one := range running {
		suspending.Go(one.Suspend)
	}
	suspending.Wait()
	// Do this after suspending the sessions. Commands treat a state file without a serving supervisor as a crash, and
	// would start another supervisor.
	err := lock.StopServing()
	s.pool.Close()
	s.shared.Tasks.Wait()
	s.log.Info().Int("sessions", len(running)).Msg("stopped")
	return err
}

func (s *supervisor) writeHeartbeat() {
	s.logError(s.Home.WriteHeartbeat(), "could not write the heartbeat")
}

func (s *supervisor) logError(err error, what string) {
	if err != nil {
		s.log.Error().Err(err).Msg(what)
	}
}
