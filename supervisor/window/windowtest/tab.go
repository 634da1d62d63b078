package windowtest

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"sync"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/inspect"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/supervisor/window"
)

// How every tab shows its page, and where the element to pin is.
var (
	Viewport = sessions.Size{Width: 80, Height: 60}
	View     = sessions.View{Width: Viewport.Width, Height: Viewport.Height, ColorScheme: sessions.Light}
	Element  = sessions.Box{Width: 10, Height: 10}
)

// Source is the source file that is reported for every element.
const Source = "src/App.jsx"

// Site is how a tab's pages behave.
type Site struct {
	LoadTime, InspectTime time.Duration
	// ReloadErr and CaptureErr, if set, are the errors that Reload and Capture return.
	ReloadErr, CaptureErr error
	// OnCapture and OnInspect, if set, run at the start of Capture and Inspect.
	OnCapture, OnInspect func()
}

// Tab is a [window.Page]. Each page that it loads has a new [Bar].
type Tab struct {
	Site
	listener window.Listener

	mu     sync.Mutex
	url    string
	bar    *Bar
	loads  int
	health browser.Health
}

// Bar returns the bar of the tab's current page.
func (t *Tab) Bar() *Bar {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bar
}

// Documents counts the pages that the tab has loaded.
func (t *Tab) Documents() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.loads
}

// Close closes the tab, as the reviewer would.
func (t *Tab) Close() { t.listener.TabClosed(t) }

// URL implements [window.Page].
func (t *Tab) URL() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.url
}

// LoadedURL implements [window.Page].
func (t *Tab) LoadedURL() string { return t.URL() }

// Navigate implements [window.Page].
func (t *Tab) Navigate(ctx context.Context, url string) error {
	if err := take(ctx, t.LoadTime); err != nil {
		return err
	}
	loaded := &Bar{tab: t}
	t.mu.Lock()
	t.url, t.bar = url, loaded
	t.loads++
	t.mu.Unlock()
	t.listener.Navigated(t)
	loaded.hello(ctx)
	return nil
}

// Reload implements [window.Page].
func (t *Tab) Reload(ctx context.Context) error {
	if t.ReloadErr != nil {
		return t.ReloadErr
	}
	return t.Navigate(ctx, t.URL())
}

// HasFocus is always true, so that no test shows a notification.
func (*Tab) HasFocus(context.Context) bool { return true }

// Capture gives a blank picture of the [Viewport].
func (t *Tab) Capture(context.Context) (picture.Shot, error) {
	if t.OnCapture != nil {
		t.OnCapture()
	}
	if t.CaptureErr != nil {
		return picture.Shot{}, t.CaptureErr
	}
	return blankShot()
}

func blankShot() (picture.Shot, error) {
	var blank bytes.Buffer
	err := png.Encode(&blank, image.NewRGBA(image.Rect(0, 0, Viewport.Width, Viewport.Height)))
	return picture.Shot{PNG: blank.Bytes()}, err
}

// Inspect finds [Source].
func (t *Tab) Inspect(ctx context.Context, _, _ string, progress func(inspect.Details)) (inspect.Details, error) {
	if t.OnInspect != nil {
		t.OnInspect()
	}
	if err := take(ctx, t.InspectTime); err != nil {
		return inspect.Details{}, err
	}
	found := inspect.Details{Source: &inspect.Source{File: Source}}
	progress(found)
	return found, nil
}

// ID is the same for every tab, since fake tabs have no recordings.
func (*Tab) ID() string { return "tab" }

// AwaitQuiet does nothing.
func (*Tab) AwaitQuiet(context.Context) {}

// LastInput always returns the zero time.
func (*Tab) LastInput() time.Time { return time.Time{} }

// SetHealth sets what [Tab.Health] gives.
func (t *Tab) SetHealth(health browser.Health) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.health = health
}

// Health implements [window.Page].
func (t *Tab) Health(context.Context) browser.Health {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.health
}

// Replay describes a place in the [View].
func (*Tab) Replay(_ context.Context, _ string, _, result any) error {
	return answer(bar.Place{View: View}, result)
}

// AnswersForm is never true.
func (*Tab) AnswersForm() bool { return false }

// Raise does nothing.
func (*Tab) Raise(context.Context) error { return nil }

// RestoreLogin does nothing.
func (*Tab) RestoreLogin(context.Context, []browser.Cookie, browser.LocalStorage, browser.Databases) error {
	return nil
}

func take(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
