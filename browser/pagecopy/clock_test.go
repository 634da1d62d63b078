//go:build !nobrowser

package pagecopy

import (
	"net/http"
	"testing"
	"time"
)

func TestTheClockMovesOnlyWhenItIsTold(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<style>@keyframes drain{to{scale:0 1}}hr{animation:drain 600s}</style><hr onanimationend="log.push('drained')"><iframe srcdoc="
		<script>setTimeout(() => top.framed = true, 60000)</script>"></iframe><script>
		const log = [], began = [Date.now(), performance.now()]
		for (const end = Date.now() + 20; Date.now() < end; );
		setTimeout(() => log.push('at once'))
		setTimeout((what) => log.push(what), 60000, 'a minute')
		clearTimeout(setTimeout(() => log.push('cancelled'), 10))
		const ticking = setInterval(() => log.push('tick') > 3 && clearInterval(ticking), 100000)
		const passed = () => [new Date() - began[0], performance.now() - began[1]].map((ms) => Math.round(ms / 1000))
	</script>`})
	c := f.copyAt("/")
	page := f.in(c)
	page.WaitFor("log.length")
	for _, step := range []struct {
		wait time.Duration
		want string
	}{
		{59 * time.Second, "at once,59,59"},
		{2 * time.Second, "at once,a minute,61,61"},
		{500 * time.Second, "at once,a minute,tick,tick,561,561"},
	} {
		if c.Wait(f.ctx, step.wait); page.Eval("[log, passed()].join()") != step.want {
			t.Errorf("after %v more: %v, not %s", step.wait, page.Eval("[log, passed()].join()"), step.want)
		}
	}
	c.Wait(f.ctx, time.Minute)
	page.WaitFor("window.framed && log.at(-1) == 'drained'")
}

func TestAnAnimationByFramesIsSkippedToItsEnd(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<script>let first, shown = 0
		requestAnimationFrame(function draw(now) { shown += Math.min(now - (first ?? now), 64); first = now; document.title = shown < 3000 ? requestAnimationFrame(draw) : 'end' })</script>`})
	c := f.copyAt("/")
	// A wait has a limit in real time, so on a busy machine it drops frames. Without skipping, this would take 47 waits.
	for waits := 0; waits < 10 && f.in(c).Eval("document.title") != "end"; waits++ {
		c.Wait(f.ctx, 4*time.Second)
	}
	f.expectTitle(c, "end")
}

func TestAnErrorInATimerIsThePagesOwn(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<script>setTimeout(() => cart.total, 5000); setTimeout(() => document.title = 'went on', 5001)</script>`})
	c := f.copyAt("/")
	c.Wait(f.ctx, time.Minute)
	if f.expectTitle(c, "went on"); len(c.Problems()) != 1 || c.Problems()[0].Text != "Uncaught ReferenceError: cart is not defined" {
		t.Errorf("its problems are %+v", c.Problems())
	}
}

func TestACopyWaitsForDataButNotForStreamsOrPolls(t *testing.T) {
	t.Parallel()
	hang := func(contentType string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if contentType != "" {
				w.Header().Set("Content-Type", contentType)
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		}
	}
	f := open(t, routes{
		"/": "", "/events": hang("text/event-stream"), "/poll": hang(""), "/status": "{}",
		"/slow": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(2 * bodyLimit) }),
		"/page": `<script>new EventSource('/events'); fetch('/events'); fetch('/poll');
			(async () => { for (;;) await (await fetch('/status?' + Math.random())).text() })()
			const timeout = new AbortController()
			setTimeout(() => timeout.abort(), 5000)
			setTimeout(() => fetch('/slow?1', timeout).then(() => fetch('/slow?2', timeout)).then(() => document.title = 'data'), 500)</script>`,
	})
	c := f.copyAt("/page")
	c.Wait(f.ctx, 10*time.Second)
	f.expectTitle(c, "data")
	if c.Overdue() {
		t.Error("a stream or a poll was awaited until its time limit")
	}
}

func TestAResponseThatThePageLeavesUnreadStillEnds(t *testing.T) {
	t.Parallel()
	f := open(t, routes{
		"/": "",
		"/unread": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			_, _ = w.Write([]byte("Nobody reads this."))
		}),
		"/page": `<script>fetch('/unread').then((response) => window.kept = response)</script>`,
	})
	c := f.copyAt("/page")
	c.Wait(f.ctx, time.Second)
	// Chromium adds a request's timing entry when the request ends.
	if f.in(c).Eval("performance.getEntriesByName(origin + '/unread').length > 0") != true {
		t.Error("the request never ended, so the copy waited for it until its time limit")
	}
}
