package browser

import (
	"context"
	"net"
	"slices"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/inspect/search"
	"gloss/browser/problems"
)

// Listener is told what happens in a context, in order, on the DevTools dispatcher.
// (The problem that says a flood was cut off comes from another goroutine.)
// Every session in the browser waits for each call, so it must neither block nor call the browser.
type Listener interface {
	TabOpened(tab *Tab)
	// TabClosed is not called when the browser crashes.
	TabClosed(tab *Tab)
	// Navigated says that [Tab.URL] has changed.
	Navigated(tab *Tab)
	// Message is from our own script in the top frame of an http or https page, or of the browser's error page for one.
	Message(from *Document, body []byte)
	Problem(tab *Tab, problem problems.Problem)
}

// Project is the machine that the pages under review are written and served on.
type Project interface {
	// Dir is the project's directory, a real path. Source files inside it are named relative to it.
	Dir() string
	// Dial connects to a server as that machine would.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
	// Search looks in its files for where elements and style rules are written.
	Search(ctx context.Context, query search.Query) (search.Answer, error)
}

// Context is one session's windows, cookies and storage.
type Context struct {
	chromium *Chromium
	id       proto.BrowserBrowserContextID
	listener Listener
	project  Project
	hooks    Hooks

	storage      storage
	databases    databases
	certificates certificates
	workers      serviceWorkers

	mu   sync.Mutex
	tabs []*Tab

	emulation Emulation
	emulated  map[*devtools.Session]bool // of the tabs, and of their frames in other processes
	fit       windowFit
}

// OpenWindow opens an empty window: one that opened on a page would load it without waiting for our script.
// Unless focus is set, it leaves the keyboard where it is.
func (c *Context) OpenWindow(ctx context.Context, focus bool) (*Tab, error) {
	c.fit.mu.Lock() // The new window is not fitted until it has its own size.
	defer c.fit.mu.Unlock()
	var created proto.TargetCreateTargetResult
	// On a bare about:blank the keyboard would go to the address bar, and stay there.
	request := proto.TargetCreateTarget{URL: "about:blank#", BrowserContextID: c.id, NewWindow: true, Background: !focus}
	if err := c.chromium.call(ctx, request, &created); err != nil {
		return nil, err
	}
	// The tab attached before the answer came.
	for _, tab := range c.Tabs() {
		if tab.target == created.TargetID {
			tab.update(func(s *loadState) { s.mayHavePosted = false })
			tab.widenNewWindow(ctx)
			// A page that commits before the renderer has taken our set-up is never reported, and runs before our script.
			return tab, tab.session.Call(ctx, proto.PageGetFrameTree{}, nil)
		}
	}
	return nil, devtools.ErrGone
}

// Tabs are those open now, oldest first.
func (c *Context) Tabs() []*Tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.tabs)
}

// ClearCache makes every page and file load afresh, including those in the back-forward cache.
// The code that a service worker has cached is dropped by the next [Tab.Reload] on its origin.
func (c *Context) ClearCache(ctx context.Context) error {
	c.workers.markStale()
	tabs := c.Tabs()
	if len(tabs) == 0 {
		return nil
	}
	return tabs[0].session.Call(ctx, proto.NetworkClearBrowserCache{}, nil) // It goes to a tab, but covers the context.
}

// Close closes every window, without letting a page object, and forgets all that they stored.
func (c *Context) Close(ctx context.Context) error {
	err := c.chromium.call(ctx, proto.TargetDisposeBrowserContext{BrowserContextID: c.id}, nil)
	c.chromium.mu.Lock()
	defer c.chromium.mu.Unlock()
	delete(c.chromium.contexts, c.id)
	return err
}

// addTab sets up a tab that is paused before its first script. Waiting for any answer here would deadlock a _blank tab.
func (c *Context) addTab(session *devtools.Session, info *proto.TargetTargetInfo) *Tab {
	tab := newTab(c, session, info.TargetID)
	c.mu.Lock()
	c.tabs = append(c.tabs, tab)
	session.Send(tab.viewportLocked())
	c.fitWindowsLocked()
	c.mu.Unlock()
	c.listener.TabOpened(tab)
	tab.flood.Store(tab.inject(session, c.chromium.options.MainScript).flood)
	c.storage.attach(tab)
	c.start(tab, session, info)
	return tab
}

func (c *Context) removeTab(tab *Tab) {
	tab.session.Close()
	c.mu.Lock()
	c.tabs = slices.DeleteFunc(c.tabs, func(t *Tab) bool { return t == tab })
	c.mu.Unlock()
	c.listener.TabClosed(tab)
}
