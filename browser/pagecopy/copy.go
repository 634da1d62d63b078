package pagecopy

// One copy of a page, from its context's creation until it is closed.

import (
	"cmp"
	"context"
	_ "embed" // for the scripts
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/browser/problems"
	"gloss/browser/recording"
)

const (
	maxProblems = 100
	// maxFullPixels bounds the height of a picture of a whole page, in the picture's pixels.
	maxFullPixels = 8000
	closeLimit    = 5 * time.Second
	// stuckAfter is how long a frame or a worker is given to answer.
	stuckAfter = 2 * time.Second
)

//go:embed isolate.js
var isolateScript string

//go:embed drain.js
var drainScript string

// holdSocketsScript is for a realm that has run isolateScript.
const holdSocketsScript = "globalThis[Symbol.for('gloss.sockets')].held = true"

// Options say what a copy starts from, and how it shows pages.
type Options struct {
	Player    *recording.Player
	Emulation browser.Emulation
	// PixelRatio and Mouse are those of the [browser.Persona] of the browser that the copy is opened in.
	PixelRatio float64
	Mouse      bool
}

// Copy is a tab in a browser context of its own. Its methods are not safe for concurrent use.
type Copy struct {
	*browser.Tab
	session *devtools.Session // the tab's
	owner   *Browser
	player  *recording.Player
	options Options
	ctx     context.Context // ends when it is closed
	cancel  func()
	traffic traffic

	mu          sync.Mutex
	realms      map[realm]bool
	socketsHeld bool
	problems    []problems.Problem
	recorded    bool
	unanswered  string
	challenged  proto.FetchRequestID
}

// realm is the main JavaScript world of one frame or, if id is 0, a worker.
type realm struct {
	session *devtools.Session
	id      proto.RuntimeExecutionContextID
	isTop   bool
}

// Open makes a copy that has the player's cookies and storage, and shows an empty page.
func (b *Browser) Open(ctx context.Context, project browser.Project, options Options) (*Copy, error) {
	c, err := b.openFor(ctx, project)
	if err != nil {
		return nil, err
	}
	c.player, c.options, c.traffic.isLongPoll = options.Player, options, options.Player.IsLongPoll
	c.Context().Emulate(options.Emulation)
	if err := c.player.Start().Restore(ctx, c.Tab); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// openBlank makes a copy that has no player yet, so it must not load a page. ctx should not be cancellable:
// Chromium would still create the browser context, and nothing would close it.
func (b *Browser) openBlank(ctx context.Context, project browser.Project) (*Copy, error) {
	c := &Copy{owner: b, realms: map[realm]bool{}}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	isolated, err := b.chromium.NewContext(ctx, listener{c}, project, browser.Hooks{Prepare: c.prepare})
	if err != nil {
		c.cancel()
		return nil, err
	}
	context.AfterFunc(c.ctx, func() {
		ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
		defer cancel()
		_ = isolated.Close(ctx) // If this fails, the context ends with the browser.
	})
	if c.Tab, err = isolated.OpenWindow(ctx, true); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close discards the copy and all that it has stored. It does not wait, and may be called again.
func (c *Copy) Close() { c.cancel() }

// prepare sets up each of the copy's DevTools targets. It runs on the dispatcher goroutine.
func (c *Copy) prepare(target browser.DevToolsTarget) {
	session := target.Session
	c.mu.Lock()
	defer c.mu.Unlock()
	if target.IsTab() && c.session != nil { // A popup. Its opener waits until it has been resumed.
		session.Send(proto.EmulationSetScriptExecutionDisabled{Value: true})
		go target.Tab.Close()
		return
	}
	c.owner.register(string(target.ID), c)
	session.Listen(func(event devtools.Event) { c.onEvent(target, event) })
	isolate := drainScript + isolateScript
	if c.socketsHeld {
		isolate += holdSocketsScript
	}
	if target.IsWorker() {
		c.realms[realm{session: session}] = true
		session.Send(proto.RuntimeEvaluate{Expression: isolate})
		return
	}
	session.Send(
		proto.PageAddScriptToEvaluateOnNewDocument{Source: clockScript + isolate},
		proto.PageSetInterceptFileChooserDialog{Enabled: true},
	)
	if target.IsTab() {
		c.session = session
		// Several copies are open at once, and each must behave as if it had the focus.
		session.Send(proto.EmulationSetFocusEmulationEnabled{Enabled: true}, proto.ServiceWorkerEnable{})
	}
}

func (c *Copy) onEvent(target browser.DevToolsTarget, event devtools.Event) {
	var (
		frame     proto.PageFrameAttached
		created   proto.RuntimeExecutionContextCreated
		destroyed proto.RuntimeExecutionContextDestroyed
		dialog    proto.PageJavascriptDialogOpening
	)
	c.traffic.onEvent(target.Session, event)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case event.Decode(&frame):
		c.owner.register(string(frame.FrameID), c)
	case event.Decode(&created) && created.Context.AuxData["isDefault"].Bool():
		isTop := target.IsTab() && created.Context.AuxData["frameId"].Str() == string(target.ID)
		c.realms[realm{target.Session, created.Context.ID, isTop}] = true
	case event.Decode(&destroyed):
		delete(c.realms, realm{target.Session, destroyed.ExecutionContextID, false})
	case event.Decode(&proto.RuntimeExecutionContextsCleared{}):
		maps.DeleteFunc(c.realms, func(r realm, _ bool) bool { return r.session == target.Session })
	case event.Decode(&dialog):
		accepted, text := c.player.Dialog(dialog.Message)
		target.Session.Send(proto.PageHandleJavaScriptDialog{Accept: accepted || dialog.Type == proto.PageDialogTypeBeforeunload, PromptText: text})
	case event.Decode(&proto.InspectorTargetCrashed{}) && target.IsTab():
		target.Tab.Close() // Chromium would hold all calls until the tab loads again.
	}
}

// Load loads the copy's first page, and returns once it is parsed. A failed load returns a [browser.LoadError].
func (c *Copy) Load(ctx context.Context) error {
	before := c.Documents()
	var result proto.PageNavigateResult
	err := c.session.Call(ctx, proto.PageNavigate{URL: c.player.Start().URL}, &result)
	failure := &browser.LoadError{Reason: result.ErrorText}
	if err == nil && !failure.Aborted() {
		err = c.AwaitParsed(ctx, before)
	}
	if c.Crashed() {
		failure.Reason = c.Health(ctx).LoadError
	}
	if failure.Reason != "" {
		return failure
	}
	return err
}

// HoldSockets drops the page's outgoing socket messages from now on. The gate does not
// see them, so call it before sending any input.
func (c *Copy) HoldSockets(ctx context.Context) {
	c.mu.Lock()
	wasHeld, realms := c.socketsHeld, slices.Collect(maps.Keys(c.realms))
	c.socketsHeld = true
	c.mu.Unlock()
	if wasHeld {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, stuckAfter)
	defer cancel()
	for _, r := range realms {
		if r.id != 0 {
			r.session.Send(proto.PageAddScriptToEvaluateOnNewDocument{Source: holdSocketsScript})
		}
		// Wait, so that later input cannot arrive first. A stuck realm still runs this before anything else that we send.
		_ = r.session.Call(ctx, proto.RuntimeEvaluate{Expression: holdSocketsScript, ContextID: r.id}, nil)
	}
}

// Recorded reports whether a recorded response has been used in place of the app's own server.
func (c *Copy) Recorded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.recorded
}

