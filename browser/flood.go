package browser

// Stops the console and error reports of a page that produces them in a loop. All sessions share one pipe, and Chromium
// buffers unread messages without limit.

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
	errorCost        = 10      // an error is parsed, masked, and shown in every bar
	bytesPerUnit     = 2 << 10 // so that a huge message costs as much as many small ones
)

const (
	// cutOffFor is how long reports are ignored, unless the page is loaded again sooner.
	cutOffFor = 30 * time.Second
	// A script that never yields cannot receive the command to stop reporting. It is terminated after this much time or output.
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

// floodGuard limits the rate of reports from one [frameHost]: a tab with its workers, or a cross-site frame.
//
// The only way to stop a page's console messages is to disable the Runtime domain, but new documents do not get our
// binding while it is disabled. So it is enabled again whenever a frame navigates.
type floodGuard struct {
	host *frameHost

	mu           sync.Mutex
	budget       *rate.Limiter
	cutOff       *time.Timer // non-nil while reports are dropped; calls reset when it fires
	disabled     bool        // Runtime and Log are off
	disables     int         // how often they were turned off; each time invalidates the session's object ids
	droppedBytes int         // the total size of the dropped Runtime events
}

func newFloodGuard(host *frameHost) *floodGuard { return &floodGuard{host: host, budget: fullBudget()} }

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
	host := f.host
	if f.cutOff == nil {
		f.cutOff = time.AfterFunc(cutOffFor, f.reset)
		host.spawn(func() { host.tab.listener.Problem(host.tab, floodProblem) })
	}
	if state := host.tab.state(); state.pending || state.isBeingLeft() {
		return // Chromium would delay the commands, and apply them to the next page instead.
	}
	f.disabled = true
	f.disables++
	host.session.Send(proto.LogDisable{}, proto.RuntimeDisable{})
	host.spawn(f.stopRunaway)
}

// stopRunaway waits until the page has handled the commands to stop reporting. If a busy script keeps the page from
// handling them, it terminates that script.
func (f *floodGuard) stopRunaway() {
	host := f.host
	heard, cancel := context.WithTimeout(host.session.Context(), cutOffFor) // The default call timeout is shorter.
	host.spawn(func() {
		defer cancel()
		_ = host.session.Call(heard, proto.RuntimeGetIsolateID{}, nil) // The response comes after Runtime is disabled.
	})
	// This call interrupts a running script. Reports that arrive before its response may be a backlog from before the
	// commands were sent.
	var toldAt atomic.Pointer[time.Time]
	host.spawn(func() {
		_ = host.session.Call(heard, proto.PerformanceGetMetrics{}, nil) // Only the time of the response matters.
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
			host.session.Send(proto.RuntimeTerminateExecution{})
			host.tab.listener.Problem(host.tab, runawayProblem)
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

// objectEpoch changes whenever the ids of the session's remote objects become invalid.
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
	if !f.disabled || f.host.session.Context().Err() != nil {
		return
	}
	f.disabled, f.budget = false, fullBudget()
	f.host.session.Send(
		proto.RuntimeDiscardConsoleEntries{}, proto.LogClear{}, // Enabling would replay the stored entries.
		proto.RuntimeEnable{}, proto.LogEnable{},
		proto.RuntimeAddBinding{Name: bindingName, ExecutionContextName: worldName},
	)
	f.host.spawn(f.host.rerunScript)
}

// reset stops dropping reports.
func (f *floodGuard) reset() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.enableLocked()
	if f.cutOff != nil {
		f.cutOff.Stop()
		f.cutOff, f.budget = nil, fullBudget()
	}
}
