package session

// Opening the window, and navigating in it.

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"os"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/logs"
	"gloss/supervisor/review"
	"gloss/supervisor/window"
)

const (
	// OpenLimit is the total timeout for an open, including the browser's start.
	OpenLimit = 13 * time.Second
	// loadLimit is how long a command waits for a page to load. The page continues loading after that.
	loadLimit = 9500 * time.Millisecond
)

// ErrEnded means that the session ended during an open. The caller can start a new session.
var ErrEnded = errors.New("the session ended while it was being opened")

// Open shows the request's page, in a new window if there is none, and takes the focus.
// ctx bounds the wait for the window; the page gets [loadLimit] at most.
func (s *Session) Open(ctx context.Context, request home.OpenRequest) (httpapi.OpenResult, error) {
	result := httpapi.OpenResult{PID: os.Getpid(), Port: s.server.Port()}
	loading, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	unlock, err := s.lockNavigation(ctx)
	if err != nil {
		return result, err
	}
	defer unlock()
	if err := s.applyRequest(request); err != nil {
		return result, err
	}

	result.VerdictWaiting = s.review.Snapshot().Review.Turn().Uncollected

	tab, err := s.window.RaiseCurrentTab(ctx)
	result.Reused = tab != nil
	if tab == nil && err == nil {
		tab, err = s.openWindow(ctx, request.Launch, true)
	}
	if err != nil {
		return result, s.windowError(err)
	}

	if request.Raise {
		request.URL = s.window.Page()
	} else {
		s.recordURL(request.URL)
	}
	if request.KeepLogin != nil && *request.KeepLogin {
		s.logins.KeepAll()
	}
	s.saveLogins(s.logins.MarkUsed)
	if request.Raise && result.Reused {
		return result, nil
	}
	err = tab.Visit(loading, request.URL)
	failed, didNotLoad := errors.AsType[*browser.LoadError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		result.Loading = true
	case didNotLoad && !result.Reused:
		result.LoadError = failed.Reason
	case err != nil:
		return result, s.navigationError(request.URL, err)
	}
	return result, nil
}

// Navigate loads an address in the window, without changing the focus or the review.
func (a agent) Navigate(ctx context.Context, address string) error {
	s := a.session
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	unlock, err := s.lockNavigation(ctx)
	if err != nil {
		return s.navigationError(address, err)
	}
	defer unlock()
	tab, err := s.window.CurrentTab()
	switch {
	case err != nil:
		return s.windowError(err)
	case tab == nil:
		return s.navigationError(address, errors.New("the session has no window: run `gloss open`"))
	}
	s.recordURL(address)
	if err := tab.Visit(ctx, address); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return s.navigationError(address, err)
	}
	return nil
}

// lockNavigation takes the window's navigation lock, and gives up when the session stops.
func (s *Session) lockNavigation(ctx context.Context) (unlock func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	unlock, err = s.window.LockNavigation(ctx)
	if s.Stopping() {
		if err == nil {
			unlock()
		}
		return nil, ErrEnded
	}
	return unlock, err
}

// openWindow returns an empty tab with the saved logins restored. The caller holds the navigation lock.
func (s *Session) openWindow(ctx context.Context, launch home.Launch, focus bool) (*window.Tab, error) {
	tab, err := s.window.Open(ctx, launch, focus)
	if err != nil {
		return nil, err
	}
	s.files.SetBoot(s.shared.Boot)
	if err := s.logins.Restore(ctx, tab.Context(), tab); err != nil {
		s.log.Warn().Err(err).Msg("could not restore the logins")
	}
	s.offerOrphans()
	s.revisits.TakeAfters() // The previous browser may have exited while they were being taken.
	return tab, nil
}

// applyRequest applies a request's settings, and starts a new review in place of an approved one. An open with no
// address keeps an approval that no agent has collected.
func (s *Session) applyRequest(request home.OpenRequest) (err error) {
	startedOver := false
	if !request.Raise || approvalDelivered(s.review.Snapshot().Review) {
		startedOver, err = s.review.StartOver(s.shared.Home, s.id)
	}
	if errors.Is(err, review.ErrClosed) {
		return ErrEnded
	}
	if startedOver {
		s.window.ClearProblems(true)
	}
	if err == nil && request.Live != nil && s.review.Snapshot().Review.Phase != sessions.Approved {
		err = s.setLive(*request.Live)
	}
	if err == nil && request.KeepLogin != nil {
		err = s.switchLogins(*request.KeepLogin)
	}
	s.window.ChangeSettings(func(settings *bar.Settings) {
		settings.Agent = s.agentName(request.Agent, request.Client, settings.Agent)
	})
	s.window.Push()
	return err
}

func (a agent) SetClient(name string) {
	a.session.window.ChangeSettings(func(settings *bar.Settings) {
		settings.Agent = a.session.agentName("", name, settings.Agent)
	})
}

// agentName chooses the agent's name. A name given by this open or an earlier one takes priority over the MCP client's
// name.
func (s *Session) agentName(given, client, current string) string {
	switch {
	case given != "":
		s.clientName = ""
		return given
	case current == s.clientName:
		s.clientName = cmp.Or(client, current)
		return s.clientName
	}
	return current
}

func (s *Session) switchLogins(on bool) error {
	if _, err := s.workspace.Repository(); err != nil {
		return err
	}
	if err := s.logins.Switch(on); err != nil {
		return review.SaveError(err)
	}
	return nil
}

// recordURL records the address that the agent navigated the window to.
func (s *Session) recordURL(address string) {
	s.log.Info().Str("page", logs.Page(address)).Msg("opening")
	s.logError(s.files.SetURL(address), "could not update the state file")
}

// windowError returns err, unless the window has been closed. Then it ends the session and waits, so that the caller
// can start a new one.
func (s *Session) windowError(err error) error {
	if !errors.Is(err, window.ErrClosed) {
		return err
	}
	s.end(windowClosed)
	<-s.stopped
	return ErrEnded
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
