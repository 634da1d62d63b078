package main

import (
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func measurePageLoad(b *bench) []row {
	return []row{b.loadCost("Loading an empty page", ""), b.loadCost("Loading 10,000 elements", markupPage)}
}

// loadCost compares the main thread's processor time for a reload, with and without the script that runs in every page.
func (b *bench) loadCost(what, content string) row {
	const reloads = 21
	site, app := harness.Serve(b.t, harness.Pages{"/": "<h1>Hello</h1>" + content}), b.world().Project()
	app.OK("open", site.URL)
	defer app.OK("close")
	ours := app.World.Attach(site.URL)
	var size harness.Size
	ours.EvalInto("({width: innerWidth, height: innerHeight})", &size)
	plain := b.plainTab(site.URL)
	defer plain.Close()
	plain.Resize(size.Width, size.Height-44)

	var with, without []float64
	for range reloads {
		with = append(with, b.reloadTime(ours.Tab, "document.querySelector('gloss-bar')"))
		without = append(without, b.reloadTime(plain, "true"))
	}
	return row{what: what, figure: median(with), unit: "ms", against: "the page alone", other: median(without), isCost: true}
}

// reloadTime is the main thread's processor time from a reload until the page is idle. The page must then meet the condition.
func (b *bench) reloadTime(tab *browsertest.Tab, condition string) float64 {
	tab.Do("Page.bringToFront", nil) // A covered window draws no frames.
	tab.Frames()
	spent := b.cpuTime(tab, "ThreadTime", func() {
		tab.Do("Page.reload", nil)
		time.Sleep(pause / 2) // Polling would add to the measured time.
	})
	tab.WaitFor("document.readyState === 'complete' && !!" + condition)
	return spent
}
