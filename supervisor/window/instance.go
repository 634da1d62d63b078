package window

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"gloss/browser/problems"
	"gloss/supervisor/health"
)

// navigationDelay is how long after the reviewer's input a new document is still assumed to result from that input.
const navigationDelay = 3 * time.Second

// instance is one opening of the window: a browser context and its tabs. It is that context's [Listener], and only
// queues each event for the window's goroutine, so that the dispatcher never waits for a session.
type instance struct {
	window     *Window
	context    Context
	retireOnce sync.Once
	retired    chan struct{}

	// Only the window's goroutine touches these.
	tabs     []*Tab // the most recently used is last
	closed   bool   // the reviewer closed its last tab
	retiring bool
}

func (in *instance) TabOpened(page Page) {
	in.window.events.Add(func() {
		if !in.retiring {
			tab := &Tab{Page: page, instance: in, window: in.window}
			tab.handler = in.window.config.NewHandler(tab)
			in.tabs = append(in.tabs, tab)
		}
	})
}

func (in *instance) TabClosed(page Page) {
	w := in.window
	w.events.Add(func() {
		tab := in.find(page)
		if tab == nil || in.retiring {
			return
		}
		tab.closed = true
		if in.currentTab() != nil {
			in.trackPage()
			tab.jobs.Add(tab.remove)
			return
		}
		in.closed = true
		if w.current == in && !w.ended {
			w.ended = true
			close(w.closed)
		}
	})
}

func (in *instance) Navigated(page Page) {
	address, documents, at := page.URL(), page.Documents(), time.Now()
	in.window.events.Add(func() {
		in.trackPage()
		tab := in.find(page)
		if tab == nil {
			return
		}
		newDocument, byReviewer := documents != tab.documents, !tab.visiting
		if tab.documents = documents; newDocument {
			tab.problems = nil
			// A reload that no input caused may bring new code, so the tab counts as unused again. Any other navigation
			// is the reviewer's choice, even one from the address bar.
			if earliestInput := at.Add(-navigationDelay); earliestInput.After(tab.unusedSince) && (address == tab.address || !byReviewer) {
				tab.unusedSince = earliestInput
			} else if earliestInput.After(tab.unusedSince) {
				tab.leftAt = at
			}
		}
		tab.address = address
		tab.jobs.Add(func() { tab.handler.Navigated(address, newDocument, byReviewer, at) })
	})
}

func (in *instance) Message(page Page, from Document, body []byte) {
	message := Message{From: from, Page: page.URL(), Body: body} // The tab may have navigated by the time the message is handled.
	in.window.events.Add(func() {
		if tab := in.find(page); tab != nil {
			tab.jobs.Add(func() { tab.handler.Handle(message) })
		}
	})
}

func (in *instance) Problem(page Page, problem problems.Problem) {
	w, usedAt := in.window, page.LastInput()
	w.events.Add(func() {
		w.problems.add(problem)
		if tab := in.find(page); tab != nil && !tab.wasUsed(usedAt) {
			tab.problems = health.WithReported(tab.problems, problem)
		}
		w.config.Changed()
	})
}

func (in *instance) find(page Page) *Tab {
	if i := slices.IndexFunc(in.tabs, func(tab *Tab) bool { return tab.Page == page }); i >= 0 {
		return in.tabs[i]
	}
	return nil
}

// currentTab returns the most recently used tab. It prefers a tab that shows a web page over an empty tab.
func (in *instance) currentTab() (current *Tab) {
	for _, tab := range in.tabs {
		if !tab.closed && (current == nil || tab.URL() != "" || current.URL() == "") {
			current = tab
		}
	}
	return current
}

// trackPage records the current tab's address as the window's page.
func (in *instance) trackPage() {
	if w, tab := in.window, in.currentTab(); w.current == in && tab != nil && tab.URL() != "" {
		w.page, w.loadedPage = tab.URL(), cmp.Or(tab.LoadedURL(), w.loadedPage)
		w.config.Changed()
	}
}
