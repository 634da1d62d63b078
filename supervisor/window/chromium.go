package window

import (
	"context"

	"gloss/browser"
	"gloss/browser/pagecopy"
	"gloss/browser/problems"
	"gloss/sessions/home"
	"gloss/supervisor/pool"
	"gloss/supervisor/revisit"
)

// Chromium creates contexts from a pool of real browsers. If interrupted returns true when a tab closes, the system
// closed the tab, not the reviewer.
func Chromium(browsers *pool.Pool, interrupted func() bool) Browsers {
	return chromium{browsers, interrupted}
}

type chromium struct {
	pool        *pool.Pool
	interrupted func() bool
}

func (c chromium) NewContext(ctx context.Context, launch home.Launch, project browser.Project, listener Listener, hooks browser.Hooks) (Context, error) {
	lease, err := c.pool.Acquire(ctx, launch)
	if err != nil {
		return nil, err
	}
	created, err := lease.NewContext(ctx, chromiumListener{listener, lease, c.interrupted}, project, hooks)
	if err != nil {
		lease.Release()
		return nil, openError(err)
	}
	return chromiumContext{created, lease, c.pool, launch, project}, nil
}

// chromiumContext keeps its browser running until it is closed.
type chromiumContext struct {
	*browser.Context
	lease   *pool.Lease
	pool    *pool.Pool
	launch  home.Launch
	project browser.Project
}

func (c chromiumContext) OpenWindow(ctx context.Context, focus bool) (Page, error) {
	return c.Context.OpenWindow(ctx, focus)
}

func (c chromiumContext) OpenCopy(ctx context.Context, options pagecopy.Options) (revisit.Copy, error) {
	persona := browser.Persona{UserAgent: c.lease.UserAgent(), PixelRatio: options.PixelRatio, Mouse: options.Mouse}
	copies, release, err := c.pool.AcquireForCopies(ctx, c.launch, persona)
	if err != nil {
		return nil, err
	}
	opened, err := copies.Open(ctx, c.project, options)
	if err != nil {
		release()
		return nil, err
	}
	return chromiumCopy{opened, release}, nil
}

// chromiumCopy keeps the windowless browser running until it is closed.
type chromiumCopy struct {
	*pagecopy.Copy
	release func()
}

func (c chromiumCopy) Close() {
	c.Copy.Close()
	c.release()
}

func (c chromiumContext) Disconnected() <-chan struct{} { return c.lease.Disconnected() }

func (c chromiumContext) Close(ctx context.Context) error {
	defer c.lease.Release()
	return c.Context.Close(ctx)
}

type chromiumListener struct {
	to          Listener
	lease       *pool.Lease
	interrupted func() bool
}

func (l chromiumListener) TabOpened(tab *browser.Tab) { l.to.TabOpened(tab) }

func (l chromiumListener) TabClosed(tab *browser.Tab) {
	// A browser that gets a signal closes its tabs as it exits. That is an interruption, and not the reviewer closing the tabs.
	if !l.lease.Signalled() && !l.interrupted() {
		l.to.TabClosed(tab)
	}
}

func (l chromiumListener) Navigated(tab *browser.Tab) { l.to.Navigated(tab) }

func (l chromiumListener) Message(from *browser.Document, body []byte) {
	l.to.Message(from.Tab(), from, body)
}

func (l chromiumListener) Problem(tab *browser.Tab, problem problems.Problem) {
	l.to.Problem(tab, problem)
}
