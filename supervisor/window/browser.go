package window

// The browser interfaces that a window needs. chromium.go implements them with the real browser, and windowtest with a
// fake.

import (
	"context"
	"time"

	"gloss/browser"
	"gloss/browser/pagecopy"
	"gloss/browser/problems"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
	"gloss/supervisor/logins"
	"gloss/supervisor/revisit"
)

// Browsers gives sessions their browser contexts.
type Browsers interface {
	// NewContext creates a browser context. It starts a browser if no running browser matches launch.
	NewContext(ctx context.Context, launch home.Launch, project browser.Project, listener Listener, hooks browser.Hooks) (Context, error)
}

// Context is one session's browser context, which lasts as long as the browser process.
type Context interface {
	logins.Jar
	OpenWindow(ctx context.Context, focus bool) (Page, error)
	// OpenCopy opens a copy of a page. The copy shares only the browser executable and the project's network with this
	// context.
	OpenCopy(ctx context.Context, options pagecopy.Options) (revisit.Copy, error)
	// Emulate does not wait for the browser.
	Emulate(emulation browser.Emulation)
	ClearCache(ctx context.Context) error
	Close(ctx context.Context) error
	// Disconnected is closed when the browser has gone.
	Disconnected() <-chan struct{}
}

// Page is a tab as the browser knows it. See [browser.Tab].
type Page interface {
	capture.Page
	logins.Page
	ID() string
	LoadedURL() string
	Navigate(ctx context.Context, url string) error
	Reload(ctx context.Context) error
	Raise(ctx context.Context) error
	HasFocus(ctx context.Context) bool
	Health(ctx context.Context) browser.Health
	AwaitQuiet(ctx context.Context)
	LastInput() time.Time
	AnswersForm() bool
	// Documents counts the documents that the tab has loaded.
	Documents() int
}

// Document is the bar in one of a tab's documents. See [browser.Document].
type Document interface {
	Send(body any)
	SendReady(ctx context.Context, body any) error
}

// Listener is [browser.Listener] in terms of these interfaces. Its calls come from the dispatcher that all sessions share.
type Listener interface {
	TabOpened(page Page)
	// TabClosed is not called for a browser that crashed or was signalled.
	TabClosed(page Page)
	Navigated(page Page)
	Message(page Page, from Document, body []byte)
	Problem(page Page, problem problems.Problem)
}
