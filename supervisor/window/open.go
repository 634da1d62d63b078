package window

// Opening the window, and the two ways that it ends: the reviewer closes it, or its browser exits.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gloss/browser/devtools"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
)

// closeLimit is how long the browser is given to close a context.
const closeLimit = 5 * time.Second

// Open opens the window on an empty page, and gives its tab the first of the orphaned drafts. The caller must hold
// [Window.LockNavigation], and must have checked that there is no [Window.CurrentTab].
func (w *Window) Open(ctx context.Context, launch home.Launch, focus bool) (*Tab, error) {
	in := &instance{window: w, retired: make(chan struct{})}
	var err error
	if in.context, err = w.config.Browsers.NewContext(ctx, launch, w.config.Project, in, w.config.Hooks); err != nil {
		return nil, err
	}
	in.context.Emulate(emulationOf(w.Settings()))
	page, err := in.context.OpenWindow(ctx, focus)
	if err != nil {
		w.retire(in)
		return nil, openError(err)
	}
	first := ask(w, func() *Tab {
		first := in.find(page)
		if first == nil || in.closed || w.ended {
			return nil
		}
		w.current, w.launch, w.windowlessSince = in, launch, 0
		if len(w.orphans) > 0 {
			first.draft, w.orphans = *w.orphans[0], w.orphans[1:]
		}
		w.watchers.Go(func() { w.watchBrowser(in) })
		w.config.Changed()
		return first
	})
	if first == nil {
		w.retire(in)
		return nil, ErrClosed
	}
	return first, nil
}

// CurrentTab returns the most recently used tab, or nil while there is no window. It returns [ErrClosed] if the window
// is closed for good.
func (w *Window) CurrentTab() (tab *Tab, err error) {
	var in *instance
	w.do(func() {
		if in = w.current; w.ended {
			err = ErrClosed
		} else if in != nil {
			tab = in.currentTab()
		}
	})
	if err == nil && in != nil && (tab == nil || chans.IsClosed(in.context.Disconnected())) {
		w.retire(in)
		return nil, nil
	}
	return tab, err
}

// PeekCurrentTab is like [Window.CurrentTab], but never waits for a dead window to be cleaned up, so another session's
// job can call it.
func (w *Window) PeekCurrentTab() *Tab {
	return ask(w, func() *Tab {
		if w.current == nil {
			return nil
		}
		return w.current.currentTab()
	})
}

// IsInFront reports whether the window has the focus. It asks every tab, because a tab becomes the current one only
// when it is used.
func (w *Window) IsInFront(ctx context.Context) bool {
	tabs := ask(w, func() []*Tab {
		if w.current == nil {
			return nil
		}
		return slices.Clone(w.current.tabs)
	})
	return slices.ContainsFunc(tabs, func(tab *Tab) bool { return tab.HasFocus(ctx) })
}

// RaiseCurrentTab returns [Window.CurrentTab] and gives it the focus. Raising it also detects a window that has only
// just closed.
func (w *Window) RaiseCurrentTab(ctx context.Context) (*Tab, error) {
	tab, err := w.CurrentTab()
	if tab == nil {
		return nil, err
	}
	switch err := tab.Raise(ctx); {
	case errors.Is(err, devtools.ErrGone):
		select {
		case <-tab.instance.context.Disconnected():
		case <-time.After(time.Second): // Only the tab closed; the browser is still running.
		}
		return w.CurrentTab()
	case err != nil:
		w.config.Log.Warn().Err(err).Msg("could not raise the window")
	}
	return tab, nil
}

// ClosedByReviewer is closed when the reviewer has closed the last tab. The context stays until [Window.Close].
func (w *Window) ClosedByReviewer() <-chan struct{} { return w.closed }

// BrowserLost receives a value when the browser exits while the window is open. The tabs' drafts are orphans by then.
func (w *Window) BrowserLost() <-chan struct{} { return w.lost }

// Close closes the window for good. It returns once all requests from its bars have been handled.
func (w *Window) Close() {
	in := ask(w, func() *instance {
		w.ended = true
		return w.current
	})
	if in != nil {
		w.retire(in)
	}
	w.watchers.Wait()
}

func (w *Window) watchBrowser(in *instance) {
	select {
	case <-in.context.Disconnected():
		w.retire(in)
	case <-in.retired:
	}
	if chans.IsClosed(in.context.Disconnected()) && ask(w, func() bool { return !w.ended }) {
		chans.Signal(w.lost)
	}
}

// retire closes an instance's context, lets its tabs finish their jobs, and orphans their drafts. A tab's job must not call it.
func (w *Window) retire(in *instance) {
	in.retireOnce.Do(func() {
		defer close(in.retired)
		tabs := ask(w, func() []*Tab {
			in.retiring = true
			return slices.Clone(in.tabs)
		})
		ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
		defer cancel()
		if err := in.context.Close(ctx); err != nil {
			w.config.Log.Debug().Err(err).Msg("the window could not be closed")
		}
		w.do(func() {}) // Wait until the messages that arrived before the close are in their tabs' queues.
		for _, tab := range tabs {
			tab.jobs.Close()
		}
		w.do(func() {
			if w.current != in {
				return
			}
			w.orphans, w.current = append(in.drafts(), w.orphans...), nil
			if !w.ended {
				w.windowlessSince = time.Now().UnixMilli()
			}
		})
	})
}

func openError(err error) error {
	return fmt.Errorf("the browser could not open a window (%w): try again", err)
}
