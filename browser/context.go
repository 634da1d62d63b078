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

// Listener receives a context's events, in order, on the DevTools dispatcher. (The exception is the problem that
// reports a console flood, which comes from another goroutine.) Every session in the browser waits for each call, so a
// listener must not block or call the browser.
type Listener interface {
	TabOpened(tab *Tab)
	// TabClosed is not called when the browser crashes.
	TabClosed(tab *Tab)
	// Navigated says that [Tab.URL] has changed.
	Navigated(tab *Tab)
	// Message delivers a message from our script in the top frame of an http or https page, or of the browser's error
	// page for such an address.
	Message(from *Document, body []byte)
	Problem(tab *Tab, problem problems.Problem)
}

// Project is the machine that the pages under review are written and served on.
type Project interface {
	// Dir is the project's directory, with symbolic links resolved. Source files inside it are named relative to it.
	Dir() string
	// Dial connects to a server as that machine would.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
	// Search finds where elements and style rules are written in the project's files.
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
	emulated  map[*devtools.Session]bool // the DevTools sessions of the tabs and of their out-of-process frames
	fit       windowFit
}

// OpenWindow opens an empty window, because a window opened with a URL would load it before our script is injected. The
// window takes the keyboard focus only if focus is set.
func (c *Context) OpenWindow(ctx context.Context, focus bool) (*Tab, error) {
	tab, err := c.createWindow(ctx, focus)
	if err != nil {
		return nil, err
	}
	// Wait until the renderer has handled our setup commands. A page that commits earlier is never reported, and runs
	// before our script.
	return tab, tab.session.Call(ctx, proto.PageGetFrameTree{}, nil)
}

func (c *Context) createWindow(ctx context.Context, focus bool) (*Tab, error) {
	c.chromium.resizing.RLock()
	defer c.chromium.resizing.RUnlock()
	var created proto.TargetCreateTargetResult
	// Without the "#", the keyboard focus would go to the address bar and stay there.
	request := proto.TargetCreateTarget{URL: "about:blank#", BrowserContextID: c.id, NewWindow: true, Background: !focus}
	if err := c.chromium.call(ctx, request, &created); err != nil {
		return nil, err
	}
	// The tab's attach event arrived before the response, so the tab is already listed.
	for _, tab := range c.Tabs() {
		if tab.targetID == created.TargetID {
			tab.update(func(s *loadState) { s.mayHavePosted = false })
			tab.widenNewWindow(ctx)
			return tab, nil
		}
	}
	return nil, devtools.ErrGone
}

// Tabs returns the open tabs, oldest first.
func (c *Context) Tabs() []*Tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.tabs)
}

// ClearCache clears the HTTP cache and the back-forward cache. Code that a service worker has cached is deleted by the
// next [Tab.Reload] on its origin.
func (c *Context) ClearCache(ctx context.Context) error {
	c.workers.markStale()
	tabs := c.Tabs()
	if len(tabs) == 0 {
		return nil
	}
	return tabs[0].session.Call(ctx, proto.NetworkClearBrowserCache{}, nil) // Sent to one tab, but it applies to the whole context.
}

// Close closes every window without running beforeunload handlers, and discards the context's cookies and storage.
func (c *Context) Close(ctx context.Context) error {
	err := c.chromium.call(ctx, proto.TargetDisposeBrowserContext{BrowserContextID: c.id}, nil)
	c.chromium.mu.Lock()
	defer c.chromium.mu.Unlock()
	delete(c.chromium.contexts, c.id)
	return err
}

// addTab sets up a tab that is paused before its first script. It must not wait for any response, because that would
// deadlock a tab opened with target=_blank.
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
