package session

// Whether an agent is listening for the verdict.

import (
	"sync/atomic"
	"time"

	"gloss/bar"
)

// listeningGrace covers the gap between one request for the verdict and the next.
const listeningGrace = 8 * time.Second

// listeners counts the requests that wait for a verdict.
type listeners struct {
	open      atomic.Int32
	lastEnded atomic.Pointer[time.Time]
}

func (l *listeners) add() (remove func()) {
	l.open.Add(1)
	return func() {
		l.lastEnded.Store(new(time.Now()))
		l.open.Add(-1)
	}
}

func (l *listeners) any() bool {
	if l.open.Load() > 0 {
		return true
	}
	ended := l.lastEnded.Load()
	return ended != nil && time.Since(*ended) < listeningGrace
}

// listen counts a request as an agent that is listening, until done is called: `defer s.listen()()`.
func (s *Session) listen() (done func()) {
	done = s.listeners.add()
	s.showListening()
	return done
}

func (s *Session) showListening() {
	s.window.ChangeSettings(func(settings *bar.Settings) { settings.Listening = s.listeners.any() })
}
