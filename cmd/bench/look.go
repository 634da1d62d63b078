package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// appPage draws itself from data that it fetches, as most apps do.
const appPage = `<style>td { padding: 8px 16px }</style><h1></h1><table><tbody></tbody></table><script>
	window.drawn = fetch('/rows').then((response) => response.text()).then((rows) => {
		document.querySelector('h1').textContent = location.pathname;
		document.querySelector('tbody').outerHTML = rows;
	});
</script>`

var lookRoutes = []string{"/orders", "/returns", "/drafts"}

func measureLook(b *bench) []row {
	ten, hundred := b.timeLooks(10, rounds), b.timeLooks(100, 3)
	return []row{
		{what: "`look` at ten pins on three routes", figure: ten.look, unit: "ms", against: "loading and photographing them", other: ten.bare, goal: goal{within: 2.5}},
		{what: "`look` at 100 pins, all reached", figure: hundred.look, unit: "ms", against: "at ten", other: ten.look, goal: goal{within: 8}},
		{what: "`ready`, until ten slides have pictures", figure: ten.ready, unit: "ms", against: "the look before it", other: ten.look, goal: goal{within: 0.25}},
	}
}

// lookTimes are in milliseconds.
type lookTimes struct {
	look float64
	// bare is how long a plain browser takes to load the pins' routes and take a screenshot of each.
	bare float64
	// ready is how long `gloss ready` takes after the last look. The bar has that look's pictures before the command exits.
	ready float64
}

func (b *bench) timeLooks(pins, times int) lookTimes {
	const loads = 10
	cells := []string{"a", "td:nth-child(2)", ".badge", "td:nth-child(4)", "button"}[:min(pins/loads, 5)]
	pages := harness.Pages{"/rows": ordersPage(2000)}
	for _, route := range lookRoutes {
		pages[route] = appPage
	}
	site, app := harness.Serve(b.t, pages), b.world().Project()
	b.withTab(app, func(app *harness.Project) {
		// The reviewer makes ten page loads, cycling through the three routes, and writes a tenth of the comments after each load.
		app.Open(site.URL + lookRoutes[0])
		for i := range pins {
			load, nth := i/(pins/loads), i%(pins/loads)
			if nth == 0 {
				app.Tab.Navigate(site.URL + lookRoutes[load%len(lookRoutes)])
				app.Tab.Eval("drawn")
			}
			app.Pin(fmt.Sprintf("tr:nth-child(%d) %s", 1+load+nth/len(cells), cells[nth%len(cells)]), fmt.Sprint("Pin ", i))
		}
		app.Submit()
	})
	defer app.OK("close")
	site.Set("/rows", pages["/rows"]+"<style>"+strings.Join(cells, ", ")+" { color: green }</style>") // The agent's change.
	plain := b.plainTab("about:blank")
	defer plain.Close()

	var bares, looks []float64
	for range times {
		time.Sleep(pause)
		started := time.Now()
		for _, route := range lookRoutes {
			plain.Navigate(site.URL + route)
			plain.Eval("drawn")
			plain.Do("Page.captureScreenshot", browsertest.Params{"optimizeForSpeed": true})
		}
		bares = append(bares, ms(time.Since(started)))

		time.Sleep(pause)
		started = time.Now()
		result := app.Gloss("look").Exits(0)
		looks = append(looks, ms(result.Ended.Sub(started)))
		var seen struct{ Comments []seenComment }
		result.Decode(&seen)
		if len(seen.Comments) != pins || slices.ContainsFunc(seen.Comments, seenComment.wasMissed) {
			b.t.Fatalf("not every pin was photographed and seen to have changed: %s", result)
		}
	}
	time.Sleep(pause)
	started := time.Now()
	ready := ms(app.Gloss("ready").Exits(0).Ended.Sub(started))
	return lookTimes{median(looks), median(bares), ready}
}

type seenComment struct {
	Changed    bool
	Screenshot string
}

func (c seenComment) wasMissed() bool { return !c.Changed || c.Screenshot == "" }
