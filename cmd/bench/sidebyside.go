package main

import (
	"net/http"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"gloss/cmd/internal/harness"
)

// helloPage reports two times. The first is when it saw a bar, so that a command gains nothing by returning early. The second is
// when it drew a frame after loading, since the load event may come before any layout.
type helloPage struct {
	site        *harness.Site
	url         string
	loaded, bar beacon
}

const helloHTML = `<h1>Hello</h1><script>
	onload = () => requestAnimationFrame(() => setTimeout(() => fetch('/loaded?' + Date.now())));
	new MutationObserver(function look(_, observer) {
		if (!document.querySelector('gloss-bar')) return;
		observer.disconnect();
		fetch('/bar?' + Date.now());
	}).observe(document.documentElement, {childList: true, subtree: true});
	document.body.append('');
</script>`

func serveHello(t harness.T) *helloPage {
	site := harness.Serve(t, harness.Pages{"/": helloHTML})
	page := &helloPage{site: site, url: site.URL + "/"}
	site.Handle("/loaded", page.loaded.report)
	site.Handle("/bar", page.bar.report)
	return page
}

// beacon holds the last time that a page reported, in milliseconds since the epoch.
type beacon struct{ at atomic.Int64 }

func (b *beacon) report(_ http.ResponseWriter, r *http.Request) {
	at, _ := strconv.ParseInt(r.URL.RawQuery, 10, 64) // Only our own page calls.
	b.at.Store(at)
}

// since waits for a report later than start, and returns the difference in milliseconds.
func (b *beacon) since(t harness.T, start time.Time) float64 {
	harness.Until(t, "the page to report", func() bool { return b.at.Load() >= start.UnixMilli() })
	return ms(time.UnixMilli(b.at.Load()).Sub(start))
}

// trial holds a tool's results for opening sessions one after another, from a cold start.
type trial struct {
	opens          []float64
	status, memory float64
}

// pause is the delay between opening two sessions, because people do not open sessions back to back.
const pause = 2 * time.Second

func (b *bench) try(name string, sessions int) (result trial) {
	if !harness.Scope(func(t harness.T) {
		scoped := *b
		scoped.t = t
		result = openSessions(t, scoped.tool(name), sessions)
	}) {
		b.t.Fatalf("%s could not be tried", name)
	}
	return result
}

func openSessions(t harness.T, tool tool, sessions int) (result trial) {
	page := serveHello(t)
	var dir string
	for range sessions {
		dir = sessionFolder(t, tool)
		started := time.Now()
		took := tool.run(t, dir, "open", page.url)
		if tool.hasBar {
			took = max(took, page.bar.since(t, started))
		}
		result.opens = append(result.opens, took)
		time.Sleep(pause)
	}
	result.memory = memory(tool.daemons())
	result.status = medianOf(statusCalls, func() float64 { return tool.run(t, dir, tool.status...) })
	return result
}

// sessionFolder is a working directory whose session is closed afterwards.
func sessionFolder(t harness.T, tool tool) string {
	dir, err := os.MkdirTemp("", "bench-")
	harness.Must(t, err)
	t.Cleanup(func() {
		defer os.RemoveAll(dir)
		tool.run(t, dir, "close")
	})
	return dir
}

// trialOfTen returns a tool's trial with ten sessions. With -alone, the alternatives are not run and their results are zero.
func (b *bench) trialOfTen(name string) trial {
	if b.alone && name != gloss {
		return trial{opens: make([]float64, 10)}
	}
	if _, tried := b.trials[name]; !tried {
		b.trials[name] = b.try(name, 10)
	}
	return b.trials[name]
}

// compare returns a row for each alternative, comparing it with one of Gloss's measurements.
func (b *bench) compare(ours row, theirs func(trial) float64, overBaseline, overAgentBrowser float64) []row {
	first, second := ours, ours
	first.against, first.other, first.goal.better = baseline, theirs(b.trialOfTen(baseline)), overBaseline
	second.against, second.other, second.goal.better = agentBrowser, theirs(b.trialOfTen(agentBrowser)), overAgentBrowser
	if b.alone {
		return []row{ours}
	}
	return []row{first, second}
}

func measureOpen(b *bench) []row {
	opens := b.trialOfTen(gloss).opens
	cold := median([]float64{opens[0], b.try(gloss, 1).opens[0], b.try(gloss, 1).opens[0]})
	everyOpenIsCold := func(t trial) float64 { return median(t.opens) }
	return append(
		b.compare(row{what: "`open`, supervisor warm", figure: median(opens[1:]), unit: "ms"}, everyOpenIsCold, 8, 0),
		b.compare(row{what: "`open`, from nothing", figure: cold, unit: "ms"}, everyOpenIsCold, 2.5, 0)...)
}

func measureStatus(b *bench) []row {
	return b.compare(row{what: "`status`", figure: b.trialOfTen(gloss).status, unit: "ms"}, func(t trial) float64 { return t.status }, 8, 1)
}

func measureMemory(b *bench) []row {
	return b.compare(row{what: "Memory of ten sessions", figure: b.trialOfTen(gloss).memory, unit: "MB"}, func(t trial) float64 { return t.memory }, 3.8, 0)
}
