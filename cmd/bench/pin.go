package main

import (
	"fmt"
	"strings"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

// ordersPage returns a table with about the given number of elements. Each row has unique text and an identical button.
func ordersPage(elements int) string {
	var page strings.Builder
	page.WriteString(`<style>td { padding: 8px 16px } tr:hover { background: #eee }</style><h1>Orders</h1><table><tbody>`)
	for row := range elements / 10 {
		fmt.Fprintf(&page, `<tr><td><a href="/orders/%[1]d">Order %[1]d</a></td><td>Customer %[2]d</td>`+
			`<td><span class=badge>Paid</span></td><td>%[3]d.00</td><td><button>Edit</button></td><td></td></tr>`, 1000+row, row*7%997, row*13%500)
	}
	return page.String() + `</tbody></table>`
}

func measurePin(b *bench) []row {
	return []row{{what: "A pin on 50,000 elements", figure: b.pinCost(50_000), unit: "ms",
		against: "on 500", other: b.pinCost(500), goal: goal{within: 3}}}
}

// pinCost is Chromium's processor time from a click until the comment is stored and has its marker.
func (b *bench) pinCost(elements int) float64 {
	site, app := harness.Serve(b.t, harness.Pages{"/": ordersPage(elements)}), b.world().Project()
	app.OK("open", site.URL)
	defer app.OK("close")
	tab, chromium := app.World.Attach(site.URL), app.World.Chromiums()[0].PID
	tab.WaitFor("document.readyState === 'complete'")
	time.Sleep(pause)
	tab.Key("S", browsertest.Alt, browsertest.Shift)

	pins := 0
	return medianOf(rounds, func() float64 {
		pins++
		at := tab.Box(fmt.Sprintf("tr:nth-child(%d) %s", pins, []string{"a", ".badge", "button"}[pins%3])).Centre()
		tab.Run("document.activeElement.blur()")
		tab.Hover(at)
		time.Sleep(pause)
		before := processorTime(chromium)
		tab.Click(at)
		tab.WaitFor("document.activeElement.localName === 'gloss-bar'") // Looking for the box would turn on the accessibility tree.
		body := fmt.Sprint("Pin ", pins)
		tab.Insert(body)
		tab.Key("Enter")
		if app.Stored(body).Pin.Screenshot == "" {
			b.t.Fatalf("pin %d has no picture", pins)
		}
		time.Sleep(harness.Dwell)
		tab.Frames()
		return processorTime(chromium) - before
	})
}
