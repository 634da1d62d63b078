package browser

// Injects our script into every frame of a tab, and tracks which execution contexts are ours.

import (
	"context"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/inspect"
	"gloss/browser/problems"
)

const (
	worldName   = "gloss"
	bindingName = "glossSend"
)

// frame is a node of a tab's frame tree.
type frame struct {
	parent   proto.PageFrameID
	url      string
	document *Document // nil until our world exists in it
}

// target is a session that renders some of a tab's frames: the tab's own, or a cross-site frame's.
// Only the dispatcher touches its maps.
type target struct {
	tab      *Tab
	session  *devtools.Session
	script   string
	flood    *floodGuard
	worlds   map[proto.RuntimeExecutionContextID]*Document
	children map[proto.TargetSessionID]*target
	workers  map[proto.TargetSessionID]*devtools.Session
}

// inject prepares a paused session.
func (t *Tab) inject(session *devtools.Session, script string) *target {
	g := &target{
		tab: t, session: session, script: script, workers: map[proto.TargetSessionID]*devtools.Session{},
		worlds: map[proto.RuntimeExecutionContextID]*Document{}, children: map[proto.TargetSessionID]*target{},
	}
	g.flood = newFloodGuard(g)
	session.SetFilter(func(method string, event []byte) bool {
		return t.context.chromium.admitNetwork(method, event) && g.flood.admit(method, event)
	})
	session.Listen(g.onEvent)
	problems.Watch(session, func(problem problems.Problem) { t.listener.Problem(t, problem) })
	session.Send(
		proto.PageEnable{},
		proto.RuntimeEnable{},
		proto.RuntimeAddBinding{Name: bindingName, ExecutionContextName: worldName},
		IsolatedScript(script), IsolatedScript(inspect.WatchScript), IsolatedScript(reportInputScript),
		proto.SecuritySetIgnoreCertificateErrors{Ignore: true}, // Dev servers sign their own.
		// Workers are not filtered out, because they would then wait for ever.
		proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true},
	)
	t.watchNetwork(session)
	t.emulateFeatures(session)
	return g
}

// ensureScript runs the script where the browser did not: a same-origin window.open keeps its first, blank, global.
// It also starts the script on the error page of a failed load, which the script cannot tell from a login prompt.
func (t *Tab) ensureScript() {
	state, script := t.state(), t.context.chromium.options.MainScript
	if top := t.document(t.topFrame()); !isWeb(state.url) || state.awaitsReviewer() || top != nil && top.connected.Load() {
		return
	}
	if state.failed {
		script = "globalThis.glossLoadFailed = true;" + script
	}
	t.context.chromium.spawn(func() {
		var world proto.PageCreateIsolatedWorldResult
		if t.session.Call(context.Background(), proto.PageCreateIsolatedWorld{FrameID: t.topFrame(), WorldName: worldName}, &world) != nil {
			return // The tab has moved on, and its next document gets the script.
		}
		// A context's number is used again in the next process, where it may be the page's own. Its unique id is not.
		if top := t.document(t.topFrame()); top != nil {
			t.session.Send(
				proto.RuntimeAddBinding{Name: bindingName, ExecutionContextName: worldName},
				proto.RuntimeEvaluate{Expression: script, UniqueContextID: top.uniqueID},
			)
		}
	})
}

// rerunScript starts the script in documents that began while Runtime was off, and so had no binding.
func (g *target) rerunScript() {
	if g.session.Call(context.Background(), proto.RuntimeGetIsolateID{}, nil) != nil { // By its answer every context has been announced.
		return
	}
	g.tab.mu.Lock()
	defer g.tab.mu.Unlock()
	for _, f := range g.tab.frames {
		if d := f.document; d != nil && d.session == g.session && !d.connected.Load() {
			g.session.Send(proto.RuntimeEvaluate{Expression: g.script, UniqueContextID: d.uniqueID})
		}
	}
}

func (g *target) spawn(task func()) { g.tab.context.chromium.spawn(task) }

func (t *Tab) document(id proto.PageFrameID) *Document { return t.frame(id).document }

func (t *Tab) frame(id proto.PageFrameID) frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.frames[id]; f != nil {
		return *f
	}
	return frame{}
}

func (t *Tab) updateFrame(id proto.PageFrameID, change func(*frame)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.frames[id] == nil {
		t.frames[id] = &frame{}
	}
	change(t.frames[id])
}

// forgetFrames drops frames that are gone. The browser reports their removal only while their parent lives.
func (t *Tab) forgetFrames(gone func(proto.PageFrameID, *frame) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, f := range t.frames {
		if gone(id, f) {
			delete(t.frames, id)
		}
	}
}

func (g *target) onEvent(event devtools.Event) {
	switch domain, _, _ := strings.Cut(event.Method, "."); domain {
	case "Runtime":
		g.onRuntimeEvent(event)
	case "Page":
		g.onFrameEvent(event)
	case "Target":
		g.onTargetEvent(event)
	}
}

