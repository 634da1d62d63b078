// Package session owns one running session's lifetime, and wires its parts together: the review, the window, the
// captures, the files and the logins. The agent reaches it through httpapi, and the reviewer through the bar.
// It has no lock, and no state but what those parts own.
package session

import (
	"context"
	"net/http"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"gloss/bar"
	"gloss/browser/recording"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/logins"
	"gloss/supervisor/logs"
	"gloss/supervisor/persist"
	"gloss/supervisor/review"
	"gloss/supervisor/revisit"
	"gloss/supervisor/window"
	"gloss/supervisor/workspace"
)

// Shared is what all of a supervisor's sessions have in common.
type Shared struct {
	Home     home.Home
	Browsers window.Browsers
	// Listen listens on a port, or on any free port for 0.
	Listen func(port int) (Server, error)
	// Workspace returns a session's access to its project.
	Workspace func(home.Identity) workspace.Workspace
	// Boot identifies the current boot of the machine.
	Boot string
	// All lists the running sessions.
	All func() []*Session
	// HomeDeleted reports whether GLOSS_HOME is gone. If so, the supervisor is about to exit, and nothing may be written.
	HomeDeleted func() bool
	// Tasks holds every session's goroutines, so that the supervisor can wait for them.
	Tasks sync.WaitGroup
}

// Server is a session's port. See [httpapi.Server].
type Server interface {
	Port() int
	Serve(endpoints http.Handler)
	StopListening()
	Close()
}

// Session is a review being served.
type Session struct {
	shared *Shared
	who    home.Identity
	id     string

	addressKey sessions.AddressKey

	log       *logs.Log
	server    Server
	workspace workspace.Workspace
	review    *review.Store
	window    *window.Window
	files     *persist.Files
	logins    *logins.Keeper
	revisits  *revisit.Revisitor

	ctx     context.Context // cancelled, with a *stopReason, as soon as the session starts to stop
	cancel  context.CancelCauseFunc
	stopped chan struct{} // closed once its files are cleaned up and its port is free
	dirty   chan struct{} // has a value while something is waiting to be saved and pushed

	clientName string // the agent's name, if it came from the MCP client. Only the window's goroutine uses it.

	awaitedRound atomic.Int64 // the last round that an agent waited for, so that repeated polls are logged once
	readyCalls   atomic.Int32 // ready calls in progress. Queued comments are sent only when the last one ends.
	listeners    listeners
}

// Start begins a session with a new review. It has no window until [Session.Open].
func Start(shared *Shared, request home.OpenRequest) (*Session, error) {
	store, err := review.Begin(shared.Home, request.ID())
	if err != nil {
		return nil, err
	}
	server, err := shared.Listen(0)
	if err != nil {
		return nil, err
	}
	return serve(shared, server, store, nil, home.SessionRecord{
		Identity: request.Identity, Launch: request.Launch, Port: server.Port(), Token: home.NewToken(),
		StartedAt: now(), URL: request.URL, Page: request.URL, Boot: shared.Boot, FirstReview: store.Snapshot().Folder.Number(),
	})
}

