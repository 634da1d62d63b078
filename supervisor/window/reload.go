package window

// Reloading the tabs once the agent has changed the code.

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"gloss/bar"
	"gloss/browser"
)

// typingPause is how long after their last keystroke the reviewer still counts as typing.
const typingPause = time.Second

// PauseAfters makes every tab count as showing old code until resume is called.
// It covers the time from when a `ready` is published until [Window.MarkOutdated] has marked the tabs.
func (w *Window) PauseAfters() (resume func()) {
	w.do(func() { w.aftersPaused++ })
	return sync.OnceFunc(func() { w.do(func() { w.aftersPaused-- }) })
}

// MarkOutdated says that each tab shows old code until it next loads a page.
func (w *Window) MarkOutdated() {
	w.do(func() {
		for _, tab := range w.webTabs() {
			tab.outdated = true
		}
	})
}

// ClearCache clears the browser's cache. A reload revalidates only the page itself, and a plain file server lets the
// browser cache old styles for hours.
func (w *Window) ClearCache(ctx context.Context) {
	if in := ask(w, func() *instance { return w.current }); in != nil {
		if err := in.context.ClearCache(ctx); err != nil {
			w.config.Log.Warn().Err(err).Msg("could not empty the cache")
		}
	}
}

// AwaitTypingPause waits until the reviewer stops typing, so that a reload loses no keystroke. It returns false if ctx
// ends first.
func (w *Window) AwaitTypingPause(ctx context.Context) bool {
	for ask(w, func() bool { return slices.ContainsFunc(w.webTabs(), (*Tab).isTyping) }) {
		select {
		case <-time.After(typingPause / 10):
		case <-ctx.Done():
			return false
		}
	}
	return true
}

func (t *Tab) isTyping() bool {
	return t.composing || len(t.draft.Notes) > 0 && time.Since(t.typedAt) < typingPause
}

// Skipped is a tab that still shows the old code.
type Skipped struct {
	URL    string
	Reason bar.SkipReason
}

// PostponeReload tells the bars that their tabs will reload at a pause in typing.
func (w *Window) PostponeReload() (skipped []Skipped) {
	w.do(func() {
		for _, tab := range w.webTabs() {
			tab.skipped = bar.StillTyping
			skipped = append(skipped, Skipped{tab.URL(), tab.skipped})
		}
		w.push()
	})
	return skipped
}

// Reload returns when every tab has reloaded, or ctx has ended.
func (w *Window) Reload(ctx context.Context) []Skipped { return w.reload(ctx, w.webTabs) }

// ReloadPostponed is [Window.Reload] for the tabs that have loaded no page since [Window.PostponeReload].
func (w *Window) ReloadPostponed(ctx context.Context) {
	w.reload(ctx, func() []*Tab {
		return slices.DeleteFunc(w.webTabs(), func(tab *Tab) bool { return tab.skipped != bar.StillTyping })
	})
}

func (w *Window) reload(ctx context.Context, tabs func() []*Tab) (skipped []Skipped) {
	unlock, err := w.LockNavigation(ctx)
	if err != nil {
		w.config.Log.Warn().Err(err).Msg("the tabs have not reloaded")
		return nil
	}
	defer unlock()
	var reloading sync.WaitGroup
	for _, tab := range ask(w, tabs) {
		reloading.Go(func() {
			switch err := tab.Reload(ctx); {
			case errors.Is(err, browser.ErrNotRepeatable):
				w.do(func() {
					tab.skipped = bar.ShowsFormAnswer
					skipped = append(skipped, Skipped{tab.URL(), tab.skipped})
					w.push()
				})
			case err != nil:
				w.config.Log.Warn().Err(err).Msg("a tab has not reloaded")
			}
		})
	}
	reloading.Wait()
	return skipped
}

// WebTabs are the open tabs that show a web page. The most recently used is last.
func (w *Window) WebTabs() []*Tab { return ask(w, w.webTabs) }

func (w *Window) webTabs() (tabs []*Tab) {
	if w.current != nil {
		for _, tab := range w.current.tabs {
			if !tab.closed && tab.URL() != "" {
				tabs = append(tabs, tab)
			}
		}
	}
	return tabs
}
