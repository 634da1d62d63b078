package main

import (
	"fmt"
	"strings"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// markupPage has 10,000 server-rendered elements, so the parser reports a mutation for each.
var markupPage = `<style>header { position: fixed; top: 0 }</style><header>Head</header><main>` +
	strings.Repeat(`<section class=group><ul class=list>`+
		strings.Repeat(`<li class=row><div class=card><a href="#"><b>Item</b></a><p>Some <i>words</i></p></div></li>`, 8)+
		`</ul></section>`, 200) + `</main>`

func measureReady(b *bench) []row {
	return []row{
		b.readyCost("`ready`, on an empty page", ""),
		b.readyCost("`ready`, 10,000 elements by script", busyPage(1000)),
		b.readyCost("`ready`, 10,000 elements as markup", markupPage),
	}
}

func (b *bench) readyCost(what, content string) row {
	page, app := serveHello(b.t), b.world().Project()
	var box, submit browsertest.Point
	b.withTab(app, func(app *harness.Project) {
		app.Open(page.url)
		box, submit = app.Tab.Settled("textbox", harness.GeneralBox, 0).Centre(), app.Tab.Find("button", "Submit").Centre()
	})
	defer app.OK("close")
	page.site.Set("/", helloHTML+content)
	ours := app.World.Attach(page.url)
	ours.Reload()
	plain := b.plainTab(page.url)
	defer plain.Close()

	var reloads, readies []float64
	for round := range rounds {
		plain.Do("Page.bringToFront", nil)
		time.Sleep(harness.Dwell)
		started := time.Now()
		plain.Do("Page.reload", nil)
		reloads = append(reloads, page.loaded.since(b.t, started))

		ours.Do("Page.bringToFront", nil)
		time.Sleep(harness.Dwell)
		ours.Click(box)
		ours.Type(fmt.Sprint("Round ", round))
		ours.Frames()
		ours.Click(submit)
		app.Phase("submitted")
		time.Sleep(harness.Dwell)
		started = time.Now()
		readies = append(readies, max(timed(b.t, app.Command("ready")), page.loaded.since(b.t, started), page.bar.since(b.t, started)))
		time.Sleep(harness.Dwell)
	}
	return row{what: what, figure: median(readies), unit: "ms",
		against: "1.2 × plain reload + `status`", other: 1.2*median(reloads) + statusTime(b.t, app), goal: goal{within: 1}}
}