func serve(shared *Shared, server Server, store *review.Store, drafts []home.TabDraft, record home.SessionRecord) (*Session, error) {
	if record.AddressKey == "" {
		record.AddressKey = sessions.AddressKey(home.NewToken())
	}
	s := &Session{
		shared: shared, who: record.Identity, id: record.ID(), addressKey: record.AddressKey,
		log: logs.Open(shared.Home.LogPath(record.ID())), server: server, workspace: shared.Workspace(record.Identity),
		review: store, files: persist.New(shared.Home, record),
		stopped: make(chan struct{}), dirty: make(chan struct{}, 1),
	}
	s.logins = logins.NewKeeper(shared.Home, s.workspace.Repository)
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	s.revisits = revisit.New(revisit.Config{
		Review: store, Recorder: &recording.Recorder{}, Change: s.change, OldErrors: s.oldErrors, Log: s.log.Logger,
		Tab: func() (revisit.Tab, bool) {
			tab := s.window.PeekCurrentTab()
			return tab, tab != nil
		},
	})
	s.window = window.New(window.Config{
		Browsers: shared.Browsers, Project: s.workspace, Hooks: s.revisits.Recorder.Hooks(), Log: s.log.Logger, Review: store.Review,
		NewHandler: func(tab *window.Tab) window.Handler { return newReviewer(s, tab) },
		Changed:    func() { chans.Signal(s.dirty) },
	}, record, drafts)
	s.updateLabel()
	s.showNotifySwitch()

	// Failing to save the record is not fatal, because each change retries. The state file is required: commands
	// use it to find the session.
	s.save()
	if err := s.files.WriteStateFile(); err != nil {
		server.Close()
		s.log.Close()
		return nil, review.SaveError(err)
	}
	s.sendQueued() // The last supervisor may have died in the middle of a ready.
	server.Serve(httpapi.SessionEndpoints(record.Token, agent{s}))
	s.log.Info().Str("cwd", record.Dir).Str("name", record.Name).Int("port", record.Port).Str("review", store.Review().ID).Msg("serving")

	// After a restart of the machine, nobody expects windows to open by themselves.
	reopen := record.WindowlessSince != 0 && record.Boot == shared.Boot
	shared.Tasks.Go(func() { s.run(reopen) })
	return s, nil
}

// run does the session's background work until the session is stopped, and then shuts it down.
func (s *Session) run(reopen bool) {
	var background sync.WaitGroup
	background.Go(s.saveAndCheck)
	background.Go(s.watchPage)
	background.Go(func() { s.revisits.Run(s.ctx) })
	background.Go(func() { s.revisits.KeepPhotographingOptions(s.ctx) })
	background.Go(func() { s.keepWindowOpen(reopen) })
	select {
	case <-s.ctx.Done():
	case <-s.window.ClosedByReviewer():
		s.end(windowClosed)
	}
	s.shutDown()
	background.Wait()
	s.server.Close()
	s.log.Close()
}

// ID names the session's files.
func (s *Session) ID() string { return s.id }

// Summary is the session's row in `gloss list`.
func (s *Session) Summary() httpapi.SessionSummary {
	h := agent{s}.Health()
	return httpapi.SessionSummary{
		Cwd: s.who.Dir, Name: s.who.Name, Page: h.URL, Phase: h.Phase, Round: h.Round, ReviewID: h.ReviewID, ReadsStalled: s.workspace.Stalled(),
		Machine: s.who.Remote.Name,
	}
}

// change alters the review, and shows that in every bar before it returns.
func (s *Session) change(what string, change func(*sessions.Review) error) error {
	return s.publish(what, s.review.Change(change))
}

// publish logs the result of a change to the review. If the change succeeded, it updates every bar.
func (s *Session) publish(what string, err error) error {
	if err != nil {
		s.log.Warn().Err(err).Msgf("%s: refused", what)
		return err
	}
	s.window.Push()
	snapshot := s.review.Snapshot()
	s.log.Info().Int("snapshot", snapshot.Number).Int("round", snapshot.Review.Round).Str("phase", string(snapshot.Review.Phase)).Msg(what)
	return nil
}

func (s *Session) updateLabel() {
	number, _ := strconv.ParseUint(s.id[len(s.id)-16:], 16, 64) // An id ends in 16 hex digits.
	label := bar.Label{Folder: filepath.Base(s.who.Dir), Branch: s.workspace.Branch(), Name: s.who.Name, Hue: int(number % 360)}
	label.Machine = s.who.Remote.Name
	linkDown := s.linkIsDown()
	s.window.ChangeSettings(func(settings *bar.Settings) { settings.Label, settings.LinkDown = label, linkDown })
}

// logError logs an error that has no caller to return to.
func (s *Session) logError(err error, what string) {
	if err != nil {
		s.log.Error().Err(err).Msg(what)
	}
}

func now() int64 { return time.Now().UnixMilli() }
