package browser

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Tab is one page of a context.
type Tab struct {
	context  *Context
	session  *devtools.Session
	targetID proto.TargetTargetID
	flood    atomic.Pointer[floodGuard]

	captureMu sync.Mutex
	capturing *devtools.Session // see captureSession

	listener Listener

	scale float64 // the factor that shrinks the page to fit the window, or 0; guarded by the context's mutex

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced whenever load changes
	load     loadState
	requests openRequests
	frames   map[proto.PageFrameID]*frame
}

// loadState is the loading state of a tab's top frame.
type loadState struct {
	url     string
	loader  proto.NetworkLoaderID
	commits int  // how many documents the frame has loaded
	busy    bool // a navigation or a load is under way
	parsed  bool // DOMContentLoaded has fired
	ready   bool // our script has handled [Document.SendReady]
	failed  bool // it shows the browser's error page
	crashed bool
	dialog  bool // an alert, confirm or prompt dialog is open
	dialogs int  // how many have opened

	response     pageResponse // the response for the current document
	nextResponse pageResponse // the response for the most recently requested document
	// brokenScript is the URL of the document's first script that got status 500, which Vite returns for a module that
	// it cannot compile.
	brokenScript    string
	lastInputAt     time.Time // when the reviewer last clicked or typed in the tab
	lastInputCommit int       // the value of commits at lastInputAt

	pending     bool // a navigation waits for its response
	leaving     int  // how many of our own navigations are under way
	leavingFrom int  // the value of commits when our latest navigation began
	retrying    bool

	mayHavePosted bool // the tab has posted a form, or was opened by a page that may have
	posting       bool // the tab is posting a form now
	method        requestMethod
}

// isBeingLeft reports whether we have started a navigation and the tab still shows the old page.
func (s loadState) isBeingLeft() bool { return s.leaving > 0 && s.commits == s.leavingFrom }

func newTab(c *Context, session *devtools.Session, targetID proto.TargetTargetID) *Tab {
	t := &Tab{context: c, listener: c.listener, session: session, targetID: targetID, changed: make(chan struct{}), frames: map[proto.PageFrameID]*frame{}}
	t.load.mayHavePosted = true // OpenWindow clears it.
	session.Listen(t.onPageEvent)
	return t
}

// URL returns the address of the page that the tab shows, or failed to load. It returns "" unless the address is http or https.
func (t *Tab) URL() string {
	if url := t.state().url; isWeb(url) {
		return url
	}
	return ""
}

// LoadedURL is [Tab.URL], but "" for a page that failed to load.
func (t *Tab) LoadedURL() string {
	if state := t.state(); isWeb(state.url) && !state.failed {
		return state.url
	}
	return ""
}

// ID is the same for as long as the tab is open, and no other tab has it.
func (t *Tab) ID() string { return string(t.targetID) }

// Context is the context that the tab belongs to.
func (t *Tab) Context() *Context { return t.context }

// Close closes the tab without running beforeunload handlers. It does not wait.
func (t *Tab) Close() { t.context.chromium.root.Send(proto.TargetCloseTarget{TargetID: t.targetID}) }

// LastInput is when a person last pressed a button or a key in the tab.
func (t *Tab) LastInput() time.Time { return t.state().lastInputAt }

// Crashed reports whether the tab's renderer has died.
func (t *Tab) Crashed() bool { return t.state().crashed }

// Documents is the number of documents that the tab has loaded.
func (t *Tab) Documents() int { return t.state().commits }

// Raise brings the tab and its window to the front.
func (t *Tab) Raise(ctx context.Context) error {
	root := t.context.chromium.root
	var window proto.BrowserGetWindowForTargetResult
	if err := t.context.chromium.call(ctx, proto.BrowserGetWindowForTarget{TargetID: t.targetID}, &window); err != nil {
		return err
	}
	if window.Bounds.WindowState == proto.BrowserWindowStateMinimized {
		root.Send(proto.BrowserSetWindowBounds{WindowID: window.WindowID, Bounds: &proto.BrowserBounds{WindowState: proto.BrowserWindowStateNormal}})
	}
	return root.Call(ctx, proto.TargetActivateTarget{TargetID: t.targetID}, nil)
}

// HasFocus reports whether keys would go to the tab's page.
func (t *Tab) HasFocus(ctx context.Context) bool {
	answer, err := t.Evaluate(ctx, "function(){return `${document.hasFocus()}`}")
	return err == nil && answer == "true"
}

