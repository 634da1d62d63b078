// Package browser runs Chromium and injects a script into every page. The caller supplies the script and receives its
// messages; this package knows nothing about reviews.
//
// A [Chromium] has a [Context] for each session, a context has a [Tab] for each page, and a tab has a [Document] for each frame.
//
// "Our script" is the injected script, and "our world" is the isolated JavaScript world that it runs in. "The
// dispatcher" is the one goroutine that delivers all of a browser's DevTools events.
package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/locate"
	"gloss/browser/panics"
)

// Options say how to run a browser.
type Options struct {
	Program  string
	Profiles string // the folder in which the browser's temporary profile is created
	Headless bool
	CDPPort  int               // also opens a DevTools port, unless 0
	Desktop  map[string]string // environment variables such as DISPLAY, which override this process's own
	// ProxiedOnly stops WebRTC from sending UDP, which would bypass the proxy. It can only be set for a whole browser.
	ProxiedOnly bool
	// Windowless is set for a headless browser that no person uses. Such a browser is muted, and does not reload failed pages.
	Windowless *Persona

	MainScript  string            // runs in an isolated world of each frame in a tab's own process, before the page's scripts
	FrameScript string            // runs in the same way in out-of-process frames
	LazyScripts map[string]string // by name; a frame's script can ask for one to be run in its isolated world
}

// Persona holds the settings that a windowless browser copies from the reviewer's browser. They cannot be set per tab.
type Persona struct {
	UserAgent string
	// PixelRatio is the display's density times the zoom. A tab that only emulates the ratio rounds borders and text differently.
	PixelRatio float64
	// Mouse makes pages detect a mouse, even when they emulate a touch screen.
	Mouse bool
}

// Chromium is a running browser.
type Chromium struct {
	options   Options
	product   string
	userAgent string
	process   *process
	conn      *devtools.Conn
	root      *devtools.Session
	done      chan struct{}
	tasks     sync.WaitGroup // see spawn
	spare     spare

	resizing sync.RWMutex // held for writing while windows are resized, and for reading while one opens and copies another's size
	narrowed map[int]int  // maps each width that we narrowed a window to, to that window's original width; guarded by resizing

	caughtAtStart uint64 // see Signalled

	sharedWorkers map[proto.TargetSessionID]*devtools.Session // used only by the dispatcher

	mu       sync.Mutex
	contexts map[proto.BrowserBrowserContextID]*Context
	tabs     map[proto.TargetSessionID]*Tab
	emptied  bool // see Emptied
}

// Launch starts a browser with no window. If that fails, the error says how to fix the problem.
func Launch(ctx context.Context, options Options) (*Chromium, error) {
	process, err := startProcess(options)
	if err != nil {
		// The browser has said nothing yet, so there is nothing for locate.Explain to read.
		return nil, fmt.Errorf("%s would not start: %w. Run `gloss doctor`, or name another browser in GLOSS_CHROMIUM", options.Program, err)
	}
	conn := devtools.Connect(process.from, process.to)
	c := &Chromium{
		options: options, process: process, conn: conn, root: conn.Browser(), done: make(chan struct{}),
		contexts: map[proto.BrowserBrowserContextID]*Context{}, tabs: map[proto.TargetSessionID]*Tab{},
	}
	c.root.Listen(c.onEvent)
	go func() {
		defer close(c.done)
		<-conn.Done()
		process.awaitExit(time.Second)
		c.tasks.Wait()
	}()

	var version proto.BrowserGetVersionResult
	if err := c.root.Call(ctx, proto.BrowserGetVersion{}, &version); err != nil {
		if ctx.Err() != nil {
			process.kill()
			<-c.done
			return nil, fmt.Errorf("%s did not start in time: try again, or name another browser in GLOSS_CHROMIUM", options.Program)
		}
		<-c.done
		failure := errors.New(locate.Explain(options.Program, process.stderr.String()))
		if said := process.stderr.String(); process.signalled && !locate.LacksDisplay(said) && !locate.RefusesDevTools(said) {
			failure = crashError{failure}
		}
		return nil, failure
	}
	process.stderr.stopScanning.Store(true)
	c.product, c.userAgent = version.Product, version.UserAgent
	c.caughtAtStart, _ = caughtSignals(process.pid)
	if err := locate.CheckVersion(version.Product); err != nil {
		c.Close()
		return nil, fmt.Errorf("%s: %w", options.Program, err)
	}
	filter := proto.TargetTargetFilter{{Type: "page"}}
	if options.Windowless != nil {
		filter = append(filter, &proto.TargetFilterEntry{Type: "shared_worker"})
	}
	c.root.Send(proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true, Filter: filter})
	return c, nil
}

// crashError means that the browser crashed during startup, as opposed to exiting with an error.
type crashError struct{ error }

func (crashError) Is(target error) bool { return target == devtools.ErrGone }

