package browser

// A tab whose renderer crashed, or whose server is down, is loaded again until it works.

import (
	"cmp"
	"context"
	"net"
	"net/url"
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
		if !s.retrying {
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
		case !broken(state) || state.busy || state.navigating > 0:
			continue
		case state.crashed:
			t.session.Send(proto.PageReload{})
		case refusesConnections(ctx, t.context.project, state.url):
			pause = probeEvery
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