func (t *Tab) topFrame() proto.PageFrameID { return proto.PageFrameID(t.targetID) }

func (t *Tab) state() loadState {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.load
}

func (t *Tab) update(change func(*loadState)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.load)
	close(t.changed)
	t.changed = make(chan struct{})
}

// await blocks until a condition holds.
func (t *Tab) await(ctx context.Context, holds func(loadState) bool) error {
	for {
		t.mu.Lock()
		state, changed := t.load, t.changed
		t.mu.Unlock()
		if holds(state) {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		case <-t.session.Context().Done():
			return devtools.ErrGone
		}
	}
}

func (t *Tab) onPageEvent(event devtools.Event) {
	if !strings.HasPrefix(event.Method, "Page.") && !strings.HasPrefix(event.Method, "Inspector.") {
		return
	}
	var (
		navigated proto.PageFrameNavigated
		moved     proto.PageNavigatedWithinDocument
		opened    proto.PageDocumentOpened
		begun     frameStartedNavigating
		started   proto.PageFrameStartedLoading
		stopped   proto.PageFrameStoppedLoading
		dialog    proto.PageJavascriptDialogOpening
	)
	switch top := t.topFrame(); {
	case event.Decode(&navigated) && navigated.Frame.ID == top:
		t.committed(navigated)
	case event.Decode(&moved) && moved.FrameID == top:
		t.update(func(s *loadState) { s.url, s.method = moved.URL, methodUnknown })
		t.listener.Navigated(t)
	case event.Decode(&begun) && begun.FrameID == top && begun.changesDocument():
		t.update(func(s *loadState) { s.pending = true })
	case event.Decode(&started) && started.FrameID == top:
		t.update(func(s *loadState) { s.busy = true })
	case event.Decode(&stopped) && stopped.FrameID == top:
		if state := t.state(); state.pending && state.leaving == 0 {
			t.announceNavigation(false)
		}
		t.update(func(s *loadState) { s.busy, s.parsed, s.pending, s.posting = false, true, false, false })
	case event.Decode(&proto.PageDomContentEventFired{}):
		t.update(func(s *loadState) { s.parsed = true })
		t.ensureScript()
	case event.Decode(&opened) && opened.Frame.ID == top:
		// A blank popup that its opener writes into takes the opener's address.
		t.update(func(s *loadState) { s.url = opened.Frame.URL + opened.Frame.URLFragment })
		t.ensureScript()
	case event.Decode(&dialog):
		t.update(func(s *loadState) { s.dialog, s.dialogs = true, s.dialogs+1 })
		// Dismiss the dialogs of a page that we are leaving. The reviewer answers the dialogs of the next page.
		if t.state().isBeingLeft() {
			t.session.Send(proto.PageHandleJavaScriptDialog{Accept: dialog.Type == proto.PageDialogTypeBeforeunload})
		}
	case event.Decode(&proto.PageJavascriptDialogClosed{}):
		t.update(func(s *loadState) { s.dialog = false })
	case event.Decode(&proto.InspectorTargetCrashed{}):
		t.update(func(s *loadState) {
			s.crashed, s.busy, s.dialog, s.pending, s.posting = true, false, false, false, false
		})
		t.retryIfBroken()
	}
}

func (t *Tab) committed(event proto.PageFrameNavigated) {
	frame := event.Frame
	restored := event.Type == proto.PageNavigationTypeBackForwardCacheRestore
	t.update(func(s *loadState) {
		s.commits++
		s.url, s.failed = frame.URL+frame.URLFragment, frame.UnreachableURL != ""
		if s.failed {
			s.url = frame.UnreachableURL
		}
		s.parsed, s.ready, s.crashed, s.dialog = restored, false, false, false
		s.loader, s.pending, s.posting, s.method = frame.LoaderID, false, false, methodUnknown
		s.response, s.brokenScript, t.requests = pageResponse{}, "", openRequests{}
		if s.failed || string(s.nextResponse.request) == string(s.loader) {
			s.response = s.nextResponse
		}
	})
	t.watchDatabases(frame.SecurityOrigin)
	t.listener.Navigated(t)
	t.retryIfBroken()
	if frame.UnreachableURL == "" {
		t.context.storage.onCommit(t, frame.SecurityOrigin)
	}
}

func isWeb(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}
