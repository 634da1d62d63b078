package session

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"gloss/browser"
	"gloss/browser/problems"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/ledger"
	"gloss/supervisor/pool"
)

const windowClosed = "its window was closed"

// window is a session's share of one run of a browser: its context and tabs.
// It is the context's [browser.Listener].
type window struct {
	session    *Session
	lease      *pool.Lease
	context    *browser.Context
	logins     loginWatch
	retireOnce sync.Once

	// Guarded by Session.mu.
	tabs    []*tab // the one used last comes last
	closed  bool   // the reviewer closed its last tab
	retired bool
}

// openWindow needs [Session.steer].
func (s *Session) openWindow(ctx context.Context, launch home.Launch, focus bool) (*tab, error) {
	lease, err := s.Pool.Acquire(ctx, launch)
	if err != nil {
		return nil, err
	}
	w := &window{session: s, lease: lease}
	if w.context, err = lease.NewContext(ctx, w, localProject(s.who.Dir)); err != nil {
		lease.Release()
		return nil, fmt.Errorf("the browser could not open a window (%w): try again", err)
	}
	s.mu.Lock()
	width := viewportWidths[s.kept.Viewport]
	s.mu.Unlock()
	w.context.SetViewportWidth(width)
	first, err := w.context.OpenWindow(ctx, focus)
	if err != nil {
		s.retire(w)
		return nil, fmt.Errorf("the browser could not open a window (%w): try again", err)
	}
	s.restoreLogins(ctx, w, first)

	s.mu.Lock()
	t := w.findLocked(first)
	if t == nil || w.closed || s.Ending() {
		s.mu.Unlock()
		s.retire(w)
		return nil, ErrEnded
	}
	s.window = w
	s.kept.Launch, s.kept.Boot, s.kept.WindowlessSince = launch, s.Boot, 0
	if len(s.orphans) > 0 {
		t.draft, s.orphans = s.orphans[0], s.orphans[1:]
	}
	s.mu.Unlock()
	s.offerOrphans()
	s.soon()
	s.Tasks.Go(func() { s.watch(w) })
	return t, nil
}

// retire closes a window if it is still open, finishes what its bars asked for, and keeps their drafts.
func (s *Session) retire(w *window) {
	w.retireOnce.Do(func() {
		s.mu.Lock()
		w.retired = true
		tabs := slices.Clone(w.tabs)
		s.mu.Unlock()

		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		if err := w.context.Close(ctx); err != nil {
			s.log.Debug().Err(err).Msg("the window could not be closed")
		}
		w.lease.Release()
		for _, t := range tabs {
			t.jobs.Close()
		}

		s.mu.Lock()
		defer s.mu.Unlock()
		if s.window == w {
			s.orphans, s.window = s.draftsLocked(), nil
			if !s.Ending() {
				s.kept.WindowlessSince = now()
			}
		}
	})
}

// currentTab is the tab used last, or nil if there is no window.
func (s *Session) currentTab() (*tab, error) {
	s.mu.Lock()
	w := s.window
	gone := s.Ending() || w != nil && w.closed
	var t *tab
	if w != nil {
		t = w.currentLocked()
	}
	s.mu.Unlock()
	if gone {
		s.end(windowClosed) // It is about to; this waits for it.
		return nil, ErrEnded
	}
	if w != nil && (t == nil || chans.IsClosed(w.lease.Disconnected())) {
		s.retire(w)
		return nil, nil
	}
	return t, nil
}

// offerOrphans moves drafts that no tab will take back into the review's offer.
func (s *Session) offerOrphans() {
	s.mu.Lock()
	orphans := s.orphans
	s.orphans = nil
	s.mu.Unlock()
	if !slices.ContainsFunc(orphans, func(d home.TabDraft) bool { return len(d.Written()) > 0 }) {
		return
	}
	err := s.change("offer half-typed text", func(r *sessions.Review) error {
		ledger.OfferDrafts(r, orphans...)
		return nil
	})
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.orphans = append(s.orphans, orphans...)
	}
}

func (w *window) findLocked(wanted *browser.Tab) *tab {
	if i := slices.IndexFunc(w.tabs, func(t *tab) bool { return t.Tab == wanted }); i >= 0 {
		return w.tabs[i]
	}
	return nil
}

// currentLocked prefers a tab that shows a web page to an empty one.
func (w *window) currentLocked() (current *tab) {
	for _, t := range w.tabs {
		if !t.gone && (current == nil || t.URL() != "" || current.URL() == "") {
			current = t
		}
	}
	return current
}

// trackPageLocked notes where the window is.
func (w *window) trackPageLocked() {
	s := w.session
	if t := w.currentLocked(); s.window == w && t != nil && t.URL() != "" {
		s.kept.Page = t.URL()
		s.soon()
	}
}

// TabOpened implements [browser.Listener].
func (w *window) TabOpened(opened *browser.Tab) {
	w.session.mu.Lock()
	defer w.session.mu.Unlock()
	if !w.retired {
		w.tabs = append(w.tabs, &tab{Tab: opened, window: w, session: w.session})
	}
}

// TabClosed implements [browser.Listener].
func (w *window) TabClosed(closed *browser.Tab) {
	// A browser that was signalled is an interruption, which watch handles once it has gone.
	signalled := w.lease.Signalled()
	s := w.session
	s.mu.Lock()
	defer s.mu.Unlock()
	t := w.findLocked(closed)
	if t == nil || w.retired || signalled {
		return
	}
	t.gone = true
	if w.currentLocked() == nil {
		w.closed = true
		if s.window == w {
			s.Tasks.Go(func() { s.end(windowClosed) })
		}
		return
	}
	w.trackPageLocked()
	t.jobs.Add(t.leave)
}

// Navigated implements [browser.Listener].
func (w *window) Navigated(*browser.Tab) {
	w.session.mu.Lock()
	defer w.session.mu.Unlock()
	w.trackPageLocked()
}

// Message implements [browser.Listener].
func (w *window) Message(from *browser.Document, body []byte) {
	w.session.mu.Lock()
	t := w.findLocked(from.Tab())
	w.session.mu.Unlock()
	if t != nil {
		page := t.URL()
		t.jobs.Add(func() { t.handle(from, page, body) })
	}
}

// Problem implements [browser.Listener].
func (w *window) Problem(problem problems.Problem) {
	s := w.session
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems = sessions.WithProblem(s.problems, problem.Kind, problem.Text, problem.URL)
	s.soon()
}
