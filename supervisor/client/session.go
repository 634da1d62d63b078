// Package client owns what the commands and the MCP server do with a session
// from outside the supervisor: finding it, calling its API, and reading its stored reviews.
package client

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"gloss/sessions/home"
)

// ErrNoSession is wrapped by the error of a command that found no session.
var ErrNoSession = errors.New("no Gloss session is running")

const retryInterval = 40 * time.Millisecond

// Session identifies a session by directory and name. If the directory has no session, every method except
// [Session.Open] uses the session of the nearest parent directory.
type Session struct {
	Home home.Home
	Who  home.Identity

	typed  string // the directory as it was given
	dirErr error  // set if the directory has been renamed or deleted
}

// At returns the Session for a directory and name in GLOSS_HOME. A dir of "" is the working directory. A directory that
// has been renamed or deleted is still accepted while it has a review.
func At(dir, name string) (Session, error) {
	h, err := home.FromEnv()
	if err != nil {
		return Session{}, err
	}
	who, err := home.Identify(dir, name)
	if !errors.Is(err, home.ErrNoDirectory) {
		return Session{Home: h, Who: who, typed: dir}, err
	}
	if who, failure := home.IdentifyFormer(dir, name); failure == nil {
		if former := (Session{Home: h, Who: who, dirErr: err}); former.hasReview() {
			return former, nil
		}
	}
	return Session{}, fmt.Errorf("%w (%w)", err, ErrNoSession)
}

// nearest returns the first session that passes tests[0], searching the directory and then its parents, in any spelling.
// If no session passes, it tries the next test, and finally returns s. It does not search the parents of a directory that
// no longer exists or is on another machine.
func (s Session) nearest(tests ...func(Session) bool) Session {
	if s.dirErr != nil || s.Who.IsRemote() {
		return s
	}
	for _, holds := range tests {
		for _, who := range s.Who.WithParents() {
			if found, ok := (Session{Home: s.Home, Who: who, typed: s.typed}).findSpelling(holds); ok {
				return found
			}
		}
	}
	return s
}

// findSpelling returns s if it passes the test, or else a session under another spelling of its directory that does.
func (s Session) findSpelling(holds func(Session) bool) (Session, bool) {
	if holds(s) {
		return s, true
	}
	for _, who := range s.Home.OtherSpellings(s.Who, s.typed) {
		if other := (Session{Home: s.Home, Who: who}); holds(other) {
			return other, true
		}
	}
	return s, false
}

// exists reports whether the session is running or interrupted.
func (s Session) exists() bool {
	if s.Home.HasRecord(s.Who.ID()) || runsOnDesktop(s.Home, s.Who.ID()) {
		return true
	}
	_, err := s.connect()
	return err == nil
}

func (s Session) hasPendingVerdict() bool {
	return s.Home.HasPendingVerdict(s.Who.ID()) || hasVerdictOnDesktop(s.Home, s.Who.ID())
}

func (s Session) hasReview() bool {
	_, ok := s.Home.LatestReview(s.Who.ID())
	return ok || s.reviewedOnDesktop()
}

func (s Session) describe() string {
	if s.Who.Name == "" {
		return "in " + s.Who.Dir
	}
	return fmt.Sprintf("in %s under the name %q", s.Who.Dir, s.Who.Name)
}

// withNotices appends to err the notices that the session stored while no command was running.
func (s Session) withNotices(err error) error {
	if notices := s.Home.TakeNotices(s.Who.ID()); len(notices) > 0 {
		return fmt.Errorf("%w (%s)", err, strings.Join(notices, "; "))
	}
	return err
}
