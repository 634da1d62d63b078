package browser

// Knows which requests a tab is waiting for, and tells its data from its polls.

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

const (
	// quietFor is how long nothing must be awaited, so that one request may lead to the next.
	quietFor = 100 * time.Millisecond
	// longPollAfter is how long a request may go unanswered before it is taken for a long poll.
	longPollAfter = 8 * time.Second
	// maxRepeats is how often the same request is awaited: the second may be a retry. A slow one counts twice.
	maxRepeats = 2
	slowAfter  = time.Second
	// maxTurns is how often one path is awaited in a row. Past that it is a poll with a cursor.
	maxTurns   = 5
	maxTracked = 2000
)

var (
	pollAddress = regexp.MustCompile(`(?i)long-?poll|/poll\b|transport=polling|/(__webpack_hmr|sockjs|Listen/channel|message-bus/)`)
	cacheBuster = regexp.MustCompile(`\d{10,}(\.\d+)?|0\.\d{6,}`)
)

// traffic is a tab's requests since its document came.
type traffic struct {
	mu         sync.Mutex
	inFlight   map[proto.NetworkRequestID]request
	answered   map[string]int  // by request.key and by request.path, since the last input
	unanswered map[string]bool // by request.key: those last seen to wait as long as a long poll, in any document
	lastBusy   time.Time       // when an awaited request last began or ended
	// brokenScript is the first script that got a status of 500, which is how Vite answers for what it cannot compile.
	brokenScript string
}

type request struct {
	session   *devtools.Session
	key, path string // key is the same for each turn of a poll
	began     time.Time
	poll      bool
}

func (f *traffic) begin(session *devtools.Session, e networkEvent) {
	switch e.Type {
	case proto.NetworkResourceTypeEventSource, proto.NetworkResourceTypePing, proto.NetworkResourceTypeMedia,
		proto.NetworkResourceTypePrefetch, proto.NetworkResourceTypePreflight, proto.NetworkResourceTypeOther:
		return // Other includes a worker's script, whose end is reported elsewhere.
	}
	if !isWeb(e.Request.URL) {
		return
	}
	r := request{session: session, key: e.Request.Method + " " + e.Request.URL, began: time.Now()}
	f.mu.Lock()
	defer f.mu.Unlock()
	if e.Type == proto.NetworkResourceTypeXHR || e.Type == proto.NetworkResourceTypeFetch {
		r.path, _, _ = strings.Cut(e.Request.URL, "?")
		r.path += " " + e.Request.PostData[:min(len(e.Request.PostData), 64)]
		r.poll = pollAddress.MatchString(e.Request.URL)
		r.key += " " + e.Request.PostData[:min(len(e.Request.PostData), 1024)]
	}
	r.key = cacheBuster.ReplaceAllString(r.key, "")
	r.poll = r.poll || f.answered[r.key] >= maxRepeats && e.Type != proto.NetworkResourceTypeDocument || r.path != "" && f.answered[r.path] >= maxTurns
	if f.inFlight == nil || len(f.inFlight) > maxTracked {
		f.inFlight = map[proto.NetworkRequestID]request{}
	}
	f.inFlight[e.RequestID] = r
}

func (f *traffic) respond(e networkEvent) {
	if e.Response.MimeType == "text/event-stream" || e.Response.MimeType == "multipart/x-mixed-replace" {
		f.end(e)
	}
	if e.Type == proto.NetworkResourceTypeScript && e.Response.Status == 500 {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.brokenScript == "" {
			f.brokenScript = e.Response.URL
		}
	}
}

func (f *traffic) firstBrokenScript() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.brokenScript
}

func (f *traffic) end(e networkEvent) {
	f.mu.Lock()
	defer f.mu.Unlock()
	r, found := f.inFlight[e.RequestID]
	if !found {
		return
	}
	delete(f.inFlight, e.RequestID)
	if !r.poll {
		f.lastBusy = time.Now()
	}
	f.noteWaitLocked(r)
	if e.Canceled { // React's strict mode cancels each request and makes it again.
		return
	}
	if time.Since(r.began) < longPollAfter {
		delete(f.unanswered, r.key)
	}
	if len(f.answered) > maxTracked {
		f.answered = nil
	}
	f.answered = setKey(f.answered, r.key, f.answered[r.key]+1)
	if time.Since(r.began) > slowAfter {
		f.answered[r.key]++
	}
	for _, other := range f.inFlight {
		if other.path == r.path {
			return // Requests made side by side are one turn.
		}
	}
	f.answered[r.path]++
}

func (f *traffic) noteWaitLocked(r request) {
	if r.path != "" && time.Since(r.began) >= longPollAfter && len(f.unanswered) < maxTracked {
		f.unanswered = setKey(f.unanswered, r.key, true)
	}
}

// commit forgets the last document's requests, whose ends are not always reported.
func (f *traffic) commit(document proto.NetworkRequestID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, r := range f.inFlight {
		if id != document {
			f.noteWaitLocked(r)
			delete(f.inFlight, id)
		}
	}
	f.answered, f.brokenScript = nil, ""
}

// input makes the next request for each address an awaited one again.
func (f *traffic) input() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.answered = nil
}

// busySince is now while a request is awaited, and otherwise when the last one ended.
func (f *traffic) busySince(isLongPoll func(request) bool) time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, r := range f.inFlight {
		if r.poll || r.session.Context().Err() != nil {
			continue
		}
		if time.Since(r.began) < longPollAfter && !f.unanswered[r.key] && !isLongPoll(r) {
			return time.Now()
		}
		r.poll = true
		f.inFlight[id] = r
	}
	return f.lastBusy
}

// holdsOpen reports whether a request like this one has waited here for too long to be for data.
func (f *traffic) holdsOpen(like request) bool {
	const headStart = 3 * time.Second
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, r := range f.inFlight {
		if r.key == like.key && like.began.Sub(r.began) > headStart {
			return true
		}
	}
	return f.unanswered[like.key]
}

// AwaitQuiet returns once the page has its data, or ctx ends. It waits for no stream, socket or poll.
func (p *Preview) AwaitQuiet(ctx context.Context) {
	t, others := p.tab, p.tab.context.Tabs()
	isLongPoll := func(r request) bool {
		for _, other := range others {
			if r.path != "" && other.traffic.holdsOpen(r) {
				return true
			}
		}
		return false
	}
	for since := time.Now(); ; {
		if t.await(ctx, func(s loadState) bool { return !s.pending && s.parsed || s.failed || s.crashed }) != nil {
			return
		}
		if sleep(ctx, max(quietFor-time.Since(since), quietFor/4)) != nil || t.state().crashed {
			return
		}
		// A page that is busy drawing has not yet made its next request. This answer comes after that.
		_ = t.session.Call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil) // A failure is met again by await.
		busy := t.traffic.busySince(isLongPoll)
		if busy.After(since) {
			since = busy
		} else if !t.state().pending {
			return
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
