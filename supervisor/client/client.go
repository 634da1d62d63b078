// Package client is what the commands and the MCP server do with a session,
// from outside the supervisor: they read and write state files, and talk HTTP.
package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
)

// ErrNoSession is the error, wrapped, of a command that found no session.
var ErrNoSession = errors.New("no Gloss session is running")

const retryEvery = 40 * time.Millisecond

// Session is the session that a directory and a name mean. For everything but
// [Session.Open] that is the nearest parent's, where the directory has none.
type Session struct {
	Home home.Home
	Who  home.Identity
}

// At names a session in the home that GLOSS_HOME gives. A dir of "" is the working directory.
func At(dir, name string) (Session, error) {
	h, err := home.FromEnv()
	if err != nil {
		return Session{}, err
	}
	who, err := home.Identify(dir, name)
	if errors.Is(err, home.ErrNoDirectory) { // Its session, if it had one, has ended with it.
		err = fmt.Errorf("%w (%w)", err, ErrNoSession)
	}
	return Session{h, who}, err
}

// Status is a running session.
type Status struct {
	Running   bool           `json:"running"`
	URL       string         `json:"url"` // of its API
	Page      string         `json:"page"`
	PID       int            `json:"pid"`
	StatePath string         `json:"statePath"`
	Phase     sessions.Phase `json:"phase"`
	Round     int            `json:"round"`
	ReviewID  string         `json:"reviewId"`
	home.Identity
}

// Status starts nothing.
func (s Session) Status(ctx context.Context) (Status, error) {
	s = s.nearest(Session.exists)
	client, err := s.connect()
	if err != nil {
		return Status{}, err
	}
	health, err := client.Health(ctx)
	if err != nil {
		return Status{}, explain(err)
	}
	return Status{
		Running: true, URL: httpapi.BaseURL(client.Port), Page: health.URL, PID: health.PID, StatePath: s.Home.StatePath(s.Who.ID()),
		Phase: health.Phase, Round: health.Round, ReviewID: health.ReviewID, Identity: s.Who,
	}, nil
}

// Working marks the agent as working on the round.
func (s Session) Working(ctx context.Context, message string) error {
	return s.tell(ctx, func(c httpapi.Client) error { return c.Working(ctx, message) })
}

// Ready hands the review back, and returns after the reload.
func (s Session) Ready(ctx context.Context, summary string, reload bool) (result httpapi.ReadyResult, err error) {
	cutOff := false
	err = s.tell(ctx, func(c httpapi.Client) (err error) {
		result, err = c.Ready(ctx, summary, reload)
		// A supervisor that died during the reload had saved it already.
		if cutOff && httpapi.Status(err) == http.StatusConflict {
			if review, _ := s.nearest(Session.exists).latestReview(); review != nil && review.AgentIsReady() {
				return nil
			}
		}
		cutOff = cutOff || errors.Is(err, httpapi.ErrUnreachable)
		return err
	})
	return result, err
}

// Reply answers one comment.
func (s Session) Reply(ctx context.Context, id string, reply sessions.Reply) error {
	return s.tell(ctx, func(c httpapi.Client) error { return c.Reply(ctx, id, reply) })
}

// Record is the current review, or else the latest. It needs no supervisor.
func (s Session) Record() (sessions.Record, error) {
	if s = s.nearest(Session.exists); !s.exists() {
		s = s.nearest(Session.hasReview)
	}
	folder, ok := s.Home.LatestReview(s.Who.ID())
	if !ok {
		return sessions.Record{}, fmt.Errorf("there is no review %s: start one with `gloss open <url>`", s.where())
	}
	review, err := folder.Read()
	if err != nil {
		return sessions.Record{}, err
	}
	return review.Record(string(folder)), nil
}

// Forget deletes the repository's logins and the session's ended reviews, which it counts.
func (s Session) Forget() (reviews int, err error) {
	return s.Home.Forget(s.nearest(Session.hasReview).Who)
}

// List is every running session. It starts nothing.
func List(ctx context.Context, h home.Home) ([]httpapi.SessionSummary, error) {
	supervisor, ok := h.Supervisor()
	if !ok {
		return []httpapi.SessionSummary{}, nil
	}
	list, err := launch.Client(supervisor).List(ctx)
	return list, explain(err)
}

