// Package relay is the remote end of a link. It represents the desktop's sessions on this machine, with a port and a
// state file for each, and handles their requests to search files and open connections. It stores no reviews, only
// copies of pictures.
package relay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"gloss/httpapi"
	"gloss/packaging"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/link"
)

// ErrReplaced says that another relay has taken this one's place.
var ErrReplaced = errors.New("another `gloss attach` has taken this machine over")

const syncEvery = time.Second

type relay struct {
	home    home.Home
	desktop *desktop
	stop    context.CancelCauseFunc
	tasks   sync.WaitGroup

	mu       sync.Mutex // held through a sync, so that an older answer never undoes a newer one
	sessions map[string]*session
	serving  bool // commands can find the relay
	closed   bool
}

// Run serves one link, until the link is dead or ctx ends.
func Run(ctx context.Context, h home.Home, in io.Reader, out io.Writer) error {
	buffered := bufio.NewReader(in)
	if err := greet(h, buffered, out); err != nil {
		return err
	}
	l := link.Relay(closable(buffered, out))
	defer l.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		<-l.Closed()
		stop(nil)
	}()

	lock, err := elect(ctx, h.Relay())
	if err != nil {
		return err
	}
	defer lock.Release() //nolint:errcheck // Exiting releases it too.
	r := &relay{home: h, stop: stop, sessions: map[string]*session{}}
	context.AfterFunc(ctx, l.Close)
	if r.desktop, err = acceptDesktop(ctx, h, l); err == nil {
		r.tasks.Go(func() { r.doJobs(ctx, l) })
		err = r.serve(ctx, lock)
	}
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, ErrReplaced):
		err = cause
	case cause != nil:
		err = nil
	}
	stop(nil)
	r.tasks.Wait()
	return err
}

func greet(h home.Home, in *bufio.Reader, out io.Writer) error {
	if err := errors.Join(h.Prepare(), h.Relay().Prepare()); err != nil {
		return err
	}
	id, err := h.MachineID()
	if err != nil {
		return fmt.Errorf("cannot write to GLOSS_HOME (%w): make room there, or run `gloss doctor`", err)
	}
	hostname, _ := os.Hostname() // It is only displayed.
	if err := link.Greet(out, link.Greeting{Protocol: link.Protocol, Version: packaging.Version(), Machine: id, Hostname: hostname}); err != nil {
		return err
	}
	switch answer, err := link.ReadGreeting(in); {
	case err != nil || !home.IsID(answer.Machine):
		return errors.New("no desktop answered on standard input: `gloss attach` runs this command, and needs its input passed on, as by `docker exec -i`")
	case answer.Machine != id:
		return h.SetMachineID(answer.Machine)
	}
	return nil
}

// closable wraps two streams in a connection that can be closed, even though their own reads and writes cannot be interrupted.
func closable(in io.Reader, out io.Writer) net.Conn {
	ours, theirs := net.Pipe()
	go func() {
		defer theirs.Close()
		_, _ = io.Copy(theirs, in) // An error also ends the copy.
	}()
	go func() {
		defer theirs.Close()
		_, _ = io.Copy(out, theirs)
	}()
	return ours
}

// elect takes the relay lock, and stops any other relay that holds it. Usually that relay's link has died and it has
// not noticed yet.
func elect(ctx context.Context, h home.Home) (*home.Lock, error) {
	for ctx.Err() == nil {
		if lock, err := h.TryLock(); lock != nil || err != nil {
			return lock, err
		}
		if _, err := launch.Stop(ctx, h); err != nil {
			return nil, fmt.Errorf("an earlier `gloss relay` will not stop (%w)", err)
		}
	}
	return nil, ctx.Err()
}

// serve opens each session's port, announces the relay to commands, and then keeps the sessions in sync with the desktop.
func (r *relay) serve(ctx context.Context, lock *home.Lock) error {
	control, err := httpapi.Listen(0)
	if err != nil {
		return fmt.Errorf("cannot listen on 127.0.0.1: %w", err)
	}
	defer control.Close()
	defer r.closeSessions()
	defer lock.StopServing() //nolint:errcheck // Exiting releases it too.
	if err := r.sync(ctx); err != nil {
		return err
	}
	file := home.SupervisorFile{PID: os.Getpid(), Port: control.Port(), Token: home.NewToken(), Version: packaging.Version(), Protocol: link.Protocol}
	control.Serve(r.controlEndpoints(file.Token))
	if err := lock.Serve(file); err != nil {
		return err
	}
	r.mu.Lock()
	r.serving = true
	r.mu.Unlock()
	r.tasks.Go(func() { r.tidyAll(ctx) })
	for {
		if lock.Deleted() {
			return fmt.Errorf("%s was deleted", r.home.Relay())
		}
		_ = r.sync(ctx) // The next sync retries, and a dead link ends ctx.
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(syncEvery):
		}
	}
}
