//go:build !nobrowser

package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/problems"
)

func (f *fixture) awaitProblem(wanted problems.Problem) {
	f.t.Helper()
	f.until(wanted.Text, func() bool { return slices.Contains(f.reported(), wanted) })
}

func repeat(statement string) string {
	return "setInterval(() => { for (let i = 0; i < 300; i++) " + statement + " }, 10)"
}

func TestAFloodIsCutOff(t *testing.T) {
	for name, script := range map[string]string{
		"errors":            repeat("console.error('row', i)"),
		"logs":              repeat("console.log('row', i)"),
		"exceptions":        repeat("reportError(Error('row'))"),
		"failed requests":   "(async () => { for (let i = 0; i < 30; i++) await Promise.allSettled(Array.from({length: 100}, () => fetch('/missing'))) })(); 0",
		"huge messages":     "setInterval(() => console.log('x'.repeat(1e6)), 100)",
		"a worker":          "new Worker('/flood.js')",
		"a cross-site page": "document.body.innerHTML = `<iframe src=//localhost:${location.port}/flood>`",
	} {
		t.Run(name, func(t *testing.T) {
			flood := repeat("console.error('row', i)")
			f := open(t, responses{"/": "<h1>Shop</h1>", "/flood.js": flood, "/flood": "<script src=/flood.js></script>"})
			f.page().Run(script)
			f.awaitProblem(floodProblem)
			f.echo("still there")
			if slices.Contains(f.reported(), runawayProblem) {
				t.Error("a script that yields was stopped")
			}

			f.set("/", "<script>console.error('afresh')</script>")
			f.must(f.tab.Reload(f.ctx))
			f.awaitProblem(problems.Problem{Kind: problems.Console, Text: "afresh", URL: f.url + "/"})
			f.echo("reloaded")
		})
	}
}

func TestAnEndlessFloodIsStopped(t *testing.T) {
	t.Parallel()
	for name, loop := range map[string]string{
		"by its size": "for (;;) console.error('x'.repeat(1e6))",
		"by its time": "for (let i = 0; ; i++) { console.error(i); for (const until = performance.now() + 2; performance.now() < until; ); }",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := open(t, responses{"/": "<h1>Shop</h1>"})
			f.page().Run("setTimeout(() => { " + loop + " })")
			f.awaitProblem(runawayProblem)
			f.echo("still there")
		})
	}
}

func TestTheScriptRunsInEveryFrameOfAPageThatIsCutOff(t *testing.T) {
	f := open(t, responses{"/": "<iframe src=/frame></iframe>", "/frame": "<p>Frame"})
	f.until("the frame's script", func() bool { return f.heard("frame") == 1 })
	cutOff := func() {
		f.page().Run("for (let i = 0; i < 1500; i++) console.error(i)")
		f.until("the cut-off", f.tab.flood.Load().isDisabled)
		f.page().Run("0")
	}

	cutOff()
	f.page().Run("frames[0].postMessage('from the old frame')")
	f.until("the old frame's message", func() bool { return f.heard("from the old frame") == 1 })
	f.page().Run("document.body.append(Object.assign(document.createElement('iframe'), {src: '/frame'}))")
	f.until("the new frame's script", func() bool { return f.heard("frame") >= 2 })

	cutOff()
	f.tab.session.Send(proto.PageReload{}) // As the reviewer would.
	f.until("the next page's script", func() bool { return f.heard("hello") == 2 })
	f.echo("reloaded")

	cutOff()
	f.tab.session.Send(proto.PageNavigate{URL: strings.Replace(f.url, "127.0.0.1", "localhost", 1)})
	f.until("another site's script", func() bool { return f.heard("hello") == 3 })
	f.echo("moved")
}

func TestAPageThatLogsWithinItsBudgetIsNotCutOff(t *testing.T) {
	f := open(t, responses{"/": "<h1>Shop</h1>"})
	f.page().Run("for (let i = 0; i < 3000; i++) console.log(i); for (let i = 0; i < 300; i++) console.error(i)")
	if got := f.reported(); len(got) != 300 || f.tab.flood.Load().isDisabled() {
		t.Errorf("%d problems were reported", len(got))
	}
}
