// Package browser runs Chromium and keeps a script in every page of it. It is
// handed the script and hands back its messages; it knows nothing of reviews.
//
// A [Chromium] has a [Context] for each session, a context has a [Tab] for each
// page, and a tab has a [Document] for each frame.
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
	Profiles string // the folder in which it gets a profile for as long as it runs
	Headless bool
	CDPPort  int               // also opens a DevTools port, unless 0
	Desktop  map[string]string // variables such as DISPLAY, over this process's own
	// ProxiedOnly keeps WebRTC from sending UDP, which no proxy carries. It can only be set for a whole browser.
	ProxiedOnly bool
	// Windowless is set for a headless browser that no person uses. That one is silent, and does not reload failed pages.
	Windowless *Persona

	MainScript  string            // runs in an isolated world of each frame in a tab's own process, before the page's scripts
	FrameScript string            // likewise in the frames that other processes draw
	LazyScripts map[string]string // each runs in that world of any frame whose script asks for it by name
}

// Persona is what a windowless browser has in common with the one that it stands in for. None of it can be set for one tab.
type Persona struct {
	UserAgent string
	// PixelRatio is the display's density times the zoom. A tab that only emulates it rounds borders and text otherwise.
	PixelRatio float64
	// Mouse makes pages see one, even those that emulate a touch screen.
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

	caughtAtStart uint64 // see Signalled

	sharedWorkers map[proto.TargetSessionID]*devtools.Session // only the dispatcher touches it

	mu       sync.Mutex
	contexts map[proto.BrowserBrowserContextID]*Context
	tabs     map[proto.TargetSessionID]*Tab
	emptied  bool // see Emptied
}

// Launch starts a browser with no window. Its error says how to cure what stopped it.
func Launch(ctx context.Context, options Options) (*Chromium, error) {
	process, err := startProcess(options)
	if err != nil {
		return nil, errors.New(locate.Explain(options.Program, err.Error()))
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
	process.stderr.settled.Store(true)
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

// crashError is a browser that died as it started, rather than one that declined to.
type crashError struct{ error }

func (crashError) Is(target error) bool { return target == devtools.ErrGone }

// call is a request to the browser itself. One that gets no answer may have met a browser that has hung,
// which is then killed so that its sessions can come back in another.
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

// UserAgent is what the browser tells servers that it is.
func (c *Chromium) UserAgent() string { return c.userAgent }

// PID is the id of the browser's main process.
func (c *Chromium) PID() int { return c.process.pid }

// Disconnected is closed as soon as the browser stops answering for good, after its last event.
func (c *Chromium) Disconnected() <-chan struct{} { return c.conn.Done() }

// IsDying reports whether the browser has crashed or is shutting down. It asks the browser, so it knows that sooner than
// [Chromium.Disconnected] does. One that is only slow to answer is not dying.
func (c *Chromium) IsDying(ctx context.Context) bool {
	return c.Signalled() || errors.Is(c.call(ctx, proto.BrowserGetVersion{}, nil), devtools.ErrGone)
}

// Emptied reports whether its last tab has ever closed. That is all that DevTools shows of a person quitting it.
func (c *Chromium) Emptied() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.emptied
}

// Close returns when the browser and its profile are gone. It may be called again, and after a crash.
func (c *Chromium) Close() {
	c.root.Send(proto.BrowserClose{})
	c.process.awaitExit(3 * time.Second)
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
	case event.Decode(&attached) && attached.TargetInfo.Type != proto.TargetTargetInfoTypeBrowser: // That is attachExtra's.
		session := c.root.Child(attached.SessionID)
		c.mu.Lock()
		owner := c.contexts[attached.TargetInfo.BrowserContextID]
		c.mu.Unlock()
		if owner == nil { // A window opened with Ctrl+N belongs to no session, nor does the spare's page.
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

// resumeAndDetach lets go of a target that attached paused.
func resumeAndDetach(parent, target *devtools.Session, id proto.TargetSessionID) {
	go func() {
		defer target.Close()
		// Detaching before it has resumed would leave it paused.
		_ = target.Call(context.Background(), proto.RuntimeRunIfWaitingForDebugger{}, nil) // It may have closed.
		parent.Send(proto.TargetDetachFromTarget{SessionID: id})
	}()
}
