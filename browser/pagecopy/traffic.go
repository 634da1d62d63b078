package pagecopy

// Tracking which requests a copy is waiting for, and telling data requests from polling.

import (
	"context"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/internal/lazyregexp"
	"gloss/browser/recording"
)

const (
	// quietFor is how long the network must be idle before a wait ends, because one request may lead to another.
	quietFor = 50 * time.Millisecond
	// bodyLimit is how long a script has to start reading a response body. Chromium never reports the end of a body that is not read.
	bodyLimit = 250 * time.Millisecond
	// longPollAfter is how long a request may go unanswered before it is treated as a long poll.
	longPollAfter = maxRequestsWait - time.Second
	// installLimit is how long a service worker is given to start. It may answer the page's requests.
	installLimit = 2 * time.Second
	// maxRepeats is how many requests in a row to one endpoint are awaited while the clock
	// stands still. After that they count as polling.
	maxRepeats = 5
)

var endless = lazyregexp.New(`event-stream|x-mixed-replace`)

var pollAddress = lazyregexp.New(`(?i)long-?poll|/poll\b|transport=polling|/(__webpack_hmr|sockjs|Listen/channel|message-bus/)`)

// traffic is a copy's open requests.
type traffic struct {
	isLongPoll func(recording.Request) bool

	mu       sync.Mutex
	open     map[string]request // by the id of the request, or of a service worker's version
	ignored  map[string]bool    // ids and endpoints that are not waited for
	repeats  map[string]int     // by endpoint
	overdue  bool               // the wait for a request that seemed to be for data timed out
	lastBusy time.Time          // when an awaited request last ended
}

type request struct {
	session    *devtools.Session
	endpoint   string    // "" unless a script made it
	isExpected bool      // it is treated as a data request
	isRefused  bool      // its answer is an error, whose body is short and is often left unread
	until      time.Time // when to stop waiting for it
	readBy     time.Time // when to stop waiting for its body, once the headers have arrived
}

func (t *traffic) onEvent(session *devtools.Session, event devtools.Event) {
	var workers proto.ServiceWorkerWorkerVersionUpdated
	var navigated proto.PageFrameNavigated
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open == nil {
		t.open, t.repeats = map[string]request{}, map[string]int{}
	}
	switch e, isNetwork := browser.DecodeNetworkEvent(event); {
	case isNetwork:
		t.onNetworkEventLocked(session, e)
	// Chromium does not always report the end of the previous document's requests.
	case event.Decode(&navigated) && navigated.Frame.ParentID == "":
		maps.DeleteFunc(t.open, func(id string, _ request) bool { return id != string(navigated.Frame.LoaderID) })
		t.lastBusy = time.Now()
	case event.Decode(&workers):
		for _, version := range workers.Versions {
			if _, known := t.open[version.VersionID]; version.Status == "activated" || version.Status == "redundant" {
				t.endLocked(version.VersionID)
			} else if !known {
				t.open[version.VersionID] = request{session: session, until: time.Now().Add(installLimit)}
			}
		}
	}
}

func (t *traffic) onNetworkEventLocked(session *devtools.Session, e browser.NetworkEvent) {
	id := string(e.RequestID)
	switch r, isOpen := t.open[id]; {
	case e.Name == "requestWillBeSent" && isAwaited(e):
		r = request{session: session, until: time.Now().Add(longPollAfter), isExpected: true}
		if asked := recording.Request(e.Request); isByScript(e.Type) {
			r.endpoint = asked.Endpoint()
			if t.ignored[r.endpoint] || t.repeats[r.endpoint] >= maxRepeats || pollAddress().MatchString(asked.URL) || t.isLongPoll(asked) {
				r.until, r.isExpected = time.Now().Add(quietFor), false // That is long enough for a recorded response.
			}
		}
		t.open[id] = r
	case !isOpen:
	case e.Name == "responseReceived" && endless().MatchString(e.Response.MimeType):
		t.endLocked(id)
	case e.Name == "responseReceived" && r.endpoint != "":
		r.readBy, r.isRefused = time.Now().Add(bodyLimit), e.Response.Status >= http.StatusBadRequest
		t.open[id] = r
	case e.Name == "dataReceived" && !r.isRefused:
		r.readBy = r.until
		t.open[id] = r
	case strings.HasPrefix(e.Name, "loading"):
		t.endLocked(id)
	}
}

func isAwaited(e browser.NetworkEvent) bool {
	switch e.Type {
	case proto.NetworkResourceTypeEventSource, proto.NetworkResourceTypePing, proto.NetworkResourceTypeMedia,
		proto.NetworkResourceTypePrefetch, proto.NetworkResourceTypePreflight, proto.NetworkResourceTypeOther:
		return false // Other includes a worker's script, whose end is reported elsewhere.
	}
	return strings.HasPrefix(e.Request.URL, "http")
}

func (t *traffic) endLocked(id string) {
	r, isOpen := t.open[id]
	delete(t.open, id)
	if !isOpen || time.Now().After(r.until) || t.repeats[r.endpoint] >= maxRepeats {
		return
	}
	t.lastBusy = time.Now()
	for _, other := range t.open {
		if other.endpoint == r.endpoint {
			return // Concurrent requests count as one.
		}
	}
	if r.endpoint != "" {
		t.repeats[r.endpoint]++
	}
}

// ignore stops waiting for a request that will get no answer.
func (t *traffic) ignore(id proto.NetworkRequestID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ignoreLocked(string(id))
}

func (t *traffic) ignoreLocked(key string) {
	if t.ignored == nil {
		t.ignored = map[string]bool{}
	}
	t.ignored[key] = true
}

// forgetRepeats resets the counts when the clock moves or the page gets input, so that requests are awaited again.
func (t *traffic) forgetRepeats() {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.repeats)
}

// isBusy reports whether a request is awaited, or has only just ended.
func (t *traffic) isBusy() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, r := range t.open {
		switch {
		case t.ignored[id] || !r.readBy.IsZero() && time.Now().After(r.readBy) || r.session.Context().Err() != nil:
			delete(t.open, id)
		case time.Now().Before(r.until) && t.repeats[r.endpoint] < maxRepeats:
			return true
		case r.endpoint != "" && r.isExpected && time.Now().After(r.until):
			t.ignoreLocked(r.endpoint)
			t.overdue = true
		}
	}
	return time.Since(t.lastBusy) < quietFor
}

// Overdue reports whether the copy has stopped waiting for a request that may have been for data.
func (c *Copy) Overdue() bool {
	c.traffic.mu.Lock()
	defer c.traffic.mu.Unlock()
	return c.traffic.overdue
}

// awaitRequests returns once the page has its data, or ctx ends, and reports whether it had to wait.
func (c *Copy) awaitRequests(ctx context.Context) (waited bool) {
	for c.AwaitParsed(ctx, 0) == nil && !c.Crashed() {
		if !c.traffic.isBusy() {
			// A page that is busy rendering has not made its next request yet. This call returns only after that work.
			_ = c.session.Call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil) // AwaitParsed reports any failure.
			if !c.traffic.isBusy() {
				break
			}
		}
		waited = true
		select {
		case <-ctx.Done():
			return waited
		case <-time.After(quietFor / 4):
		}
	}
	return waited
}
