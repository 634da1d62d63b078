package browser

// Refuses a tab's writes while steps are taken again in it.

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/problems"
	"gloss/browser/writes"
)

// muteAfterRefusal is how long a page's problems are taken to come from a refusal.
const muteAfterRefusal = time.Second

// WriteGuard keeps a tab from writing until it is released.
type WriteGuard struct {
	tab *Tab

	mu        sync.Mutex
	refused   string
	released  bool
	onRelease []func()
}

// guards is the state that a tab's guards share.
type guards struct {
	mu          sync.Mutex
	active      map[*WriteGuard]bool
	sessions    map[*devtools.Session]bool // the tab's own, and its cross-site frames'
	lastRefusal time.Time
}

// fetchEnable holds every kind of request that can have an unsafe method.
var fetchEnable = proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{
	{ResourceType: proto.NetworkResourceTypeDocument},
	{ResourceType: proto.NetworkResourceTypeXHR},
	{ResourceType: proto.NetworkResourceTypeFetch},
	{ResourceType: proto.NetworkResourceTypePing},
}}

// GuardWrites refuses the tab's unsafe requests. A heartbeat, or a third party's, is dropped and does not count as refused.
// What cannot be held without injecting into the page goes through, though it shows in [WriteGuard.Refused]:
// socket messages, changes to cookies and storage, and the requests of a dedicated worker that is already running.
// The guard is released early when the reviewer uses the page, or the tab goes to another.
func (t *Tab) GuardWrites(ctx context.Context) (*WriteGuard, error) {
	g := t.addGuard()
	t.guards.mu.Lock()
	for session := range t.guards.sessions {
		session.Send(fetchEnable)
	}
	t.guards.mu.Unlock()
	err := t.session.Call(ctx, fetchEnable, nil)
	if err == nil {
		err = g.guardServiceWorkers(ctx)
	}
	if err != nil {
		g.Release()
		return nil, err
	}
	return g, nil
}

func (t *Tab) addGuard() *WriteGuard {
	g := &WriteGuard{tab: t}
	t.guards.mu.Lock()
	defer t.guards.mu.Unlock()
	if t.guards.active == nil {
		t.guards.active = map[*WriteGuard]bool{}
	}
	t.guards.active[g] = true
	return g
}

// guardServiceWorkers holds the requests that a worker makes for the page, which the page's own session never sees.
func (g *WriteGuard) guardServiceWorkers(ctx context.Context) error {
	c := g.tab.context
	if !c.workers.has(originOf(g.tab.URL())) {
		return nil
	}
	var found proto.TargetGetTargetsResult
	if err := c.chromium.call(ctx, proto.TargetGetTargets{Filter: proto.TargetTargetFilter{{Type: "service_worker"}}}, &found); err != nil {
		return err
	}
	for _, worker := range found.TargetInfos {
		if worker.BrowserContextID != c.id {
			continue
		}
		session, err := c.chromium.attachExtra(ctx, worker.TargetID)
		if err != nil {
			return err
		}
		g.atRelease(session.Close)
		session.Listen(func(event devtools.Event) { g.tab.onRequestPaused(session, event) })
		if err := session.Call(ctx, fetchEnable, nil); err != nil {
			return err
		}
	}
	return nil
}

// Refused says what the first refused write did, in the words of [Listener.Wrote], or is "".
func (g *WriteGuard) Refused() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.refused
}

// Released reports whether the tab may write again.
func (g *WriteGuard) Released() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.released
}

// atRelease runs undo when the guard is released, or now if it has been.
func (g *WriteGuard) atRelease(undo func()) {
	g.mu.Lock()
	released := g.released
	if !released {
		g.onRelease = append(g.onRelease, undo)
	}
	g.mu.Unlock()
	if released {
		undo()
	}
}

// Release lets the tab write again. It may be called more than once.
func (g *WriteGuard) Release() {
	g.mu.Lock()
	onRelease := g.onRelease
	g.onRelease, g.released = nil, true
	g.mu.Unlock()
	all := &g.tab.guards
	all.mu.Lock()
	delete(all.active, g)
	if len(all.active) == 0 && g.tab.preview == nil {
		for session := range all.sessions {
			session.Send(proto.FetchDisable{})
		}
	}
	all.mu.Unlock()
	for _, undo := range onRelease {
		undo()
	}
}

