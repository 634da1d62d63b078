// Package panics confines a panic to the job that raised it. Pages send untrusted data, and a bug that such data
// triggers must not end every session.
package panics

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// ErrPanicked is the error of a job that panicked.
var ErrPanicked = errors.New("an internal error, which is in the supervisor's log")

// Catch runs job. If it panics, Catch logs that with [slog.Default] and returns [ErrPanicked].
func Catch(job func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			slog.Error("a job panicked", "panic", fmt.Sprint(value), "stack", string(debug.Stack()))
			err = ErrPanicked
		}
	}()
	job()
	return nil
}

// Logged returns a function that runs job under [Catch], for a job whose result nobody waits for.
func Logged(job func()) func() {
	return func() { _ = Catch(job) } // Catch has logged it.
}
