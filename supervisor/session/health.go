package session

// Tells the agent and the reviewer when the reviewer's page is broken after a `ready`.

import (
	"context"
	"slices"
	"time"

	"gloss/browser"
	"gloss/browser/panics"
	"gloss/sessions"
	"gloss/supervisor/health"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/window"
)

const (
	// healthLimit is the timeout for a page's health check, so that a busy page cannot block a Submit or a ready.
	healthLimit = 500 * time.Millisecond
	// dataLimit is how long a ready waits for requests that stay open.
	dataLimit = 2500 * time.Millisecond
	// rebuildLimit is how long a ready waits for a compile error to clear.
	rebuildLimit = 2 * time.Second
	// blankLimit is how long a ready waits to learn whether a blank page is broken.
	blankLimit = 6 * time.Second
	// overlayDelay is how long a dev server may take to show its error overlay after a page breaks.
	overlayDelay = time.Second
)

// watchPage polls the pages' health until the session stops, because a dev server's error overlay raises no event.
func (s *Session) watchPage() {
	for chans.Sleep(s.ctx, checkEvery); !s.Stopping(); chans.Sleep(s.ctx, checkEvery) {
		if s.review.Review().AgentIsReady() {
			panics.Logged(func() { s.judgePages() })()
		}
	}
}

// judgeNewCode is [Session.judgePages] for a ready. If a page is broken, it waits briefly for the dev server to report
// the cause.
func (s *Session) judgeNewCode(ctx context.Context) (broken string, list []sessions.Problem) {
	s.awaitData(ctx)
	ctx, cancel := context.WithTimeout(ctx, overlayDelay)
	defer cancel()
	for {
		broken, state, list := s.judgePages()
		switch {
		case broken == "":
			return "", nil
		case state.Compile != nil || state.Cause != nil || state.LoadError != "" || ctx.Err() != nil:
			return broken, list
		}
		chans.Sleep(ctx, overlayDelay/10)
	}
}

// lastingBuildError describes a compile error that a tab still shows after its dev server has had time to clear it, or returns "".
// Call it before the reload, because after a reload Angular's server serves its last good build and shows no error.
func (s *Session) lastingBuildError(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, rebuildLimit)
	defer cancel()
	for _, tab := range s.window.WebTabs() {
		for state := s.health(tab); state.Live; state = s.health(tab) {
			if !chans.Sleep(ctx, overlayDelay/10) {
				return "the dev server may be serving its last good build, because until the reload it showed this error: " + state.Compile.Text
			}
		}
	}
	return ""
}

// judgeBlankPage handles a tab that shows nothing and reports no error. The page may only be slow, so the function waits
// until the tab shows something, or until a copy of a comment's page is found to be broken.
func (s *Session) judgeBlankPage(ctx context.Context) (broken string) {
	ctx, cancel := context.WithTimeout(ctx, blankLimit)
	defer cancel()
	isBlank := func(tab *window.Tab) bool { return s.health(tab).Blank }
	for broken == "" && len(s.review.Review().AwaitingAfter()) > 0 && slices.ContainsFunc(s.window.WebTabs(), isBlank) && chans.Sleep(ctx, overlayDelay/10) {
		broken = s.revisits.BrokenPage()
	}
	return broken
}

// awaitData gives the reloaded pages a moment to fetch their routes and their data, because many crashes happen at that point.
func (s *Session) awaitData(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, dataLimit)
	defer cancel()
	for _, tab := range s.window.WebTabs() {
		tab.AwaitQuiet(ctx)
	}
}

// judgePages tells each bar whether its page, or that of any of the round's comments, is broken. It returns the
// findings for the most recently used broken tab.
func (s *Session) judgePages() (broken string, state browser.Health, list []sessions.Problem) {
	old := s.oldErrors()
	for _, tab := range s.window.WebTabs() {
		tabHealth := s.health(tab)
		tabProblems := tab.Problems()
		if tab.WasUsed() { // The reviewer may have followed a dead link.
			tabHealth.Status, tabHealth.Blank = 0, false
		}
		how := health.Broken(tab.URL(), tabHealth, tabProblems, old)
		if wasBroken := tab.SetBroken(how, s.revisits.BrokenPage()); how != "" {
			s.revisits.NoteBreak(sessions.ErrorKeys(health.Breaking(tab.URL(), health.WithHealth(tabProblems, tab.URL(), tabHealth), old))...)
			broken, state, list = how, tabHealth, health.WithHealth(tabProblems, tab.URL(), tabHealth)
		} else if wasBroken {
			s.revisits.TakeAfters()
		}
	}
	return broken, state, list
}

func (s *Session) health(tab *window.Tab) browser.Health {
	ctx, cancel := context.WithTimeout(s.ctx, healthLimit)
	defer cancel()
	return tab.Health(ctx)
}

// oldErrors returns the keys of the errors that the page had when the last round was sent. Before the first round, it
// returns the current ones.
func (s *Session) oldErrors() []string {
	if keys, sent := s.review.Review().OldErrors(); sent {
		return s.revisits.WithoutBreaks(keys)
	}
	return s.window.ErrorKeys()
}
