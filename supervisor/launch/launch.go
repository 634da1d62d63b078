// Package launch owns starting and stopping a home's supervisor, from outside it.
package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/sandbox"
	"gloss/supervisor/service"
)

const (
	startTimeout = 12 * time.Second
	// serviceTimeout is how long to wait for the service manager before starting a detached supervisor instead.
	serviceTimeout = 4 * time.Second
	// stopTimeout is how long a supervisor gets to stop before it is killed.
	stopTimeout  = 15 * time.Second
	pollInterval = 2 * time.Millisecond
)

// Client calls a supervisor's control port.
func Client(supervisor home.SupervisorFile) httpapi.Client {
	return httpapi.Client{Port: supervisor.Port, Token: supervisor.Token}
}

// Service is the installed service, if it is this home's.
func Service(h home.Home) (service.Unit, bool) {
	unit, ok := service.Installed()
	return unit, ok && service.SameFile(unit.Home, string(h))
}

// Ensure returns the running supervisor. If there is none, it starts the installed service if that is for this home,
// and otherwise starts a detached supervisor.
func Ensure(ctx context.Context, h home.Home) (home.SupervisorFile, error) {
	if running, ok := h.Supervisor(); ok {
		return running, sandbox.CheckReachable(h)
	}
	if err := sandbox.CheckLoopback(); err != nil {
		return home.SupervisorFile{}, err
	}
	if err := h.Prepare(); err != nil {
		return home.SupervisorFile{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, ours := Service(h); ours && service.Start() == nil {
		brief, cancel := context.WithTimeout(ctx, serviceTimeout)
		defer cancel()
		if running, ok := awaitServing(brief, h); ok {
			return running, nil
		}
	}
	// If the new supervisor exits cleanly, another supervisor holds the lock. The other supervisor may be stopping, so try again.
	for ctx.Err() == nil {
		attempt, exited := context.WithCancelCause(ctx)
		if err := detach(h, exited); err != nil {
			exited(nil)
			return home.SupervisorFile{}, err
		}
		running, ok := awaitServing(attempt, h)
		exited(nil)
		if failure, failed := errors.AsType[startError](context.Cause(attempt)); failed && !ok {
			return running, failure
		}
		if ok {
			return running, nil
		}
	}
	return home.SupervisorFile{}, fmt.Errorf("the supervisor did not start in time: see %s, and try again", h.LogPath("supervisor"))
}

// EnsureCurrent is [Ensure], but replaces a supervisor that is too old for this program to talk to.
func EnsureCurrent(ctx context.Context, h home.Home) (home.SupervisorFile, error) {
	running, err := Ensure(ctx, h)
	if err != nil || running.Protocol >= httpapi.Protocol {
		return running, err
	}
	if err := CheckReplaceable(h); err != nil {
		return running, err
	}
	if _, err := StopService(ctx, h); err != nil {
		return running, err
	}
	return Ensure(ctx, h)
}

// CheckReplaceable fails if stopping an old supervisor would be useless, because the service would start the same program again.
func CheckReplaceable(h home.Home) error {
	if unit, ours := Service(h); ours {
		if program, err := currentProgram(); err != nil || !service.SameFile(unit.Program, program) {
			return fmt.Errorf("the service runs an older Gloss, %s: upgrade that, or run `gloss service install` to make it run this one", unit.Program)
		}
	}
	return nil
}

// Stop returns when the supervisor and its browsers have exited, and reports whether one was running. It keeps reviews,
// but removes state files so that only `gloss open` starts another supervisor.
func Stop(ctx context.Context, h home.Home) (wasRunning bool, err error) {
	if _, err := os.Stat(string(h)); err != nil {
		return false, nil //nolint:nilerr // With no home there is no supervisor.
	}
	// In a sandbox the supervisor's pid may be another process's.
	if err := sandbox.CheckReachable(h); err != nil {
		return true, err
	}
	var asked home.SupervisorFile
	for killAt := time.Now().Add(stopTimeout); ctx.Err() == nil; time.Sleep(5 * pollInterval) {
		lock, err := h.TryLock()
		if err != nil {
			return wasRunning, err
		}
		if lock != nil {
			for _, id := range h.StateIDs() {
				err = errors.Join(err, h.RemoveState(id))
			}
			return wasRunning, errors.Join(err, lock.StopServing(), lock.Release())
		}
		switch running, serving := h.Supervisor(); {
		case time.Since(killAt) > stopTimeout:
			return true, errors.New("a process still holds the supervisor's lock: end any `gloss supervisor` process")
		case !serving: // The supervisor is starting, or has nearly stopped.
		case !wasRunning:
			asked, wasRunning = running, true
			if errors.Is(Client(running).Stop(ctx), context.DeadlineExceeded) {
				killAt = time.Now()
			}
		case running != asked:
			return true, nil // Someone has since started a new supervisor.
		case time.Now().After(killAt) && running.PID > 1:
			// The supervisor holds the lock, so its pid has not been reused. Its reviews are on disk, and its browser exits with it.
			_ = syscall.Kill(running.PID, syscall.SIGKILL)
		}
	}
	return wasRunning, ctx.Err()
}

func awaitServing(ctx context.Context, h home.Home) (home.SupervisorFile, bool) {
	for {
		// Read ctx first, so that there is one last check for the supervisor after ctx ends.
		ended := ctx.Err() != nil
		if running, ok := h.Supervisor(); ok || ended {
			return running, ok
		}
		time.Sleep(pollInterval)
	}
}
