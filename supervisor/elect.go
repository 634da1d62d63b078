package supervisor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gloss/httpapi"
	"gloss/sessions/home"
)

// elect takes the home's supervisor lock. It returns nil, nil if this supervisor is not needed and should exit.
func elect(ctx context.Context, options Options) (*home.Lock, error) {
	const timeout, pause = 20 * time.Second, 10 * time.Millisecond
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(pause) {
		if lock, err := options.Home.TryLock(); lock != nil || err != nil {
			return lock, err
		}
		switch other, serving := options.Home.Supervisor(); {
		case !serving: // The other supervisor is starting or stopping.
		case options.Detached:
			return nil, nil
		case other.Detached:
			_ = httpapi.Client{Port: other.Port, Token: other.Token}.Stop(ctx) // The loop repeats this until it has exited.
		default:
			return nil, fmt.Errorf("a supervisor is already running for %s (pid %d): stop it with `gloss service stop`", options.Home, other.PID)
		}
	}
	if ctx.Err() != nil {
		return nil, nil //nolint:nilerr // Cancellation is not a failure.
	}
	return nil, errors.New("another supervisor holds the lock and has not released it: run `gloss service stop`")
}
