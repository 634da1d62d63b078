package browser

// Fits real windows to an emulated screen. Chromium draws the emulated screen at the window's left edge, and no DevTools command
// moves it: positionX changes only the value that scripts read. So the window is narrowed around its centre, and a screen that is
// wider than the window is scaled down.

import (
	"cmp"
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/panics"
)

const (
	// frameAllowance is the most that a window's frame and shadow add to its width.
	frameAllowance = 32
	// fitInterval is how often windows are measured, because no event reports a resize that does not change the emulated size.
	fitInterval = 500 * time.Millisecond
	fitTimeout  = 5 * time.Second
)

// windowFit tracks how a context has resized its windows.
type windowFit struct {
	running bool          // guarded by the context's mutex
	wake    chan struct{} // set before running becomes true

	windows map[proto.BrowserWindowID]*fittedWindow // guarded by Chromium.resizing
}

type fittedWindow struct {
	own    proto.BrowserBounds // the bounds that the reviewer had set
	screen int                 // the width that it has been fitted to
}

// fitWindowsLocked starts or wakes the goroutine that fits the windows to the emulated screen.
func (c *Context) fitWindowsLocked() {
	fit := &c.fit
	switch {
	case fit.running:
		select {
		case fit.wake <- struct{}{}:
		default:
		}
	case c.emulation.width() > 0 && !c.chromium.options.Headless:
		fit.running, fit.wake = true, make(chan struct{}, 1)
		go panics.Logged(c.keepWindowsFitted)() // The goroutine ends no later than the browser.
	}
}

// keepWindowsFitted runs until no tab is left, or the emulation has ended and the windows have their original sizes again.
func (c *Context) keepWindowsFitted() {
	for {
		c.mu.Lock()
		screen := c.emulation.width()
		c.mu.Unlock()
		c.fitWindows(screen)

		c.mu.Lock()
		isDone := len(c.tabs) == 0 || screen == 0 && c.emulation.width() == 0
		c.fit.running = !isDone
		wake := c.fit.wake
		c.mu.Unlock()
		if isDone {
			return
		}
		select {
		case <-wake:
		case <-time.After(fitInterval):
		case <-c.chromium.Disconnected():
			return
		}
	}
}

// fitWindows fits each window to an emulated screen of the given width, where 0 means no emulation. It resizes a window only when
// that width changes, so that the reviewer can still resize the window.
func (c *Context) fitWindows(screen int) {
	c.chromium.resizing.Lock()
	defer c.chromium.resizing.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), fitTimeout)
	defer cancel()
	for _, tab := range c.Tabs() {
		window, err := tab.window(ctx)
		if err != nil || window.Bounds.WindowState == proto.BrowserWindowStateMinimized {
			continue
		}
		fitted := cmp.Or(c.fit.windows[window.WindowID], &fittedWindow{own: *window.Bounds})
		if fitted.screen != screen && window.Bounds.WindowState != proto.BrowserWindowStateFullscreen {
			if fitted.screen == 0 || fitted.screen > *fitted.own.Width { // We have not narrowed it, and the reviewer may have resized it.
				fitted.own = *window.Bounds
			}
			c.chromium.resizeWindow(ctx, window, fitted.own, screen)
			fitted.screen, c.fit.windows = screen, setKey(c.fit.windows, window.WindowID, fitted)
			if window, err = tab.window(ctx); err != nil {
				continue
			}
		}
		tab.setScale(scaleToFit(screen, *window.Bounds.Width))
	}
}

func scaleToFit(screen, windowWidth int) float64 {
	if screen <= windowWidth {
		return 1
	}
	return float64(max(windowWidth-frameAllowance, 1)) / float64(screen)
}

// resizeWindow narrows a window to a screen's width. If that width is 0 or more than the window's own, it restores the window's own
// bounds. A window manager may refuse these changes, and the screen then stays at the window's left edge.
func (c *Chromium) resizeWindow(ctx context.Context, window proto.BrowserGetWindowForTargetResult, own proto.BrowserBounds, screen int) {
	set := func(bounds proto.BrowserBounds) {
		_ = c.root.Call(ctx, proto.BrowserSetWindowBounds{WindowID: window.WindowID, Bounds: &bounds}, nil)
	}
	wasMaximised, isMaximised := own.WindowState == proto.BrowserWindowStateMaximized, window.Bounds.WindowState == proto.BrowserWindowStateMaximized
	own.WindowState = ""
	if screen == 0 || screen > *own.Width {
		if !isMaximised {
			set(own)
		}
		if wasMaximised {
			set(proto.BrowserBounds{WindowState: proto.BrowserWindowStateMaximized})
		}
		return
	}
	if isMaximised {
		set(proto.BrowserBounds{WindowState: proto.BrowserWindowStateNormal})
	}
	centred := func(width int) proto.BrowserBounds {
		return proto.BrowserBounds{Left: new(*own.Left + (*own.Width-width)/2), Top: own.Top, Width: &width, Height: own.Height}
	}
	set(centred(screen + frameAllowance))
	// Only newer browsers have this command, which sets the content's width exactly, whatever the size of the window's frame.
	exact := devtools.Raw{Method: "Browser.setContentsSize", Params: map[string]any{"windowId": window.WindowID, "width": screen}}
	_ = c.root.Call(ctx, exact, nil)
	// No window is narrower than about 500 px, so the width may not be the one asked for.
	var now proto.BrowserGetWindowBoundsResult
	if c.root.Call(ctx, proto.BrowserGetWindowBounds{WindowID: window.WindowID}, &now) == nil {
		// A window that the reviewer opened from a narrowed one has copied its width.
		original := cmp.Or(c.narrowed[*own.Width], *own.Width)
		c.narrowed = setKey(c.narrowed, *now.Bounds.Width, original)
		set(centred(*now.Bounds.Width))
	}
}

// widenNewWindow gives a new window the reviewer's own width. Chromium copies the size of the latest window, which we may have
// narrowed.
func (t *Tab) widenNewWindow(ctx context.Context) {
	chromium := t.context.chromium
	if len(chromium.narrowed) == 0 {
		return
	}
	window, err := t.window(ctx)
	if err != nil {
		return
	}
	if width, ok := chromium.narrowed[*window.Bounds.Width]; ok {
		left := max(*window.Bounds.Left-(width-*window.Bounds.Width)/2, min(*window.Bounds.Left, 0))
		widen := proto.BrowserSetWindowBounds{WindowID: window.WindowID, Bounds: &proto.BrowserBounds{Left: &left, Width: &width}}
		_ = chromium.root.Call(ctx, widen, nil) // A narrow window still works.
	}
}

func (t *Tab) window(ctx context.Context) (window proto.BrowserGetWindowForTargetResult, err error) {
	err = t.context.chromium.root.Call(ctx, proto.BrowserGetWindowForTarget{TargetID: t.targetID}, &window)
	return window, err
}

func (t *Tab) setScale(scale float64) {
	c := t.context
	c.mu.Lock()
	defer c.mu.Unlock()
	if cmp.Or(t.scale, 1) != scale {
		t.scale = scale
		t.session.Send(t.viewportLocked())
	}
}

// windowScale returns the factor by which the tab's page is scaled down to fit its window. No web API reports it.
func windowScale(_ context.Context, call serviceCall) (any, []proto.RuntimeRemoteObjectID, error) {
	tab := call.document.tab
	tab.context.mu.Lock()
	defer tab.context.mu.Unlock()
	return cmp.Or(tab.scale, 1), nil, nil
}
