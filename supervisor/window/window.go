// Package window owns a session's browser window: its tabs, their drafts, the page's problems, and what each bar has been sent. That
// state has no lock. Only the window's goroutine accesses it, and other goroutines queue jobs for that goroutine.
package window

import (
	"errors"
	"sync"

	"github.com/rs/zerolog"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/queue"
	"gloss/sessions"
	"gloss/sessions/home"
)

// ErrClosed says that the window is closed for good, by the reviewer or because its session is stopping.
var ErrClosed = errors.New("the window is closed")

// Config connects a window to its session. Its functions run on the window's goroutine, so they must not block.
type Config struct {
	Browsers Browsers
	Project  browser.Project
	Hooks    browser.Hooks
	Log      zerolog.Logger
	// Review is the latest saved review.
	Review func() *sessions.Review
	// NewHandler creates the handler for a tab's bar.
	NewHandler func(*Tab) Handler
	// Changed is called when there is something new to save or to push.
	Changed func()
}

// Window lasts as long as its session. After a browser exits, it is reopened in a new browser context.
type Window struct {
	config Config

	events     queue.Queue   // the window's goroutine; its jobs never wait for the browser or the disk
	navigation chan struct{} // held while the window is being opened, navigated or reloaded
	closed     chan struct{} // closed when the reviewer closes the last tab
	lost       chan struct{} // gets a value when the browser goes away
	watchers   sync.WaitGroup

	// Only the window's goroutine touches these.
	current         *instance // nil while there is no window
	ended           bool      // it is not to be opened again
	page            string
	loadedPage      string // the last page that loaded successfully
	launch          home.Launch
	windowlessSince int64
	settings        bar.Settings
	problems        problemLog
	orphans         []*home.TabDraft // drafts whose tabs have gone
	readyElsewhere  []bar.OtherSession
	draftError      string
	aftersPaused    int
	snapshots       int
}

// New creates a window from a session's record and saved drafts. Nothing is shown until [Window.Open].
func New(config Config, record home.SessionRecord, drafts []home.TabDraft) *Window {
	w := &Window{
		config: config, navigation: make(chan struct{}, 1), closed: make(chan struct{}), lost: make(chan struct{}, 1),
		page: record.Page, launch: record.Launch, windowlessSince: record.WindowlessSince,
		settings: bar.Settings{
			Agent: record.Agent, Viewport: bar.ViewportPreset(record.Viewport), Width: record.Width, ColorScheme: sessions.ColorScheme(record.ColorScheme),
		},
	}
	for _, draft := range drafts {
		w.orphans = append(w.orphans, &draft)
	}
	return w
}

// Snapshot is a copy of the state that outlives the browser.
type Snapshot struct {
	// Number is higher for a later snapshot.
	Number   int
	Page     string
	Launch   home.Launch
	Settings bar.Settings
	// WindowlessSince is when the browser exited, or 0.
	WindowlessSince int64
	// Drafts are the tabs' drafts, most recently used first.
	Drafts []home.TabDraft
}

// Snapshot is the window as it is now.
func (w *Window) Snapshot() Snapshot {
	return ask(w, func() Snapshot {
		w.snapshots++
		return Snapshot{
			Number: w.snapshots, Page: w.page, Launch: w.launch, Settings: w.settings,
			WindowlessSince: w.windowlessSince, Drafts: w.drafts(),
		}
	})
}

// Page returns the window's current address, or its last one if it is closed.
func (w *Window) Page() string { return ask(w, func() string { return w.page }) }

// LastOrigin returns the origin of the last page that loaded, if [Window.Page] has a different origin and has not
// loaded. Otherwise it returns "".
func (w *Window) LastOrigin() string {
	return ask(w, func() string {
		if origin := browser.OriginOf(w.loadedPage); origin != browser.OriginOf(w.page) {
			return origin
		}
		return ""
	})
}

// do runs job on the window's goroutine, and waits for it. Never call do from the window's goroutine.
func (w *Window) do(job func()) {
	done := make(chan struct{})
	w.events.Add(func() {
		defer close(done)
		job()
	})
	<-done
}

// ask is [Window.do] for a job that returns a value.
func ask[T any](w *Window, question func() T) (answer T) {
	w.do(func() { answer = question() })
	return answer
}
