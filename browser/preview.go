package browser

// A preview is a background tab in which Gloss looks at a page by itself.

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/browser/problems"
)

const (
	// previewURL starts the address of the empty page that a preview opens with, by which it is told from the reviewer's tabs.
	previewURL         = "about:blank#gloss-preview-"
	maxPreviewProblems = 100
	// maxFullPixels bounds the height of a picture of a whole page, in the picture's pixels.
	maxFullPixels = 8000
)

// ErrNoWindow says that the context has no tab beside which a preview could open.
var ErrNoWindow = errors.New("the review's window is closed")

// PreviewOptions say how a preview shows pages.
type PreviewOptions struct {
	Width, Height int
	Dark          bool
	Scale         float64 // the device pixel ratio; 0 is the display's
	Touch         bool    // it is a [Device]
	From          *Tab    // its sessionStorage is copied; may be nil
	// CodeIsUnchanged says that nothing has been edited since [Context.ClearCache], so a service worker may keep what it has cached since.
	CodeIsUnchanged bool
}

// Preview shares its context's cookies and storage, but is none of its [Context.Tabs], and its [Listener] never hears of it.
type Preview struct {
	options PreviewOptions
	tab     *Tab // set when it attaches, before OpenPreview returns
	realms  realms
	zoom    float64 // the browser zoom that the viewport makes up for

	mu       sync.Mutex
	problems []problems.Problem
}

// OpenPreview opens an empty preview behind the reviewer's tabs. It closes with the last of those.
func (c *Context) OpenPreview(ctx context.Context, options PreviewOptions) (*Preview, error) {
	p, address := &Preview{options: options, zoom: 1}, previewURL+rand.Text()
	c.mu.Lock()
	if len(c.tabs) == 0 {
		c.mu.Unlock()
		return nil, ErrNoWindow
	}
	c.expected = setKey(c.expected, address, p)
	c.mu.Unlock()

	create := devtools.Raw{Method: "Target.createTarget", Params: map[string]any{"url": address, "browserContextId": c.id, "background": true}}
	if c.hasMinimisedWindow(ctx) { // A new tab would bring that back.
		create.Params["newWindow"], create.Params["windowState"] = true, proto.BrowserWindowStateMinimized
	}
	// The call is seen through even if ctx ends: a tab that came later would stay for good.
	err := c.chromium.call(context.WithoutCancel(ctx), create, nil)
	c.mu.Lock()
	delete(c.expected, address)
	attached, abandoned := p.tab != nil, len(c.tabs) == 0
	c.mu.Unlock()
	switch {
	case !attached:
		return nil, errors.Join(err, devtools.ErrGone)
	case abandoned:
		err = ErrNoWindow
	case err == nil:
		err = p.tab.session.Call(ctx, proto.PageGetFrameTree{}, nil) // As in OpenWindow.
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (c *Context) hasMinimisedWindow(ctx context.Context) bool {
	return slices.ContainsFunc(c.Tabs(), func(tab *Tab) bool {
		var window proto.BrowserGetWindowForTargetResult
		err := c.chromium.call(ctx, proto.BrowserGetWindowForTarget{TargetID: tab.target}, &window)
		return err == nil && window.Bounds.WindowState == proto.BrowserWindowStateMinimized
	})
}

// addPreview sets up a paused tab if it is a preview's, and closes it if a preview opened it.
func (c *Context) addPreview(session *devtools.Session, target *proto.TargetTargetInfo) (tab *Tab, ours bool) {
	c.mu.Lock()
	p := c.expected[target.URL]
	stray := strings.HasPrefix(target.URL, previewURL) || slices.ContainsFunc(c.previews, func(t *Tab) bool { return t.target == target.OpenerID })
	if p != nil {
		p.tab = newTab(c, session, target.TargetID)
		p.tab.preview, p.tab.listener = p, previewListener{p}
		c.previews = append(c.previews, p.tab)
	}
	c.mu.Unlock()
	if p == nil {
		if stray { // Its opener waits until it is resumed.
			session.Send(proto.EmulationSetScriptExecutionDisabled{Value: true}, proto.RuntimeRunIfWaitingForDebugger{})
			c.chromium.root.Send(proto.TargetCloseTarget{TargetID: target.TargetID})
			session.Close()
		}
		return nil, stray
	}
	session.Send(
		p.viewport(),
		proto.EmulationSetFocusEmulationEnabled{Enabled: true}, // A background tab then draws, and takes input.
	)
	p.tab.flood.Store(p.tab.inject(session, p.tab.mainScript()).flood)
	// A tab whose frames nobody draws gets one a second. Nobody reads these pictures, so the browser stops sending them at once.
	session.Send(proto.PageStartScreencast{Format: "jpeg", MaxWidth: new(16), MaxHeight: new(16)}, proto.RuntimeRunIfWaitingForDebugger{})
	return p.tab, true
}

// isLoadingPreview reports whether a preview is free to write.
func (c *Context) isLoadingPreview() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.previews, func(t *Tab) bool { return !t.isGuarded() })
}

