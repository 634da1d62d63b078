package browser

// A tab whose renderer crashed, or whose server is down, is loaded again until it works.

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

const (
	probeEvery   = 200 * time.Millisecond
	longestPause = 3 * time.Second
	// settledAfter is how long a page must stay up for its next failure to count as a new one.
	settledAfter = 10 * time.Second
)

func broken(s loadState) bool { return s.crashed || s.failed && isWeb(s.url) }

func (t *Tab) startRetrying() {
	t.update(func(s *loadState) {
		if !s.retrying && t.preview == nil {
			s.retrying = true
			t.context.chromium.spawn(t.retryLoad)
		}
	})
}

func (t *Tab) retryLoad() {
	ctx := t.session.Context()
	for pause := probeEvery; t.staysBroken(ctx); {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		state := t.state()
		switch {
		case !broken(state) || state.busy || state.leaving > 0:
			continue
		case state.crashed:
			t.session.Send(state.reloadRequest())
		case refusesConnections(ctx, t.context.project, state.url):
			pause = probeEvery
			continue
		case t.awaitsReviewer(ctx):
			pause = longestPause
			continue
		default:
			// Not a reload, which would send a failed form again.
			t.session.Send(proto.PageNavigate{URL: state.url})
		}
		pause = min(2*pause, longestPause)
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

// needsAnswer matches the codes of error pages that ask something of a person: a login, or consent to send a form again.
// The page behind a login prompt is blank, and has no code.
var needsAnswer = regexp.MustCompile(`^$|\b40[17]\b|AUTH|CACHE_MISS`)

// awaitsReviewer reports whether the tab's error page is one that trying again would snatch away, or might be.
func (t *Tab) awaitsReviewer(ctx context.Context) bool {
	var code proto.RuntimeEvaluateResult
	err := t.session.Call(ctx, proto.RuntimeEvaluate{Expression: `document.querySelector(".error-code")?.textContent ?? ""`}, &code)
	return err != nil || needsAnswer.MatchString(code.Result.Value.Str())
}

// refusesConnections dials a server on the project's machine, which spares the
// reviewer an error page that flickers. Other hosts are left to the browser.
func refusesConnections(ctx context.Context, project Project, address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := parsed.Hostname()
	if strings.HasSuffix(host, ".localhost") {
		host = "localhost"
	}
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	conn, err := project.Dial(ctx, "tcp", net.JoinHostPort(host, cmp.Or(parsed.Port(), parsed.Scheme)))
	if err == nil {
		_ = conn.Close()
	}
	return err != nil
}
