// Package devtools is a DevTools connection over Chromium's pipe. No caller can block another: sending never blocks,
// and every call has a deadline.
package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/go-rod/rod/lib/cdp"

	_ "gloss/browser/internal/rodflag" // must run before rod's init
)

// ErrGone is the error of a call whose tab, frame or browser has gone.
var ErrGone = errors.New("the tab or its browser has gone")

// Event is something that a target reported.
type Event struct {
	Method string
	Params json.RawMessage
}

// Decode decodes the event into one of rod's event types, and reports false if the event has a different type.
func (e Event) Decode(into interface{ ProtoEvent() string }) bool {
	return e.Method == into.ProtoEvent() && json.Unmarshal(e.Params, into) == nil
}

// DecodeParams decodes the event's parameters into any struct, without checking the event's type.
func (e Event) DecodeParams(into any) bool { return json.Unmarshal(e.Params, into) == nil }

// Conn is the connection to one browser.
type Conn struct {
	client *cdp.Client
	root   *Session
	done   chan struct{}
	idle   chan struct{} // the dispatcher receives from it between events

	mu       sync.Mutex
	sessions map[string]*Session
}

// Connect speaks DevTools over a pipe until reading from it fails.
func Connect(fromBrowser io.Reader, toBrowser io.Writer) *Conn {
	c := &Conn{done: make(chan struct{}), idle: make(chan struct{}), sessions: map[string]*Session{}}
	c.root = c.newSession(context.Background(), "")
	pipe := newPipe(fromBrowser, toBrowser, c.admits)
	c.client = cdp.New().Start(pipe)
	go func() {
		defer close(c.done)
		defer pipe.close()
		defer c.root.Close()
		c.dispatch()
	}()
	return c
}

// Browser is the session of the browser itself.
func (c *Conn) Browser() *Session { return c.root }

// Done is closed once the pipe has ended and its last event has been handled.
func (c *Conn) Done() <-chan struct{} { return c.done }

func (c *Conn) dispatch() {
	for {
		select {
		case <-c.idle:
		case event, open := <-c.client.Event():
			if !open {
				return
			}
			if session := c.session(event.SessionID); session != nil {
				session.deliver(Event{Method: event.Method, Params: event.Params})
			}
		}
	}
}

func (c *Conn) session(id string) *Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sessions[id]
}

func (c *Conn) newSession(parent context.Context, id string) *Session {
	s := &Session{conn: c, id: id}
	s.ctx, s.cancel = context.WithCancel(parent)
	c.mu.Lock()
	c.sessions[id] = s
	c.mu.Unlock()
	context.AfterFunc(s.ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.sessions, id)
	})
	return s
}
