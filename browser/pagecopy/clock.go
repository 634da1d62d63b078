package pagecopy

// Advancing a copy's fake clock. clock.js is the part that runs in the page.

import (
	"context"
	_ "embed" // for the script
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

//go:embed clock.js
var clockScript string

const (
	// maxSkipWork is the real time after which a wait stops advancing the clock. Some pages render on every tick.
	maxSkipWork = 2 * time.Second
	// maxRequestsWait is the total time that one wait spends on requests. After that the page is accepted as it is.
	maxRequestsWait = 8 * time.Second

	skipTopScript = `globalThis[Symbol.for('gloss.skip')]?.(%d).then((skipped) => {
		const sockets = globalThis[Symbol.for('gloss.sockets')], {droppedEffect} = sockets
		sockets.droppedEffect = false
		return {...skipped, droppedEffect}
	})`
	skipFrameScript = `globalThis[Symbol.for('gloss.skip')]?.(%f, true)`
)

// Wait lets a duration pass on the page's clock, as fast as its timers can run, and waits for the requests that they
// make. It reports whether the page did anything meanwhile: ran a timer or waited for a request.
func (c *Copy) Wait(ctx context.Context, duration time.Duration) (active bool) {
	requests, cancel := context.WithTimeout(ctx, maxRequestsWait)
	defer cancel()
	for worked := time.Duration(0); ctx.Err() == nil; {
		active = c.awaitRequests(requests) || active
		if duration < time.Millisecond || worked > maxSkipWork {
			break
		}
		began := time.Now()
		passed, ranTimers := c.skip(ctx, duration)
		duration, worked, active = duration-passed, worked+time.Since(began), active || ranTimers
	}
	return active
}

// skip advances every frame's clock by one slice of time, which is at most limit.
func (c *Copy) skip(ctx context.Context, limit time.Duration) (passed time.Duration, ranTimers bool) {
	c.traffic.forgetRepeats()
	var answer struct {
		Result struct {
			Value *struct {
				Passed                   float64
				RanTimers, DroppedEffect bool
			}
		}
	}
	documents := c.Documents()
	err := c.session.Call(ctx, proto.RuntimeEvaluate{Expression: fmt.Sprintf(skipTopScript, limit.Milliseconds()), AwaitPromise: true, ReturnByValue: true}, &answer)
	skipped := answer.Result.Value
	switch {
	case err != nil && c.Documents() > documents: // The page navigated, so the time passes on the new page.
		return 0, true
	case err != nil || skipped == nil: // The page has gone, or cannot run scripts.
		return limit, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if skipped.DroppedEffect {
		c.noteUnansweredLocked("a socket message")
	}
	for r := range c.realms {
		if r.id != 0 && !r.isTop { // Do not wait for child frames, because an advertisement may be stuck.
			r.session.Send(proto.RuntimeEvaluate{Expression: fmt.Sprintf(skipFrameScript, skipped.Passed), ContextID: r.id})
		}
	}
	return time.Duration(skipped.Passed * float64(time.Millisecond)), skipped.RanTimers
}