// tell makes a call, riding out a supervisor that has died or is restarting.
func (s Session) tell(ctx context.Context, call func(httpapi.Client) error) error {
	const patience = 3 * time.Second
	s = s.nearest(Session.exists)
	for giveUp := (time.Time{}); ; time.Sleep(retryEvery) {
		client, err := s.revive(ctx)
		if err == nil {
			err = call(client)
		}
		if giveUp.IsZero() {
			giveUp = time.Now().Add(patience)
		}
		switch {
		case errors.Is(err, ErrNoSession) && !s.passing(err):
			return s.nearest(Session.hasReview).withRoundInHand(err)
		case !s.passing(err), errors.Is(err, context.DeadlineExceeded), time.Now().After(giveUp), ctx.Err() != nil:
			return explain(err)
		}
	}
}

// withRoundInHand tells an agent whose session has ended under it that the round it collected still stands.
func (s Session) withRoundInHand(err error) error {
	if review, _ := s.latestReview(); review != nil && review.Phase != sessions.Approved && review.Delivered() {
		return fmt.Errorf("%w %s: it ended after round %d was collected. Finish that round all the same; `gloss open <url>` then starts a new review",
			ErrNoSession, s.where(), review.Round-1)
	}
	return err
}

// latestReview is nil if there is none that can be read.
func (s Session) latestReview() (*sessions.Review, home.Folder) {
	folder, ok := s.Home.LatestReview(s.Who.ID())
	if !ok {
		return nil, ""
	}
	review, _ := folder.Read() // It is nil with an error.
	return review, folder
}

// passing reports whether an error may be no more than a supervisor coming or going.
func (s Session) passing(err error) bool {
	return errors.Is(err, httpapi.ErrUnreachable) ||
		errors.Is(err, ErrNoSession) && s.Home.HasRecord(s.Who.ID()) ||
		slices.Contains([]int{http.StatusServiceUnavailable, http.StatusUnauthorized}, httpapi.Status(err))
}

// reach gives a client only while the supervisor that wrote the state file holds its lock: a dead one's port may be anyone's.
func reach(h home.Home, id string) (httpapi.Client, bool) {
	state, err := h.ReadState(id)
	if err != nil {
		return httpapi.Client{}, false
	}
	supervisor, ok := h.Supervisor()
	return httpapi.Client{Port: state.Port, Token: state.Token}, ok && supervisor.PID == state.PID
}

func (s Session) connect() (httpapi.Client, error) {
	if client, ok := reach(s.Home, s.Who.ID()); ok {
		return client, nil
	}
	if s.Home.HasRecord(s.Who.ID()) {
		return httpapi.Client{}, fmt.Errorf("%w %s: it was interrupted, and `gloss open <url>` brings it back", ErrNoSession, s.where())
	}
	return httpapi.Client{}, fmt.Errorf("%w %s: start one with `gloss open <url>`", ErrNoSession, s.where())
}

// revive is connect, after restarting a supervisor that died. One that was stopped left no state file, and stays stopped.
func (s Session) revive(ctx context.Context) (httpapi.Client, error) {
	client, err := s.connect()
	if err == nil || !s.Home.HasRecord(s.Who.ID()) || !slices.Contains(s.Home.StateIDs(), s.Who.ID()) {
		return client, err
	}
	if _, err := launch.Ensure(ctx, s.Home); err != nil {
		return client, err
	}
	return s.connect()
}

// nearest is the first of the directory and its parents for which has is true, or else s.
func (s Session) nearest(has func(Session) bool) Session {
	if has(s) {
		return s
	}
	for _, who := range s.Who.WithParents()[1:] {
		if parent := (Session{s.Home, who}); has(parent) {
			return parent
		}
	}
	return s
}

// exists reports whether the session is running or interrupted.
func (s Session) exists() bool {
	if s.Home.HasRecord(s.Who.ID()) {
		return true
	}
	_, err := s.connect()
	return err == nil
}

func (s Session) existsOrLeftVerdict() bool {
	return s.exists() || s.Home.HasPendingVerdict(s.Who.ID())
}

func (s Session) hasReview() bool {
	_, ok := s.Home.LatestReview(s.Who.ID())
	return ok
}

func (s Session) where() string {
	if s.Who.Name == "" {
		return "in " + s.Who.Dir
	}
	return fmt.Sprintf("in %s under the name %q", s.Who.Dir, s.Who.Name)
}

// withNotices adds what happened while no command was there to be told.
func (s Session) withNotices(err error) error {
	if notices := s.Home.TakeNotices(s.Who.ID()); len(notices) > 0 {
		return fmt.Errorf("%w (%s)", err, strings.Join(notices, "; "))
	}
	return err
}

func explain(err error) error {
	if errors.Is(err, httpapi.ErrUnreachable) {
		return fmt.Errorf("%w: try again, or run `gloss service restart`", err)
	}
	return err
}
