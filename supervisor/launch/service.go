package launch

// Installing, removing and stopping a supervisor that a service manager runs.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gloss/sessions/home"
	"gloss/supervisor/service"
)

// InstallService makes the user's service run this program for this home, and returns when its supervisor is serving.
func InstallService(ctx context.Context, h home.Home) (home.SupervisorFile, error) {
	program, err := service.Program()
	if err != nil {
		return home.SupervisorFile{}, err
	}
	if err := h.Prepare(); err != nil {
		return home.SupervisorFile{}, err
	}
	_, wasOurs := Service(h)
	if err := service.Install(service.Unit{Home: string(h), Program: program}); err != nil {
		return home.SupervisorFile{}, err
	}
	// A detached supervisor exits when the service starts, but a supervisor that was started by hand must be stopped.
	if running, ok := h.Supervisor(); ok && !running.Detached && !wasOurs {
		if _, err := Stop(ctx, h); err != nil {
			return home.SupervisorFile{}, err
		}
	}
	if err := service.Start(); err != nil {
		return home.SupervisorFile{}, err
	}

	ctx, cancel := context.WithTimeout(ctx, stopTimeout+startTimeout)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(5 * pollInterval) {
		if running, ok := h.Supervisor(); ok && !running.Detached {
			return running, nil
		}
	}
	return home.SupervisorFile{}, fmt.Errorf("the service is installed, but its supervisor has not started: see %s", h.LogPath("supervisor"))
}

// UninstallService stops and removes the user's service, whichever home it is for, and reports whether there was one.
func UninstallService(ctx context.Context, h home.Home) (removed bool, err error) {
	if _, ours := Service(h); ours {
		if _, err := StopService(ctx, h); err != nil {
			return false, err
		}
	}
	return service.Uninstall()
}

// StopService is [Stop], and also keeps this home's service from restarting a supervisor that had crashed or had to be killed.
func StopService(ctx context.Context, h home.Home) (wasRunning bool, err error) {
	wasRunning, err = Stop(ctx, h)
	if _, ours := Service(h); err != nil || !ours {
		return wasRunning, err
	}
	if err := service.Stop(); err != nil && !errors.Is(err, service.ErrNoManager) {
		return wasRunning, err
	}
	_, err = Stop(ctx, h) // The manager may have started one in between.
	return wasRunning, err
}
