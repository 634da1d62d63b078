package machines_test

// These tests join both ends of a link in one process. The sessions are real ones, in a fake browser.

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"gloss/bar"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/client"
	"gloss/supervisor/link"
	"gloss/supervisor/machines"
	"gloss/supervisor/relay"
	"gloss/supervisor/session"
	"gloss/supervisor/window/windowtest"
)

const page = "http://localhost:3000/"

// desktop stands in for the supervisor.
type desktop struct {
	t        *testing.T
	home     home.Home
	browsers *windowtest.Browsers
	shared   *session.Shared
	machines *machines.Machines
	control  httpapi.Client

	mu       sync.Mutex
	sessions map[string]*session.Session
	opened   home.OpenRequest // the latest
}

func newDesktop(t *testing.T) *desktop {
	t.Parallel()
	d := &desktop{t: t, home: home.Home(t.TempDir()), browsers: &windowtest.Browsers{}, sessions: map[string]*session.Session{}}
	d.machines = machines.New(d.home, d, zerolog.Nop())
	d.shared = &session.Shared{
		Home: d.home, Browsers: d.browsers, Workspace: d.machines.Workspace, HomeDeleted: func() bool { return false },
		All:    func() []*session.Session { return nil },
		Listen: func(port int) (session.Server, error) { return httpapi.Listen(port) },
	}
	server, err := httpapi.Listen(0)
	must(t, err, d.home.Prepare())
	d.control = httpapi.Client{Port: server.Port(), Token: home.NewToken()}
	endpoints := httpapi.NewRouter(d.control.Token)
	d.machines.AddEndpoints(endpoints)
	server.Serve(endpoints)
	t.Cleanup(func() {
		d.machines.Close()
		server.Close()
		d.mu.Lock()
		defer d.mu.Unlock()
		for _, running := range d.sessions {
			running.Suspend()
		}
		d.shared.Tasks.Wait()
	})
	return d
}

func (d *desktop) OpenRequest(request home.OpenRequest) (result httpapi.OpenResult, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	running := d.sessions[request.ID()]
	if running == nil || running.Stopping() {
		if running, err = session.Start(d.shared, request); err != nil {
			return result, err
		}
	}
	d.sessions[request.ID()], d.opened = running, request
	return running.Open(context.Background(), request)
}

func (d *desktop) Session(id string) (machines.Session, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	running, ok := d.sessions[id]
	return running, ok
}

// latest returns the session that was opened last, and the request that opened it.
func (d *desktop) latest() (*session.Session, home.OpenRequest) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.sessions[d.opened.ID()], d.opened
}

// ask sends a request as the reviewer, in the latest window.
func (d *desktop) ask(request string, params any) error {
	return d.browsers.Latest().First.Bar().Ask(request, params)
}

func (d *desktop) submit(body string) {
	d.t.Helper()
	must(d.t, d.ask("submit", bar.SubmitRequest{Round: 1, Notes: []sessions.Note{{Key: body, Body: body}}}))
}

func (d *desktop) closeWindow() {
	running, _ := d.latest()
	d.browsers.Latest().First.Close()
	<-running.Stopped()
}

// pipe is what `gloss attach` would join to the machine of this name.
func (d *desktop) pipe(name string) io.ReadWriteCloser {
	d.t.Helper()
	request, discard, err := d.home.WriteAttachRequest(home.AttachRequest{
		Machine: home.NewMachine(name, name, ""), Launch: home.Launch{Browsers: []string{"/the/desktop's/chromium"}},
	})
	must(d.t, err)
	defer discard()
	conn, err := d.control.Upgrade(context.Background(), link.AttachEndpoint+request)
	must(d.t, err)
	d.t.Cleanup(func() { conn.Close() })
	return conn
}

// attach runs a real relay for a home, until cut is called.
func (d *desktop) attach(h home.Home) (cut func()) {
	d.t.Helper()
	ours, theirs := net.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		if err := relay.Run(context.Background(), h, theirs, theirs); err != nil {
			d.t.Error(err)
		}
	})
	greeting, err := link.ReadGreeting(bufio.NewReader(ours))
	must(d.t, err, link.Greet(ours, greeting))
	pipe := d.pipe("devbox")
	running.Go(func() { link.Join(ours, pipe) })
	cut = func() {
		ours.Close()
		running.Wait()
	}
	d.t.Cleanup(cut)
	until(d.t, "the relay to serve", func() bool { return client.IsAttached(h) })
	return cut
}

// project is a directory on a new machine.
func project(t *testing.T) client.Session {
	who, err := home.Identify(t.TempDir(), "")
	must(t, err)
	return client.Session{Home: home.Home(t.TempDir()), Who: who}
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
