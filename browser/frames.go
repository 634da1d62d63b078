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

// frameHost is a DevTools session that renders some of a tab's frames: the tab's own session, or a cross-site frame's.
// Only the dispatcher uses its maps.
type frameHost struct {
	tab      *Tab
	session  *devtools.Session
	script   string
	flood    *floodGuard
	worlds   map[proto.RuntimeExecutionContextID]*Document
	children map[proto.TargetSessionID]*frameHost
	workers  map[proto.TargetSessionID]*devtools.Session
}

// inject installs our scripts and listeners in a paused session.
func (t *Tab) inject(session *devtools.Session, script string) *frameHost {
	host := &frameHost{
		tab: t, session: session, script: script, workers: map[proto.TargetSessionID]*devtools.Session{},
		worlds: map[proto.RuntimeExecutionContextID]*Document{}, children: map[proto.TargetSessionID]*frameHost{},
	}
	host.flood = newFloodGuard(host)
	session.SetFilter(func(method string, event []byte) bool {
		return t.context.chromium.admitNetwork(method, event) && host.flood.admit(method, event)
	})
	session.Listen(host.onEvent)
	problems.Watch(session, func(problem problems.Problem) { t.listener.Problem(t, problem) })
	session.Send(
		proto.PageEnable{},
		proto.RuntimeEnable{},
		proto.RuntimeAddBinding{Name: bindingName, ExecutionContextName: worldName},
		IsolatedScript(script), IsolatedScript(inspect.WatchScript), IsolatedScript(reportInputScript),
		proto.SecuritySetIgnoreCertificateErrors{Ignore: true}, // Dev servers use self-signed certificates.
		// Workers are not filtered out, because they would then stay paused for ever.
		proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true},
	)
	t.watchNetwork(session)
	t.emulateFeatures(session)
	return host
}

// ensureScript runs our script if the browser did not: a same-origin window.open reuses the global object of its
// initial blank page. It also starts the script on the error page of a failed load, because the script itself cannot
// distinguish that page from a login prompt.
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
			return // The tab has navigated away, and its next document gets the script.
		}
		// Use the unique id. After a process change, the numeric context id may belong to the page's own world.
		if top := t.document(t.topFrame()); top != nil {
			t.session.Send(
				proto.RuntimeAddBinding{Name: bindingName, ExecutionContextName: worldName},
				proto.RuntimeEvaluate{Expression: script, UniqueContextID: top.uniqueID},
			)
		}
	})
}

// rerunScript starts the script in documents that began while Runtime was off, and so had no binding.
func (host *frameHost) rerunScript() {
	if host.session.Call(context.Background(), proto.RuntimeGetIsolateID{}, nil) != nil { // Waits until every context has been announced.
		return
	}
	host.tab.mu.Lock()
	defer host.tab.mu.Unlock()
	for _, f := range host.tab.frames {
		if d := f.document; d != nil && d.session == host.session && !d.connected.Load() {
			host.session.Send(proto.RuntimeEvaluate{Expression: host.script, UniqueContextID: d.uniqueID})
		}
	}
}

func (host *frameHost) spawn(task func()) { host.tab.context.chromium.spawn(task) }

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

// forgetFrames removes the frames that match gone. The browser reports a frame's removal only while its parent exists.
func (t *Tab) forgetFrames(gone func(proto.PageFrameID, *frame) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, f := range t.frames {
		if gone(id, f) {
			delete(t.frames, id)
		}
	}
}

func (host *frameHost) onEvent(event devtools.Event) {
	switch domain, _, _ := strings.Cut(event.Method, "."); domain {
	case "Runtime":
		host.onRuntimeEvent(event)
	case "Page":
		host.onFrameEvent(event)
	case "Target":
		host.onTargetEvent(event)
	}
}

func (host *frameHost) onRuntimeEvent(event devtools.Event) {
	var (
		called    proto.RuntimeBindingCalled
		created   proto.RuntimeExecutionContextCreated
		destroyed proto.RuntimeExecutionContextDestroyed
	)
	switch {
	case event.Decode(&called):
		if from := host.worlds[called.ExecutionContextID]; from != nil && called.Name == bindingName {
			from.onMessage([]byte(called.Payload))
		}
	case event.Decode(&created):
		world := created.Context
		if known := host.worlds[world.ID]; known != nil && known.uniqueID == world.UniqueID {
			return // Runtime was enabled again after a flood, and repeats its contexts.
		}
		host.forget(world.ID)
		if world.Name == worldName && world.AuxData["type"].Str() == "isolated" {
			document := newDocument(host, world)
			host.worlds[world.ID] = document
			host.tab.updateFrame(document.frame, func(f *frame) { f.document = document })
		}
	case event.Decode(&destroyed):
		if document := host.worlds[destroyed.ExecutionContextID]; document != nil && document.uniqueID == destroyed.ExecutionContextUniqueID {
			host.forget(destroyed.ExecutionContextID)
		}
	case event.Decode(&proto.RuntimeExecutionContextsCleared{}):
		host.forgetAll()
	}
}