// call sends a request to the browser itself. If the request times out, call checks whether the browser has hung. A
// hung browser is killed, so that its sessions can reopen in a new one.
func (c *Chromium) call(ctx context.Context, request devtools.Request, result any) error {
	const hungAfter = 10 * time.Second
	err := c.root.Call(ctx, request, result)
	if errors.Is(err, context.DeadlineExceeded) {
		go func() {
			probe, cancel := context.WithTimeout(context.Background(), hungAfter)
			defer cancel()
			if errors.Is(c.root.Call(probe, proto.BrowserGetVersion{}, nil), context.DeadlineExceeded) {
				c.process.kill()
			}
		}()
	}
	return err
}

// spawn runs a tab's background work, which [Chromium.Close] waits for.
func (c *Chromium) spawn(task func()) { c.tasks.Go(panics.Logged(task)) }

// Product is the browser's name and version, such as "Chrome/156.0.8078.73".
func (c *Chromium) Product() string { return c.product }

// UserAgent is the browser's User-Agent header.
func (c *Chromium) UserAgent() string { return c.userAgent }

// PID is the id of the browser's main process.
func (c *Chromium) PID() int { return c.process.pid }

// Disconnected is closed when the connection to the browser has ended and its last event has been handled.
func (c *Chromium) Disconnected() <-chan struct{} { return c.conn.Done() }

// IsDying reports whether the browser has crashed or is shutting down. It asks the browser, so it knows that sooner than
// [Chromium.Disconnected] does. A browser that is only slow to respond does not count as dying.
func (c *Chromium) IsDying(ctx context.Context) bool {
	return c.Signalled() || errors.Is(c.call(ctx, proto.BrowserGetVersion{}, nil), devtools.ErrGone)
}

// Emptied reports whether the browser's last tab has ever closed. DevTools gives no other sign that a person quit the browser.
func (c *Chromium) Emptied() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.emptied
}

// Close stops the browser, and waits until it has exited and its profile is deleted. It is safe to call twice, or after a crash.
func (c *Chromium) Close() {
	// A windowless browser is killed at once, because a graceful exit could send a copy's paused requests.
	var grace time.Duration
	if c.options.Windowless == nil {
		grace = 3 * time.Second
		c.root.Send(proto.BrowserClose{})
	}
	c.process.awaitExit(grace)
	<-c.done
}

// NewContext makes a context that shares no cookies, storage or cache with any other.
func (c *Chromium) NewContext(ctx context.Context, listener Listener, project Project, hooks Hooks) (*Context, error) {
	id, err := c.contextFor(ctx, project)
	if err != nil {
		return nil, err
	}
	isolated := &Context{chromium: c, id: id, listener: listener, project: project, hooks: hooks}
	isolated.workers.reinstalling = make(chan struct{}, 1)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.contexts[isolated.id] = isolated
	return isolated, nil
}

func (c *Chromium) onEvent(event devtools.Event) {
	var attached proto.TargetAttachedToTarget
	var detached proto.TargetDetachedFromTarget
	switch {
	case event.Decode(&attached) && attached.TargetInfo.Type != proto.TargetTargetInfoTypeBrowser: // attachExtra handles browser targets.
		session := c.root.Child(attached.SessionID)
		c.mu.Lock()
		owner := c.contexts[attached.TargetInfo.BrowserContextID]
		c.mu.Unlock()
		if owner == nil { // No session owns a window opened with Ctrl+N, or the spare context's page.
			resumeAndDetach(c.root, session, attached.SessionID)
			return
		}
		if attached.TargetInfo.Type != proto.TargetTargetInfoTypePage {
			c.sharedWorkers = setKey(c.sharedWorkers, attached.SessionID, session)
			owner.start(nil, session, attached.TargetInfo)
			return
		}
		tab := owner.addTab(session, attached.TargetInfo)
		c.mu.Lock()
		c.tabs[attached.SessionID] = tab
		c.mu.Unlock()
	case event.Decode(&detached):
		if worker := c.sharedWorkers[detached.SessionID]; worker != nil {
			delete(c.sharedWorkers, detached.SessionID)
			worker.Close()
		}
		c.mu.Lock()
		tab := c.tabs[detached.SessionID]
		delete(c.tabs, detached.SessionID)
		c.emptied = c.emptied || tab != nil && len(c.tabs) == 0
		c.mu.Unlock()
		if tab != nil {
			tab.context.removeTab(tab)
		}
	}
}

// resumeAndDetach resumes a DevTools target that was paused when it attached, and detaches from it.
func resumeAndDetach(parent, target *devtools.Session, id proto.TargetSessionID) {
	go func() {
		defer target.Close()
		// Detaching before it has resumed would leave it paused.
		_ = target.Call(context.Background(), proto.RuntimeRunIfWaitingForDebugger{}, nil) // The target may have closed.
		parent.Send(proto.TargetDetachFromTarget{SessionID: id})
	}()
}
