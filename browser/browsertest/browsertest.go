// Package browsertest drives a real Chromium for tests, with trusted mouse and
// keyboard input. Its browsers reach loopback only.
package browsertest

import (
	"errors"
	"time"
)

// T is the part of [testing.TB] that this package needs, so that programs can use it too.
type T interface {
	Helper()
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Patience is the timeout of every wait and DevTools call. Only a failing test
// reaches it, so it is long enough for the slowest machine.
const Patience = 45 * time.Second

// Eventually waits until probe returns nil, or fails with its last error.
func Eventually(t T, what string, probe func() error) {
	t.Helper()
	if err := Poll(Patience, probe); err != nil {
		t.Fatalf("gave up waiting for %s: %v", what, err)
	}
}

// Until waits for a condition to hold.
func Until(t T, what string, holds func() bool) {
	t.Helper()
	Eventually(t, what, func() error {
		if holds() {
			return nil
		}
		return errFalse
	})
}

var errFalse = errors.New("the condition is false")

// Poll calls probe, at growing intervals, until it returns nil or the limit has passed. It returns the last result.
func Poll(limit time.Duration, probe func() error) error {
	deadline := time.Now().Add(limit)
	for pause := 20 * time.Millisecond; ; pause = min(pause*3/2, 200*time.Millisecond) {
		if err := probe(); err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}