func (host *frameHost) onFrameEvent(event devtools.Event) {
	var (
		attached  proto.PageFrameAttached
		navigated proto.PageFrameNavigated
		detached  proto.PageFrameDetached
		requested proto.PageFrameRequestedNavigation
	)
	switch {
	case event.Decode(&requested):
		host.flood.enable()
		// A form in any frame can submit to the top frame.
		if requested.FrameID == host.tab.topFrame() && requested.Reason == proto.PageClientNavigationReasonFormSubmissionPost &&
			requested.Disposition == proto.PageClientNavigationDispositionCurrentTab {
			host.tab.update(func(s *loadState) { s.mayHavePosted, s.posting = true, true })
		}
	case event.Decode(&attached):
		host.tab.updateFrame(attached.FrameID, func(f *frame) { f.parent = attached.ParentFrameID })
	case event.Decode(&navigated):
		id := navigated.Frame.ID
		host.afterFlood(id)
		if id == host.tab.topFrame() && navigated.Type != proto.PageNavigationTypeBackForwardCacheRestore {
			host.tab.forgetFrames(func(other proto.PageFrameID, _ *frame) bool { return other != id })
		}
		host.tab.updateFrame(id, func(f *frame) { f.parent, f.url = navigated.Frame.ParentID, navigated.Frame.URL })
	case event.Decode(&detached) && detached.Reason == proto.PageFrameDetachedReasonRemove:
		host.tab.forgetFrames(func(id proto.PageFrameID, f *frame) bool {
			return id == detached.FrameID || f.parent == detached.FrameID
		})
	}
}

// afterFlood updates our state when a frame navigates while reports are cut off. The browser may not have reported that
// the frame's previous document was destroyed.
func (host *frameHost) afterFlood(navigated proto.PageFrameID) {
	isTop := navigated == host.tab.topFrame()
	if host.flood.isDisabled() {
		for id, document := range host.worlds {
			if isTop || document.frame == navigated {
				host.forget(id)
			}
		}
	}
	if isTop {
		host.flood.reset()
	} else {
		host.flood.enable()
	}
}

func (host *frameHost) onTargetEvent(event devtools.Event) {
	var attached proto.TargetAttachedToTarget
	var detached proto.TargetDetachedFromTarget
	switch {
	case event.Decode(&attached):
		session, info, c := host.session.Child(attached.SessionID), attached.TargetInfo, host.tab.context
		if info.Type == proto.TargetTargetInfoTypeServiceWorker {
			c.workers.add(info.URL)
		}
		switch {
		case info.Type == iframeTarget:
			host.children[attached.SessionID] = host.tab.inject(session, c.chromium.options.FrameScript)
		case info.Type == "worker":
			host.workers[attached.SessionID] = session
			session.SetFilter(c.chromium.admitNetwork)
			host.tab.watchNetwork(session)
		case c.chromium.options.Windowless != nil:
			host.workers[attached.SessionID] = session
		default: // Staying attached would keep a service worker from being stopped.
			resumeAndDetach(host.session, session, attached.SessionID)
			return
		}
		c.start(host.tab, session, info)
	case event.Decode(&detached):
		if worker := host.workers[detached.SessionID]; worker != nil {
			delete(host.workers, detached.SessionID)
			worker.Close()
		}
		if child := host.children[detached.SessionID]; child != nil {
			delete(host.children, detached.SessionID)
			child.forgetAll()
			child.session.Close()
		}
	}
}

func (host *frameHost) forget(id proto.RuntimeExecutionContextID) {
	document := host.worlds[id]
	if document == nil {
		return
	}
	delete(host.worlds, id)
	document.cancel()
	host.tab.mu.Lock()
	defer host.tab.mu.Unlock()
	if f := host.tab.frames[document.frame]; f != nil && f.document == document {
		f.document = nil
	}
}

func (host *frameHost) forgetAll() {
	for id := range host.worlds {
		host.forget(id)
	}
}
