// Package session is one running session: its review, its port, and its window.
// The agent reaches it through httpapi, and the reviewer through the bar.
package session

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"gloss/bar"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/ledger"
	"gloss/supervisor/logs"
	"gloss/supervisor/pool"
)

// Shared is what all of a supervisor's sessions have in common.
type Shared struct {
	Home home.Home
	Pool *pool.Pool
	Boot string // tells one start of the machine from the next
	// All lists the running sessions.
	All func() []*Session
	// Disowned reports whether the home has been deleted. If so the supervisor is on its way out, and nothing may be written.
	Disowned func() bool
	// Tasks holds every session's goroutines, so that the supervisor can wait for them.
	Tasks sync.WaitGroup
}

// Session is a review being served.
type Session struct {
	*Shared
	who    home.Identity
	id     string
	log    *logs.Log
	ledger *ledger.Ledger
	server *httpapi.Server

	life     context.Context // ends as soon as the session starts to
	endLife  context.CancelFunc
	stopOnce sync.Once
	stopped  chan struct{} // closed once it is off the disk and its port is free
	farewell error         // what callers are told from then on

	steering chan struct{} // held while the window is being opened or moved
	stale    chan struct{} // asks run to save and show what has changed
	saveMu   sync.Mutex    // held while the record and the drafts are written
	saved    savedFiles    // guarded by saveMu

	mu        sync.Mutex
	kept      home.SessionRecord
	window    *window         // nil while there is none
	orphans   []home.TabDraft // drafts whose tabs went down with a browser or a supervisor
	branch    string
	keepLogin bool
	problems  []sessions.Problem
	deleted   []deleted
	crashes   []time.Time
}

// Start begins a session with a new review. It has no window until [Session.Open].
func Start(shared *Shared, request home.OpenRequest) (*Session, error) {
	review, err := ledger.Begin(shared.Home, request.ID())
	if err != nil {
		return nil, err
	}
	server, err := httpapi.Listen(0)
	if err != nil {
		return nil, err
	}
	return serve(shared, server, review, nil, home.SessionRecord{
		Identity: request.Identity, Launch: request.Launch, Port: server.Port(), Token: home.NewToken(),
		StartedAt: now(), URL: request.URL, Page: request.URL, Boot: shared.Boot, FirstReview: review.Snapshot().Folder.Number(),
	})
}

func serve(shared *Shared, server *httpapi.Server, review *ledger.Ledger, drafts []home.TabDraft, kept home.SessionRecord) (*Session, error) {
	s := &Session{
		Shared: shared, who: kept.Identity, id: kept.ID(), log: logs.Open(shared.Home.LogPath(kept.ID())),
		ledger: review, server: server, kept: kept, orphans: drafts, branch: kept.Branch(),
		stopped: make(chan struct{}), steering: make(chan struct{}, 1), stale: make(chan struct{}, 1),
	}
	s.life, s.endLife = context.WithCancel(context.Background())
	// A record that cannot be written now is tried again at each change. Without a state file nobody could find the session.
	s.save()
	if err := s.announce(); err != nil {
		server.Close()
		s.log.Close()
		return nil, ledger.SaveError(err)
	}
	server.Serve(httpapi.SessionRoutes(kept.Token, s))
	s.log.Info().Str("cwd", kept.Dir).Str("name", kept.Name).Int("port", kept.Port).
		Str("review", review.Snapshot().Review.ID).Msg("serving")
	shared.Tasks.Go(s.run)
	return s, nil
}

// ID names the session's files.
func (s *Session) ID() string { return s.id }

// Ending reports whether the session has started to stop.
func (s *Session) Ending() bool { return s.life.Err() != nil }

// Stopped is closed once another session can take this one's place.
func (s *Session) Stopped() <-chan struct{} { return s.stopped }

// Listed is the session's row in `gloss list`.
func (s *Session) Listed() httpapi.SessionSummary {
	h := s.Health()
	return httpapi.SessionSummary{Cwd: s.who.Dir, Name: s.who.Name, Page: h.URL, Phase: h.Phase, Round: h.Round, ReviewID: h.ReviewID}
}

// run does the session's background work, and tidies up after it.
func (s *Session) run() {
	const checkEvery, breather = time.Second, 200 * time.Millisecond
	check := time.NewTicker(checkEvery)
	defer check.Stop()
	for !s.Ending() {
		select {
		case <-s.life.Done():
		case <-check.C:
			s.check()
		case <-s.stale:
			s.save()
			s.show()
			sleep(s.life, breather) // Typing and a page's errors come in floods.
		}
	}
	<-s.stopped
	s.server.Close()
	s.log.Close()
}

// check looks for what nothing announces.
func (s *Session) check() {
	if s.Disowned() {
		return
	}
	if _, err := os.Stat(s.who.Dir); errors.Is(err, fs.ErrNotExist) {
		s.end("its directory was deleted")
		return
	}
	if _, err := s.Home.ReadState(s.id); err != nil {
		s.log.Warn().AnErr("rewriting", s.announce()).Msg("the state file was deleted or damaged")
	}
	branch := s.who.Branch()
	s.mu.Lock()
	w, since, switched := s.window, s.kept.WindowlessSince, branch != s.branch
	s.branch = branch
	s.mu.Unlock()
	switch {
	case w != nil:
		s.syncLogins(w)
	case since != 0 && time.Since(time.UnixMilli(since)) > home.GracePeriod:
		s.end("it had no window for an hour")
	}
	if switched {
		s.show()
	}
}

// soon has the record and the drafts saved, and every bar brought up to date, without waiting for it.
func (s *Session) soon() {
	select {
	case s.stale <- struct{}{}:
	default:
	}
}

// change alters the review, and shows that in every bar before it returns.
func (s *Session) change(what string, change func(*sessions.Review) error) error {
	if err := s.ledger.Change(change); err != nil {
		s.log.Warn().Err(err).Msgf("%s: refused", what)
		return err
	}
	s.show()
	snapshot := s.ledger.Snapshot()
	s.log.Info().Int("snapshot", snapshot.Number).Int("round", snapshot.Review.Round).Str("phase", string(snapshot.Review.Phase)).Msg(what)
	return nil
}

func (s *Session) review() *sessions.Review { return s.ledger.Snapshot().Review }

func (s *Session) labelLocked() bar.Label {
	number, _ := strconv.ParseUint(s.id, 16, 64) // An id is 16 hex digits.
	return bar.Label{Folder: filepath.Base(s.who.Dir), Branch: s.branch, Name: s.who.Name, Hue: int(number % 360)}
}

func now() int64 { return time.Now().UnixMilli() }

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
