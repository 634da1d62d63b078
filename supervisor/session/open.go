package session

// Opening the window, and moving it.

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"slices"
	"time"

	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/ledger"
	"gloss/supervisor/logs"
)

const (
	// OpenLimit is how long an open may take in all, a browser's start included.
	OpenLimit = 13 * time.Second
	// loadLimit is how long a command waits for a page, which then goes on loading.
	loadLimit = 9500 * time.Millisecond
)

// ErrEnded says that the session ended under an open, which can start another.
var ErrEnded = errors.New("the session ended while it was being opened")

// Open shows the request's page, in a new window if there is none, and takes the focus.
// ctx bounds the wait for the window; the page gets [loadLimit] at most.
func (s *Session) Open(ctx context.Context, request home.OpenRequest) (httpapi.OpenResult, error) {
	loading, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	release, err := s.steer(ctx)
	if err != nil {
		return httpapi.OpenResult{}, err
	}
	defer release()
	if err := s.apply(request); err != nil {
		return httpapi.OpenResult{}, err
	}

	opened := httpapi.OpenResult{PID: os.Getpid(), Port: s.server.Port()}
	t, err := s.raiseCurrentTab(ctx)
	switch {
	case err != nil:
		return opened, err
	case t != nil:
		opened.Reused = true
	default:
		if t, err = s.openWindow(ctx, request.Launch, true); err != nil {
			return opened, err
		}
	}

	s.pointAt(request.URL)
	s.useLogins(t.window, request.KeepLogin != nil && *request.KeepLogin)
	err = t.visit(loading, request.URL)
	failed, didNotLoad := errors.AsType[*browser.LoadError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		opened.Loading = true
	case didNotLoad && !opened.Reused:
		opened.LoadError = failed.Reason
	case err != nil:
		return opened, s.navigationError(request.URL, err)
	}
	return opened, nil
}

// raiseCurrentTab is [Session.currentTab] with the focus. Raising it also finds out a window that has only just gone.
func (s *Session) raiseCurrentTab(ctx context.Context) (*tab, error) {
	t, err := s.currentTab()
	if t == nil {
		return nil, err
	}
	switch err := t.Raise(ctx); {
	case errors.Is(err, devtools.ErrGone):
		select {
		case <-t.window.lease.Disconnected():
		case <-time.After(time.Second): // The tab went, and not its browser.
		}
		return s.currentTab()
	case err != nil:
		s.log.Warn().Err(err).Msg("could not raise the window")
	}
	return t, nil
}

// Navigate moves the window, and leaves the focus and the review as they are.
func (s *Session) Navigate(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	release, err := s.steer(ctx)
	if err != nil {
		return s.navigationError(address, err)
	}
	defer release()
	t, err := s.currentTab()
	if err == nil && t == nil {
		err = errors.New("the session has no window: run `gloss open`")
	}
	if err == nil {
		s.pointAt(address)
		err = t.visit(ctx, address)
	}
	if err == nil || errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return s.navigationError(address, err)
}

// visit navigates. A download or an empty answer leaves the tab where it was, and so must leave the session's page.
func (t *tab) visit(ctx context.Context, address string) error {
	err := t.Navigate(ctx, address)
	if failed, ok := errors.AsType[*browser.LoadError](err); ok && failed.Aborted() {
		t.window.Navigated(t.Tab)
	}
	return err
}

// steer waits for the right to open or move the window.
func (s *Session) steer(ctx context.Context) (release func(), err error) {
	select {
	case s.steering <- struct{}{}:
		return func() { <-s.steering }, nil
	case <-s.life.Done():
		return nil, ErrEnded
	case <-ctx.Done():
		return nil, errors.New("the window is still busy with another open: try again")
	}
}

// apply takes on a request's settings, and starts a new review in place of an approved one.
func (s *Session) apply(request home.OpenRequest) error {
	fresh, err := s.ledger.StartOver(s.Home, s.id)
	if errors.Is(err, ledger.ErrClosed) {
		return ErrEnded
	}
	if err == nil && request.KeepLogin != nil {
		err = s.switchLogins(*request.KeepLogin)
	}
	s.mu.Lock()
	s.kept.Agent = cmp.Or(request.Agent, s.kept.Agent)
	if fresh {
		s.problems, s.deleted = nil, nil
	}
	s.mu.Unlock()
	s.show()
	return err
}

// pointAt records where the agent has sent the window.
func (s *Session) pointAt(address string) {
	s.mu.Lock()
	moved := s.kept.URL != address
	s.kept.URL, s.kept.Page = address, address
	if parsed, err := url.Parse(address); err == nil && !slices.Contains(s.kept.Hosts, parsed.Hostname()) {
		s.kept.Hosts = append(slices.Clip(s.kept.Hosts), parsed.Hostname())
	}
	s.mu.Unlock()
	s.soon()
	s.log.Info().Str("page", logs.Page(address)).Msg("opening")
	if moved {
		if err := s.announce(); err != nil {
			s.log.Error().Err(err).Msg("could not update the state file")
		}
	}
}

func (s *Session) navigationError(address string, err error) error {
	if errors.Is(err, devtools.ErrGone) {
		return httpapi.Errorf(http.StatusBadGateway, "the window closed before %s had loaded: run `gloss open` again", address)
	}
	if errors.Is(err, ErrEnded) {
		return err
	}
	s.log.Warn().Err(err).Str("page", logs.Page(address)).Msg("did not load")
	return httpapi.Errorf(http.StatusBadGateway, "%s did not load (%v): check the address, and that its server is running", address, err)
}