// Close closes the tab, without letting its page object. It may be called again.
func (p *Preview) Close() {
	p.tab.context.chromium.root.Send(proto.TargetCloseTarget{TargetID: p.tab.target})
}

// Load shows the newest code at a URL, and returns once that is parsed. One that fails is a [LoadError].
// It releases the preview's guards, and forgets its problems.
func (p *Preview) Load(ctx context.Context, url string) error {
	err := p.load(ctx, url)
	if err == nil && p.followZoom(ctx) {
		err = p.load(ctx, url) // Its scripts have seen the wrong size.
	}
	if p.tab.state().crashed {
		return &LoadError{pageCrashed}
	}
	return err
}

func (p *Preview) load(ctx context.Context, url string) error {
	t := p.tab
	if t.URL() != "" {
		if err := p.leave(ctx); err != nil {
			return err
		}
	}
	t.releaseGuards()
	if err := t.context.workers.emptyCaches(ctx, t, url, p.options.CodeIsUnchanged); err != nil {
		return err
	}
	defer p.seedSessionStorage(ctx)()
	p.mu.Lock()
	p.problems = nil
	p.mu.Unlock()
	before := t.state()
	var result proto.PageNavigateResult
	if err := t.session.Call(ctx, proto.PageNavigate{URL: url}, &result); err != nil {
		return err
	}
	failure := &LoadError{result.ErrorText}
	if failure.Aborted() {
		return failure
	}
	err := t.await(ctx, func(s loadState) bool { return s.commits > before.commits && (s.parsed || s.failed) || s.crashed })
	if failure.Reason != "" {
		return failure
	}
	return err
}

// leave goes to an empty page, so that the next load is a whole one even if only its fragment differs.
func (p *Preview) leave(ctx context.Context) error {
	before, done := p.tab.beginNavigation(ctx)
	defer done()
	if err := p.tab.session.Call(ctx, proto.PageNavigate{URL: "about:blank"}, nil); err != nil {
		return err
	}
	return p.tab.await(ctx, func(s loadState) bool { return s.commits > before.commits })
}

// URL is as [Tab.URL].
func (p *Preview) URL() string { return p.tab.URL() }

// Replay is as [Tab.Replay].
func (p *Preview) Replay(ctx context.Context, name string, params, result any) error {
	return p.tab.Replay(ctx, name, params, result)
}

// Health is as [Tab.Health].
func (p *Preview) Health(ctx context.Context) Health { return p.tab.Health(ctx) }

// Problems are those since the last Load, each once.
func (p *Preview) Problems() []problems.Problem {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.problems)
}

// Capture photographs the viewport.
func (p *Preview) Capture(ctx context.Context) (picture.Shot, error) { return p.tab.Capture(ctx) }

// CaptureFull photographs the page from its top, at the viewport's width. A very long one is cut off.
func (p *Preview) CaptureFull(ctx context.Context) (picture.Shot, error) {
	session := p.tab.session
	var metrics proto.PageGetLayoutMetricsResult
	if err := session.Call(ctx, proto.PageGetLayoutMetrics{}, &metrics); err != nil {
		return picture.Shot{}, err
	}
	var density proto.RuntimeEvaluateResult
	if err := session.Call(ctx, proto.RuntimeEvaluate{Expression: "devicePixelRatio"}, &density); err != nil {
		return picture.Shot{}, err
	}
	width, shrink := float64(p.zoomed(p.options.Width)), 1.0
	if p.options.Touch { // A device shrinks a wider page to fit, and its density would leave room for little of the page.
		width, shrink = metrics.CSSContentSize.Width, width/max(metrics.CSSContentSize.Width, 1)/p.options.Scale
	}
	height := min(max(metrics.CSSContentSize.Height, float64(p.options.Height)), maxFullPixels/min(max(density.Result.Value.Num(), 1), 4)/shrink)
	var shot proto.PageCaptureScreenshotResult
	err := session.Call(ctx, proto.PageCaptureScreenshot{
		Format: "png", OptimizeForSpeed: true, CaptureBeyondViewport: true,
		Clip: &proto.PageViewport{Width: width, Height: height * p.zoom, Scale: shrink},
	}, &shot)
	return picture.Shot{PNG: shot.Data}, err
}

// previewListener stands between a preview's tab and nobody.
type previewListener struct{ preview *Preview }

func (previewListener) TabOpened(*Tab)            {}
func (previewListener) TabClosed(*Tab)            {}
func (previewListener) Navigated(*Tab)            {}
func (previewListener) Message(*Document, []byte) {}
func (previewListener) Wrote(*Tab, string)        {}

func (l previewListener) Problem(_ *Tab, problem problems.Problem) {
	p := l.preview
	p.mu.Lock()
	defer p.mu.Unlock()
	if (len(p.problems) < maxPreviewProblems || problem.CutOff) && !slices.Contains(p.problems, problem) {
		p.problems = append(p.problems, problem)
	}
}
