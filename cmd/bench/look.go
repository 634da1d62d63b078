package main

import (
	"fmt"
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

func measureLook(b *bench) []row {
	const pins = 10
	routes, pages := []string{"/orders", "/returns", "/drafts"}, harness.Pages{"/rows": ordersPage(2000)}
	for _, route := range routes {
		pages[route] = appPage
	}
	site, app := harness.Serve(b.t, pages), b.world().Project()
	b.withTab(app, func(app *harness.Project) {
		app.Open(site.URL + routes[0])
		for i := range pins {
			app.Tab.Navigate(site.URL + routes[i%len(routes)])
			app.Tab.Eval("drawn")
			app.Pin(fmt.Sprintf("tr:nth-child(%d) a", i+1), fmt.Sprint("Pin ", i))
		}
		app.Submit()
	})
	defer app.OK("close")
	site.Set("/rows", pages["/rows"]+`<style>a { color: green }</style>`) // The agent's change.
	plain := b.plainTab("about:blank")

	var bare, looks []float64
	for range rounds {
		time.Sleep(pause)
		started := time.Now()
		for _, route := range routes {
			plain.Navigate(site.URL + route)
			plain.Eval("drawn")
			plain.Do("Page.captureScreenshot", browsertest.Params{"optimizeForSpeed": true})
		}
		bare = append(bare, ms(time.Since(started)))

		time.Sleep(pause)
		started = time.Now()
		result := app.Gloss("look").Exits(0)
		looks = append(looks, ms(result.Ended.Sub(started)))
		var seen struct{ Comments []struct{ Screenshot string } }
		result.Decode(&seen)
		if len(seen.Comments) != pins || seen.Comments[pins-1].Screenshot == "" {
			b.t.Fatalf("not every pin was photographed: %s", result)
		}
	}
	return []row{{what: "`look` at ten pins on three routes", figure: median(looks), unit: "ms",
		against: "loading and photographing them", other: median(bare), goal: goal{within: 2}}}
}
