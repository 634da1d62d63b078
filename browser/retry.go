package browser

// A tab whose renderer crashed, or whose server is down, is loaded again until it works.

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/internal/lazyregexp"
)

const (
	probeEvery   = 200 * time.Millisecond
	longestPause = 3 * time.Second
	// settledAfter is how long a page must keep working before its next failure counts as a separate failure.
	settledAfter = 10 * time.Second
	// A reload loses the keys that the reviewer presses during it, so a retry waits until the reviewer is idle: for
	// shortIdle if the server is back, and for longIdle if the load may fail again.
	shortIdle, longIdle = 1500 * time.Millisecond, 20 * time.Second
)

// reportInputScript tells [Document.onMessage] when the reviewer uses a frame.
const reportInputScript = `for (const type of ['pointerdown', 'keydown', 'input'])
	addEventListener(type, (event) => event.isTrusted && globalThis.glossSend?.('{"kind":"input"}'), {capture: true, passive: true})`

func broken(s loadState) bool {
	return s.crashed || isWeb(s.url) && (s.failed || isGatewayError(s.response.status))
}

// isGatewayError reports whether a status is that of a proxy with no app behind it.
func isGatewayError(status int) bool {
	return status == http.StatusBadGateway || status == http.StatusServiceUnavailable || status == http.StatusGatewayTimeout
}

// needsAnswer matches the load failures that need the reviewer's input: a login, or consent to submit a form again.
var needsAnswer = lazyregexp.New(`AUTH|CACHE_MISS`)

// awaitsReviewer reports whether the tab shows an error page that needs the reviewer's input.
func (s loadState) awaitsReviewer() bool {
	status := s.response.status
	return s.failed && (status == http.StatusUnauthorized || status == http.StatusProxyAuthRequired || needsAnswer().MatchString(s.response.failure))
}

// retryIfBroken starts the retry loop if the page is broken and the loop is not already running.
func (t *Tab) retryIfBroken() {
	t.update(func(s *loadState) {
		if broken(*s) && !s.retrying && t.context.chromium.options.Windowless == nil {
			s.retrying = true
			t.context.chromium.spawn(t.retryLoad)
		}
	})
}

func (t *Tab) retryLoad() {
	ctx := t.session.Context()
	mayFailAgain := false
	for pause := probeEvery; t.staysBroken(ctx) && sleep(ctx, pause) == nil; {
		state := t.state()
		if !broken(state) || state.busy || state.leaving > 0 || state.awaitsReviewer() {
			continue
		}
		idle := time.Duration(0)
		if !state.crashed {
			idle = shortIdle
			switch status, probed := t.probeServer(ctx, state.url); {
			case !probed:
				idle = longIdle
			case status == refused:
				pause, mayFailAgain = probeEvery, false
				continue
			case status == noAnswer || status == state.response.status || isGatewayError(status):
				pause, mayFailAgain = min(2*pause, time.Second), false
				continue
			case mayFailAgain:
				idle = longIdle
			}
		}
		if now := t.state(); now.commits == state.commits && !now.busy && (now.lastInputCommit != now.commits || time.Since(now.lastInputAt) >= idle) {
			t.session.Send(state.retryRequest())
			pause, mayFailAgain = min(2*pause, longestPause), true
		}
	}
}

// retryRequest returns the request that loads the page again. It never resubmits a form.
func (s loadState) retryRequest() devtools.Request {
	switch {
	case s.crashed:
		return s.reloadRequest()
	case s.failed:
		return proto.PageNavigate{URL: s.url}
	case s.response.posted:
		address, _, _ := strings.Cut(s.url, "#") // With a fragment, the page would only scroll.
		return proto.PageNavigate{URL: address}
	default:
		return proto.PageReload{LoaderID: s.loader}
	}
}

// staysBroken waits up to settledAfter for the tab to be broken. If the tab keeps working, it clears the retrying flag
// and returns false.
func (t *Tab) staysBroken(ctx context.Context) (still bool) {
	settling, cancel := context.WithTimeout(ctx, settledAfter)
	defer cancel()
	_ = t.await(settling, broken) // The state is read again below, under the lock.
	t.update(func(s *loadState) {
		still = broken(*s) && ctx.Err() == nil
		s.retrying = still
	})
	return still
}

// The values that probeServer returns when there is no HTTP status.
const (
	refused = -1 - iota
	noAnswer
)

// probeServer requests a page's status from a server on the project's machine, so that retries do not make the error
// page flicker. It does not probe other hosts, because the browser may reach them differently.
func (t *Tab) probeServer(ctx context.Context, address string) (status int, probed bool) {
	const timeout = 10 * time.Second // A dev server compiles the page first.
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	response, err := requestLocally(ctx, t.context.project, http.MethodHead, address)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return refused, true
	}
	if err != nil {
		// A server that is too slow for the probe may still load in the browser.
		return noAnswer, !errors.Is(err, errNotLocal) && ctx.Err() == nil
	}
	_ = response.Body.Close()
	return response.StatusCode, true
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