func (t *Tab) releaseGuards() {
	all := &t.guards
	all.mu.Lock()
	active := slices.Collect(maps.Keys(all.active))
	all.lastRefusal = time.Time{}
	all.mu.Unlock()
	for _, g := range active {
		g.Release()
	}
}

// prepareGuard lets guards reach a paused session. A preview holds requests
// from the start, because a worker that is already running cannot be made to.
func (t *Tab) prepareGuard(session *devtools.Session) {
	session.Listen(func(event devtools.Event) { t.onRequestPaused(session, event) })
	all := &t.guards
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.sessions == nil {
		all.sessions = map[*devtools.Session]bool{}
	}
	all.sessions[session] = true
	context.AfterFunc(session.Context(), func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.sessions, session)
	})
	if t.preview != nil {
		session.Send(previewFetchEnable)
	} else if len(all.active) > 0 {
		session.Send(fetchEnable)
	}
}

func (t *Tab) isGuarded() bool {
	t.guards.mu.Lock()
	defer t.guards.mu.Unlock()
	return len(t.guards.active) > 0
}

// verdict is what becomes of something that a page tries.
type verdict string

const (
	allow  verdict = "allow"
	drop   verdict = "drop" // it seems to succeed
	refuse verdict = "refuse"
)

// judge gives the guards' verdict, and tells them of a refusal.
func (t *Tab) judge(effect writes.Effect, what, target, body string) verdict {
	if effect == writes.Read || !t.isGuarded() {
		return allow
	}
	if effect == writes.Tracking || t.isHeartbeat(writes.Sign(what, target, body)) {
		return drop
	}
	t.guards.tell(what)
	t.guards.mu.Lock()
	defer t.guards.mu.Unlock()
	t.guards.lastRefusal = time.Now()
	return refuse
}

// isHeartbeat also asks the reviewer's tabs, which have had longer to learn it.
func (t *Tab) isHeartbeat(write writes.Signature) bool {
	return slices.ContainsFunc(append(t.context.Tabs(), t), func(tab *Tab) bool { return tab.heartbeats.Has(write) })
}

// tell notes a write in each guard that has met none before.
func (all *guards) tell(what string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for g := range all.active {
		g.mu.Lock()
		if g.refused == "" {
			g.refused = what
		}
		g.mu.Unlock()
	}
}

func (t *Tab) judgeRequest(r writes.Request) verdict {
	return t.judge(r.Effect(t.state().url), writes.SentRequest, r.Method+" "+r.URL, r.Body)
}

func (t *Tab) onRequestPaused(session *devtools.Session, event devtools.Event) {
	var paused struct {
		RequestID          proto.FetchRequestID
		ResourceType       proto.NetworkResourceType
		Request            networkRequest
		ResponseStatusCode int
		ResponseHeaders    []proto.FetchHeaderEntry
	}
	if event.Method != "Fetch.requestPaused" || !event.DecodeParams(&paused) {
		return
	}
	id, outcome := paused.RequestID, allow
	if paused.ResponseStatusCode == 0 {
		outcome = t.judgeRequest(paused.Request.as(paused.ResourceType))
	} else if isDownload(paused.ResponseStatusCode, paused.ResponseHeaders) {
		outcome = refuse
	}
	switch {
	case outcome == allow:
		session.Send(proto.FetchContinueRequest{RequestID: id})
	case outcome == refuse || paused.ResourceType == proto.NetworkResourceTypeDocument:
		// An aborted request is not logged, and an aborted navigation leaves the page where it is.
		session.Send(proto.FetchFailRequest{RequestID: id, ErrorReason: proto.NetworkErrorReasonAborted})
	default:
		session.Send(proto.FetchFulfillRequest{RequestID: id, ResponseCode: 200, Body: []byte("{}"), ResponseHeaders: []*proto.FetchHeaderEntry{
			{Name: "Content-Type", Value: "application/json"},
			{Name: "Access-Control-Allow-Origin", Value: paused.Request.Headers["Origin"]},
			{Name: "Access-Control-Allow-Credentials", Value: "true"},
		}})
	}
}

// report passes on a problem, unless a refusal has just made the page fail.
func (t *Tab) report(problem problems.Problem) {
	t.guards.mu.Lock()
	muted := time.Since(t.guards.lastRefusal) < muteAfterRefusal
	t.guards.mu.Unlock()
	if !muted {
		t.listener.Problem(t, problem)
	}
}
