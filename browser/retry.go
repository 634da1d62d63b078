package browser

// A tab whose renderer crashed, or whose server is down, is loaded again until it works.

import (
	"context"
	"errors"
	"net"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

const (
	probeEvery   = 200 * time.Millisecond
	longestPause = 3 * time.Second
	// settledAfter is how long a page must stay up for its next failure to count as a new one.
	settledAfter = 10 * time.Second
	// A load costs the reviewer the keys that they press meanwhile. So it waits until they have
	// paused: briefly when the server is back, and for long when it may only fail again.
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

// needsAnswer matches the failures that ask something of a person: a login, or consent to send a form again.
var needsAnswer = regexp.MustCompile(`AUTH|CACHE_MISS`)

// awaitsReviewer reports whether the tab shows an error page that is the reviewer's to answer.
func (s loadState) awaitsReviewer() bool {
	status := s.response.status
	return s.failed && (status == http.StatusUnauthorized || status == http.StatusProxyAuthRequired || needsAnswer.MatchString(s.response.failure))
}

// retryIfBroken starts the retrying, unless that is under way.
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
		if now := t.state(); now.commits == state.commits && !now.busy && (now.usedIn != now.commits || time.Since(now.usedAt) >= idle) {
			t.session.Send(state.retryRequest())
			pause, mayFailAgain = min(2*pause, longestPause), true
		}
	}
}

// retryRequest is never a reload of what a form sent, which would send that again.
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

// staysBroken waits for the tab to be broken, and ends the retrying if the tab stays up instead.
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

// What a probe gives in place of a status.
const (
	refused = -1 - iota
	noAnswer
)

// probeServer asks a server on the project's machine for a page's status, which spares the reviewer
// an error page that flickers. Other hosts are left to the browser, which may have its own way to them.
func (t *Tab) probeServer(ctx context.Context, address string) (status int, probed bool) {
	const patience = 10 * time.Second // A dev server compiles the page first.
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	response, err := requestLocally(ctx, t.context.project, http.MethodHead, address)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return refused, true
	}
	if err != nil {
		// A server that is too slow for the probe may still satisfy the browser.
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
