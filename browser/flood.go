package browser

// Cuts off a page that logs or fails in a loop. All sessions share one pipe, and
// Chromium queues without limit what has not been read from it.

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/time/rate"

	"gloss/browser/problems"
)

// A page's budget for reports, in units of one short console.log.
const (
	reportBurst      = 10_000
	reportsPerSecond = 200
	errorCost        = 10      // it is parsed, masked, and shown in every bar
	bytesPerUnit     = 2 << 10 // so that a few huge messages count as many
)

const (
	// cutOffFor is how long reports are ignored, unless the page is loaded again sooner.
	cutOffFor = 30 * time.Second
	// A script that never yields cannot be told to stop reporting. It is ended after this long, or this much.
	runawayTime  = 5 * time.Second
	runawayBytes = 128 << 20
)

var (
	floodProblem = problems.Problem{
		Kind: problems.Console, CutOff: true,
		Text: "The page logs or fails too fast to follow, so Gloss cut off its reports for a while: later problems may be missing. Look for a loop.",
	}
	runawayProblem = problems.Problem{
		Kind: problems.Console, CutOff: true,
		Text: "Gloss stopped a script that was flooding the console without a pause. Look for an endless loop.",
	}
)

// floodGuard meters the reports of one [target]: a tab with its workers, or a cross-site frame.
//
// Only turning Runtime off stops a page's console messages, and while it is off, no new
// document gets our binding. So it is turned on again whenever a frame navigates.
type floodGuard struct {
	target *target

	mu           sync.Mutex
	budget       *rate.Limiter
	cutOff       *time.Timer // non-nil while reports are dropped; it ends that
	disabled     bool        // Runtime and Log are off
	disables     int         // each one voids the session's object ids
	droppedBytes int         // of Runtime's reports
}

func newFloodGuard(g *target) *floodGuard { return &floodGuard{target: g, budget: fullBudget()} }

func fullBudget() *rate.Limiter { return rate.NewLimiter(reportsPerSecond, reportBurst) }

// reportCost is 0 for an event that is not a report.
func reportCost(method string, event []byte) int {
	cost := errorCost
	switch method {
	case "Runtime.exceptionThrown":
	case "Runtime.consoleAPICalled", "Runtime.exceptionRevoked", "Log.entryAdded":
		if head := event[:min(len(event), 128)]; !bytes.Contains(head, []byte(`"error"`)) && !bytes.Contains(head, []byte(`"assert"`)) {
			cost = 1
		}
	default:
		return 0
	}
	return cost + len(event)/bytesPerUnit
}

// admit is the session's [devtools.Filter].
func (f *floodGuard) admit(method string, event []byte) bool {
	cost := reportCost(method, event)
	if cost == 0 {
		return true
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.disabled && !f.budget.AllowN(time.Now(), cost) {
		f.cutOffLocked()
	}
	if f.cutOff != nil && method != "Log.entryAdded" {
		f.droppedBytes += len(event)
	}
	return f.cutOff == nil
}

func (f *floodGuard) cutOffLocked() {
	g := f.target
	if f.cutOff == nil {
		f.cutOff = time.AfterFunc(cutOffFor, f.reset)
		g.spawn(func() { g.tab.listener.Problem(g.tab, floodProblem) })
	}
	if state := g.tab.state(); state.pending || state.isBeingLeft() {
		return // The commands would be held back, and silence the next page instead.
	}
	f.disabled = true
	f.disables++
	g.session.Send(proto.LogDisable{}, proto.RuntimeDisable{})
	g.spawn(f.stopRunaway)
}

// stopRunaway waits for the page to hear that it must stop reporting, and ends a script that keeps it from hearing.
func (f *floodGuard) stopRunaway() {
	g := f.target
	heard, cancel := context.WithTimeout(g.session.Context(), cutOffFor) // A call with no deadline would give up sooner.
	g.spawn(func() {
		defer cancel()
		_ = g.session.Call(heard, proto.RuntimeGetIsolateID{}, nil) // Any answer comes after Runtime is off.
	})
	// This call interrupts a script. Until it is answered, what arrives may be a backlog from before the page was told.
	var toldAt atomic.Pointer[time.Time]
	g.spawn(func() {
		_ = g.session.Call(heard, proto.PerformanceGetMetrics{}, nil) // Any answer will do.
		toldAt.Store(new(time.Now()))
	})
	first := f.dropped()
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for last := first; ; {
		select {
		case <-heard.Done():
			return
		case <-ticker.C:
		}
		now, told := f.dropped(), toldAt.Load()
		if now > last && (told != nil && time.Since(*told) > runawayTime || now-first > runawayBytes) {
			g.session.Send(proto.RuntimeTerminateExecution{})
			g.tab.listener.Problem(g.tab, runawayProblem)
			return
		}
		last = now
	}
}

func (f *floodGuard) dropped() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.droppedBytes
}

func (f *floodGuard) isDisabled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.disabled
}

// objectEpoch changes whenever the ids of the session's remote objects become void.
func (f *floodGuard) objectEpoch() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.disables
}

// enable turns the domains back on. Reports are still dropped.
func (f *floodGuard) enable() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.enableLocked()
}

func (f *floodGuard) enableLocked() {
	if !f.disabled || f.target.session.Context().Err() != nil {
		return
	}
	f.disabled, f.budget = false, fullBudget()
	f.target.session.Send(
		proto.RuntimeDiscardConsoleEntries{}, proto.LogClear{}, // Enabling would repeat them.
		proto.RuntimeEnable{}, proto.LogEnable{},
		proto.RuntimeAddBinding{Name: bindingName, ExecutionContextName: worldName},
	)
	f.target.spawn(f.target.rerunScript)
}

// reset ends a cut-off.
func (f *floodGuard) reset() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.enableLocked()
	if f.cutOff != nil {
		f.cutOff.Stop()
		f.cutOff, f.budget = nil, fullBudget()
	}
}
