package window

import (
	"context"
	"slices"
	"time"

	"gloss/bar"
	"gloss/browser/pagecopy"
	"gloss/browser/queue"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/revisit"
)

// Handler answers one tab's bar. Its methods run one at a time on the tab's own queue, and may block.
type Handler interface {
	Handle(message Message)
	// Navigated says that the tab's address or its document has changed. byReviewer is false during a [Tab.Visit].
	Navigated(address string, newDocument, byReviewer bool, at time.Time)
	// TabClosed is the last call, and is made only if other tabs stay open. The tab's draft is an orphan by then.
	TabClosed()
}

// Message is from a tab's bar.
type Message struct {
	From Document
	Page string // the tab's address when the message arrived
	Body []byte
}

// Tab is one of the window's tabs.
type Tab struct {
	Page
	window   *Window
	instance *instance
	handler  Handler
	jobs     queue.Queue

	// Only the window's goroutine touches these.
	bar         Document // the last document that sent hello
	feed        bar.Feed // what that bar has been told
	draft       home.TabDraft
	typedAt     time.Time // when the text in its boxes last changed
	composing   bool
	outdated    bool           // the agent has changed the code since this page loaded
	skipped     bar.SkipReason // why it is still outdated
	documents   int            // the count of documents at its last navigation
	visiting    bool
	steps       []sessions.Step
	problems    []sessions.Problem // of its document, since the last ready
	broken      string
	ownBroken   bool      // broken describes this tab's own page
	unusedSince time.Time // see [Tab.WasUsed]
	leftAt      time.Time // when the reviewer last went to another document
	address     string    // as of its last navigation
	guide       *bar.Guide
	closed      bool
}

// Context is the browser context that the tab is in.
func (t *Tab) Context() Context { return t.instance.context }

// OpenCopy implements [revisit.Tab].
func (t *Tab) OpenCopy(ctx context.Context, options pagecopy.Options) (revisit.Copy, error) {
	return t.instance.context.OpenCopy(ctx, options)
}

// ShowSteps tells the bar which steps its next comment will carry.
func (t *Tab) ShowSteps(steps []sessions.Step) {
	t.window.do(func() {
		t.steps = steps
		t.window.config.Changed()
	})
}

// ShowGuide tells the bar how far the reviewer has come on the way to a comment. Nil hides the guide.
func (t *Tab) ShowGuide(guide *bar.Guide) {
	t.window.do(func() {
		t.guide = guide
		t.instance.push()
	})
}

// Connect pushes the state to a new document's bar, and returns the tab's draft.
func (t *Tab) Connect(document Document) home.TabDraft {
	return ask(t.window, func() home.TabDraft {
		t.bar, t.feed = document, bar.Feed{}
		t.outdated, t.skipped, t.composing = false, "", false
		t.instance.push()
		return t.draft
	})
}

// Later runs job on the tab's queue, unless the window has gone.
func (t *Tab) Later(job func()) { t.jobs.Add(job) }

// MarkUsed makes this the current tab, whose address is the window's page.
func (t *Tab) MarkUsed() {
	t.window.do(func() {
		in := t.instance
		if i := slices.Index(in.tabs, t); i >= 0 && i < len(in.tabs)-1 {
			in.tabs = append(slices.Delete(in.tabs, i, i+1), t)
			in.trackPage()
		}
	})
}

// ShowsLatestCode is false from a `ready` until the tab has reloaded.
func (t *Tab) ShowsLatestCode() bool {
	return ask(t.window, func() bool { return !t.outdated && t.window.aftersPaused == 0 })
}

// remove is the last job that runs on a closed tab's queue.
func (t *Tab) remove() {
	w, in := t.window, t.instance
	w.do(func() {
		in.tabs = slices.DeleteFunc(in.tabs, func(other *Tab) bool { return other == t })
		w.orphans = append(w.orphans, new(t.draft))
		w.config.Changed()
	})
	t.handler.TabClosed()
}
