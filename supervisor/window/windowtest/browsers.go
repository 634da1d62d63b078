// Package windowtest is a fake browser for testing a session's logic. It has no pages, sockets or processes, and
// takes only the time that a test gives it, so it runs under testing/synctest.
package windowtest

import (
	"cmp"
	"context"
	"sync"

	"gloss/browser"
	"gloss/browser/pagecopy"
	"gloss/browser/problems"
	"gloss/sessions/home"
	"gloss/supervisor/revisit"
	"gloss/supervisor/window"
)

// Browsers is a [window.Browsers]. Set its fields, and those of its tabs, only while the session is idle.
type Browsers struct {
	// Site is the initial behaviour of each new tab.
	Site Site
	// Log is what copies have done.
	Log Log

	mu     sync.Mutex
	latest *Context
	err    error
	app    App
}

// SetApp sets the app that each new copy shows. It is safe to call while baselines and Afters are being taken.
func (b *Browsers) SetApp(app App) { b.EditApp(func(old *App) { *old = app }) }

// EditApp is like SetApp, but changes only a part of the app.
func (b *Browsers) EditApp(edit func(app *App)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.app)
}

// FailWith makes every new context fail with err, or work again if err is nil. A session may be retrying meanwhile.
func (b *Browsers) FailWith(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.err = err
}

// NewContext implements [window.Browsers].
func (b *Browsers) NewContext(_ context.Context, _ home.Launch, _ browser.Project, listener window.Listener, _ browser.Hooks) (window.Context, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err != nil {
		return nil, b.err
	}
	b.latest = &Context{browsers: b, listener: listener, gone: make(chan struct{})}
	return b.latest, nil
}

// Latest is the context that was made last.
func (b *Browsers) Latest() *Context {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.latest
}

// Context is a [window.Context] with no logins.
type Context struct {
	// First is the tab that the window opened with.
	First *Tab

	browsers *Browsers
	listener window.Listener
	gone     chan struct{}
}

// Crash simulates a crash of the browser.
func (c *Context) Crash() { close(c.gone) }

// Report reports a problem in the first tab.
func (c *Context) Report(problem problems.Problem) { c.listener.Problem(c.First, problem) }

// NewTab opens an empty tab, as the reviewer would.
func (c *Context) NewTab() *Tab {
	tab := &Tab{Site: c.browsers.Site, listener: c.listener}
	c.listener.TabOpened(tab)
	return tab
}

// OpenWindow implements [window.Context].
func (c *Context) OpenWindow(context.Context, bool) (window.Page, error) {
	c.First = c.NewTab()
	return c.First, nil
}

// OpenCopy implements [window.Context].
func (c *Context) OpenCopy(ctx context.Context, options pagecopy.Options) (revisit.Copy, error) {
	c.browsers.mu.Lock()
	defer c.browsers.mu.Unlock()
	opened := &pageCopy{app: c.browsers.app, site: c.browsers.Site, log: &c.browsers.Log, url: options.Player.Start().URL}
	return opened, cmp.Or(opened.app.OpenErr, ctx.Err())
}

// Disconnected implements [window.Context].
func (c *Context) Disconnected() <-chan struct{} { return c.gone }

// Emulate does nothing.
func (*Context) Emulate(browser.Emulation) {}

// ClearCache does nothing.
func (*Context) ClearCache(context.Context) error { return nil }

// Close does nothing.
func (*Context) Close(context.Context) error { return nil }

// Cookies returns no cookies.
func (*Context) Cookies(context.Context) ([]browser.Cookie, error) { return nil, nil }

// WatchStorage does nothing.
func (*Context) WatchStorage(context.Context) {}

// Databases is empty.
func (*Context) Databases(context.Context) browser.Databases { return nil }

// LocalStorage is empty.
func (*Context) LocalStorage() browser.LocalStorage { return nil }

// CertStatus always returns [browser.CertUnknown].
func (*Context) CertStatus(string) browser.CertStatus { return browser.CertUnknown }