func (g *target) onRuntimeEvent(event devtools.Event) {
	var (
		called    proto.RuntimeBindingCalled
		created   proto.RuntimeExecutionContextCreated
		destroyed proto.RuntimeExecutionContextDestroyed
	)
	switch {
	case event.Decode(&called):
		if from := g.worlds[called.ExecutionContextID]; from != nil && called.Name == bindingName {
			from.onMessage([]byte(called.Payload))
		}
	case event.Decode(&created):
		world := created.Context
		if known := g.worlds[world.ID]; known != nil && known.uniqueID == world.UniqueID {
			return // Announced again, after a flood.
		}
		g.forget(world.ID)
		if world.Name == worldName && world.AuxData["type"].Str() == "isolated" {
			document := newDocument(g, world)
			g.worlds[world.ID] = document
			g.tab.updateFrame(document.frame, func(f *frame) { f.document = document })
		}
	case event.Decode(&destroyed):
		if document := g.worlds[destroyed.ExecutionContextID]; document != nil && document.uniqueID == destroyed.ExecutionContextUniqueID {
			g.forget(destroyed.ExecutionContextID)
		}
	case event.Decode(&proto.RuntimeExecutionContextsCleared{}):
		g.forgetAll()
	}
}

func (g *target) onFrameEvent(event devtools.Event) {
	var (
		attached  proto.PageFrameAttached
		navigated proto.PageFrameNavigated
		detached  proto.PageFrameDetached
		requested proto.PageFrameRequestedNavigation
	)
	switch {
	case event.Decode(&requested):
		g.flood.enable()
		// A form in any frame can aim at the top one.
		if requested.FrameID == g.tab.topFrame() && requested.Reason == proto.PageClientNavigationReasonFormSubmissionPost &&
			requested.Disposition == proto.PageClientNavigationDispositionCurrentTab {
			g.tab.update(func(s *loadState) { s.mayHavePosted, s.posting = true, true })
		}
	case event.Decode(&attached):
		g.tab.updateFrame(attached.FrameID, func(f *frame) { f.parent = attached.ParentFrameID })
	case event.Decode(&navigated):
		id := navigated.Frame.ID
		g.afterFlood(id)
		if id == g.tab.topFrame() && navigated.Type != proto.PageNavigationTypeBackForwardCacheRestore {
			g.tab.forgetFrames(func(other proto.PageFrameID, _ *frame) bool { return other != id })
		}
		g.tab.updateFrame(id, func(f *frame) { f.parent, f.url = navigated.Frame.ParentID, navigated.Frame.URL })
	case event.Decode(&detached) && detached.Reason == proto.PageFrameDetachedReasonRemove:
		g.tab.forgetFrames(func(id proto.PageFrameID, f *frame) bool {
			return id == detached.FrameID || f.parent == detached.FrameID
		})
	}
}

// afterFlood catches up when a frame navigates while reports are cut off: the end of its last document may have gone unreported.
func (g *target) afterFlood(navigated proto.PageFrameID) {
	isTop := navigated == g.tab.topFrame()
	if g.flood.isDisabled() {
		for id, document := range g.worlds {
			if isTop || document.frame == navigated {
				g.forget(id)
			}
		}
	}
	if isTop {
		g.flood.reset()
	} else {
		g.flood.enable()
	}
}

func (g *target) onTargetEvent(event devtools.Event) {
	var attached proto.TargetAttachedToTarget
	var detached proto.TargetDetachedFromTarget
	switch {
	case event.Decode(&attached):
		session, info, c := g.session.Child(attached.SessionID), attached.TargetInfo, g.tab.context
		if info.Type == proto.TargetTargetInfoTypeServiceWorker {
			c.workers.add(info.URL)
		}
		switch {
		case info.Type == iframeTarget:
			g.children[attached.SessionID] = g.tab.inject(session, c.chromium.options.FrameScript)
		case info.Type == "worker":
			g.workers[attached.SessionID] = session
			session.SetFilter(c.chromium.admitNetwork)
			g.tab.watchNetwork(session)
		case c.chromium.options.Windowless != nil:
			g.workers[attached.SessionID] = session
		default: // Staying attached would keep a service worker from being stopped.
			resumeAndDetach(g.session, session, attached.SessionID)
			return
		}
		c.start(g.tab, session, info)
	case event.Decode(&detached):
		if worker := g.workers[detached.SessionID]; worker != nil {
			delete(g.workers, detached.SessionID)
			worker.Close()
		}
		if child := g.children[detached.SessionID]; child != nil {
			delete(g.children, detached.SessionID)
			child.forgetAll()
			child.session.Close()
		}
	}
}

func (g *target) forget(id proto.RuntimeExecutionContextID) {
	document := g.worlds[id]
	if document == nil {
		return
	}
	delete(g.worlds, id)
	document.cancel()
	g.tab.mu.Lock()
	defer g.tab.mu.Unlock()
	if f := g.tab.frames[document.frame]; f != nil && f.document == document {
		f.document = nil
	}
}

func (g *target) forgetAll() {
	for id := range g.worlds {
		g.forget(id)
	}
}
