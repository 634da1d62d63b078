// Package chans reads the channels that announce an event by being closed.
package chans

import (
	"context"
	"time"
)

// IsClosed reports whether c is closed, without blocking.
func IsClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Signal sends to a channel of capacity 1 without blocking. It does nothing if the channel is full.
func Signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Sleep waits for a duration, and reports false if ctx ends first.
func Sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
