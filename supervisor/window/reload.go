package window

// Reloading the tabs once the agent has changed the code.

import (
	"context"
	"sync"
)

// PauseAfters makes every tab count as showing old code until resume is called.
// It covers the time from when a `ready` is published until [Window.Reload] has marked the tabs.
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

// ClearCache is needed because a reload asks again for the page alone, and a plain file server lets the browser keep old styles for hours.
func (w *Window) ClearCache(ctx context.Context) {
	if in := ask(w, func() *instance { return w.current }); in != nil {
		if err := in.context.ClearCache(ctx); err != nil {
			w.config.Log.Warn().Err(err).Msg("could not empty the cache")
		}
	}
}

// Reload returns when every tab has reloaded, or ctx has ended.
func (w *Window) Reload(ctx context.Context) {
	unlock, err := w.LockNavigation(ctx)
	if err != nil {
		w.config.Log.Warn().Err(err).Msg("the tabs have not reloaded")
		return
	}
	defer unlock()
	var reloading sync.WaitGroup
	for _, tab := range ask(w, w.webTabs) {
		reloading.Go(func() {
			if err := tab.Reload(ctx); err != nil {
				w.config.Log.Warn().Err(err).Msg("a tab has not reloaded")
			}
		})
	}
	reloading.Wait()
}

// webTabs are the open tabs that show a web page.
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