// TakeUnanswered describes the first request or socket message to the app's server that went unanswered since the last call. It
// returns "" if there was none.
func (c *Copy) TakeUnanswered() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	what := c.unanswered
	c.unanswered = ""
	return what
}

func (c *Copy) noteUnansweredLocked(what string) { c.unanswered = cmp.Or(c.unanswered, what) }

// Problems returns the page's problems, without duplicates.
func (c *Copy) Problems() []problems.Problem {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.problems)
}

// MaxFullHeight is how much of a page's height a picture can show, in CSS pixels.
func (c *Copy) MaxFullHeight() int { return int(maxFullPixels / c.options.PixelRatio) }

// CaptureFull takes a screenshot of an area of the page, even outside the viewport. An area with no width means
// the whole page, at the viewport's width. A very long area is cut off.
func (c *Copy) CaptureFull(ctx context.Context, area picture.Box) (picture.Shot, error) {
	var metrics proto.PageGetLayoutMetricsResult
	if err := c.session.Call(ctx, proto.PageGetLayoutMetrics{}, &metrics); err != nil {
		return picture.Shot{}, err
	}
	screen, content := c.options.Emulation.Screen, metrics.CSSContentSize
	width, density, shrink := float64(screen.Width), c.options.PixelRatio, 1.0
	// A device scales a wider page down to fit its screen. At the device's full pixel ratio, the picture would have room for only a
	// small part of the page.
	if device := c.options.Emulation.Device; device.Width > 0 {
		width, density, shrink = content.Width, device.PixelRatio, width/max(content.Width, 1)/device.PixelRatio
	}
	height := max(content.Height, float64(screen.Height))
	if area.Width > 0 {
		width, height = area.Width, area.Height
	}
	height = min(height, maxFullPixels/density/shrink)
	shrink *= picture.Shrink(width*density*shrink, height*density*shrink)
	var shot proto.PageCaptureScreenshotResult
	err := c.session.Call(ctx, proto.PageCaptureScreenshot{
		Format: "png", OptimizeForSpeed: true, CaptureBeyondViewport: true, Clip: &proto.PageViewport{X: area.X, Y: area.Y, Width: width, Height: height, Scale: shrink},
	}, &shot)
	return picture.Shot{PNG: shot.Data}, err
}

// listener collects a copy's problems, and discards its other events.
type listener struct{ copy *Copy }

func (listener) TabOpened(*browser.Tab)            {}
func (listener) TabClosed(*browser.Tab)            {}
func (listener) Navigated(*browser.Tab)            {}
func (listener) Message(*browser.Document, []byte) {}

func (l listener) Problem(_ *browser.Tab, problem problems.Problem) {
	c := l.copy
	c.mu.Lock()
	defer c.mu.Unlock()
	if (len(c.problems) < maxProblems || problem.CutOff) && !slices.Contains(c.problems, problem) {
		c.problems = append(c.problems, problem)
	}
}
