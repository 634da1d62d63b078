// Package problems reports what goes wrong in a page: uncaught errors, console
// errors and failed requests.
package problems

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/redact"
)

// The kinds of problem.
const (
	Exception = "exception"
	Console   = "console"
	Request   = "request"
)

const (
	maxText = 300
	maxURL  = 200

	// releaseEvery is the number of console messages after which their arguments are released.
	releaseEvery = 200
)

// Problem is one thing that went wrong. URL, which may be empty, is what was
// requested or the script at fault.
type Problem struct {
	Kind, Text, URL string
	// CutOff marks a notice that other problems were dropped. It must be added even to a full list.
	CutOff bool
}

// Watch calls report, on the dispatcher, with each problem in the session's
// frames until the session ends. It does not block. The caller enables Runtime
// afterwards.
func Watch(s *devtools.Session, report func(Problem)) {
	w := &watcher{session: s, report: report, isolated: map[proto.RuntimeExecutionContextID]bool{}}
	w.log = browserLog{
		isInspecting: func() bool { return s.IsDomainLocked("DOM") },
		since:        proto.RuntimeTimestamp(time.Now().UnixMilli()),
	}
	s.Listen(w.handle)
	// The Log domain reports failed requests, with the text that the browser's console shows.
	s.Send(proto.LogEnable{})
}

// A watcher is used by the dispatcher alone.
type watcher struct {
	session  *devtools.Session
	report   func(Problem)
	isolated map[proto.RuntimeExecutionContextID]bool // the bar's worlds, and extensions'
	log      browserLog
	messages int

	// A page restored from the back-forward cache reports everything again, with the original timestamps. So reports up
	// to the previous page's latest timestamp are ignored.
	latest, reportedUpTo proto.RuntimeTimestamp
}

func (w *watcher) handle(event devtools.Event) {
	switch event.Method {
	case "Runtime.executionContextCreated":
		var created proto.RuntimeExecutionContextCreated
		if event.Decode(&created) && created.Context.AuxData["type"].Str() == "isolated" {
			w.isolated[created.Context.ID] = true
		}
	case "Runtime.executionContextDestroyed":
		var destroyed proto.RuntimeExecutionContextDestroyed
		if event.Decode(&destroyed) {
			delete(w.isolated, destroyed.ExecutionContextID)
		}
	case "Runtime.executionContextsCleared":
		clear(w.isolated)
		w.reportedUpTo = w.latest
		w.log.reset()
	case "Runtime.consoleAPICalled":
		w.releaseArguments()
		var call proto.RuntimeConsoleAPICalled
		if mayBeError(event.Params) && event.Decode(&call) && w.isNew(call.Timestamp) && !w.isolated[call.ExecutionContextID] {
			w.emit(fromConsole(call))
		}
	case "Runtime.exceptionThrown":
		w.releaseArguments()
		var thrown proto.RuntimeExceptionThrown
		if event.Decode(&thrown) && w.isNew(thrown.Timestamp) && !w.isolated[thrown.ExceptionDetails.ExecutionContextID] {
			w.emit(fromException(thrown.ExceptionDetails))
		}
	case "Log.entryAdded":
		var added proto.LogEntryAdded
		if event.Decode(&added) && w.isNew(added.Entry.Timestamp) {
			w.emit(w.log.read(added.Entry))
		}
	}
}

func (w *watcher) isNew(at proto.RuntimeTimestamp) bool {
	w.latest = max(w.latest, at)
	return at > w.reportedUpTo
}

// releaseArguments lets the page garbage-collect logged values, which Chromium otherwise keeps for as long as Runtime is enabled.
func (w *watcher) releaseArguments() {
	if w.messages++; w.messages%releaseEvery == 0 {
		w.session.Send(proto.RuntimeReleaseObjectGroup{ObjectGroup: "console"})
	}
}

// mayBeError is a quick check that saves the dispatcher from decoding every console.log.
func mayBeError(call json.RawMessage) bool {
	return bytes.Contains(call, []byte(`"type":"error"`)) || bytes.Contains(call, []byte(`"type":"assert"`))
}

func (w *watcher) emit(p Problem, ok bool) {
	if !ok || strings.HasPrefix(p.URL, "chrome-extension:") {
		return
	}
	w.report(Problem{Kind: p.Kind, Text: redact.Text(p.Text, maxText), URL: redact.Text(p.URL, maxURL)})
}
