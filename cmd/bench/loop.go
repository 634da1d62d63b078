package main

import (
	"fmt"
	"time"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

const (
	statusCalls = 41
	rounds      = 9
)

func statusTime(t harness.T, app *harness.Project) float64 {
	return medianOf(statusCalls, func() float64 { return timed(t, app.Command("status")) })
}

func measureSubmit(b *bench) []row {
	app := b.world().OpenURL(serveHello(b.t).url)
	round := 0
	took := medianOf(rounds, func() float64 {
		round++
		app.Comment(fmt.Sprint("Round ", round))
		waiting := app.StartWaiting()
		submit := app.Tab.Settled("button", "Submit", 0).Centre()
		app.Tab.Hover(submit)
		app.Tab.MouseDown(submit)
		time.Sleep(harness.Dwell)
		pressed := time.Now()
		app.Tab.MouseUp(submit)
		printed := waiting.Result().Exits(0).Ended
		app.OK("ready", "--no-reload")
		return ms(printed.Sub(pressed))
	})
	return []row{{what: "Submit, until `wait` has printed", figure: took, unit: "ms", against: "`status`", other: statusTime(b.t, app), goal: goal{within: 3}}}
}

// plainTab shows a URL in a real window of a Chromium without Gloss.
func (b *bench) plainTab(url string) *browsertest.Tab {
	browser, err := browsertest.StartOn(b.display.Display)
	harness.Must(b.t, err)
	b.t.Cleanup(browser.Close)
	return browser.Open(b.t, url)
}

func measureManyComments(b *bench) []row {
	app := b.world().OpenURL(serveHello(b.t).url)
	app.Tab.Draft("")
	// Read the box's value directly. Reading the accessibility tree is far slower, and would dominate the measurement.
	var box struct{ Object struct{ ObjectID string } }
	harness.Must(b.t, app.Tab.Call("DOM.resolveNode", browsertest.Params{"backendNodeId": app.Tab.Find("textbox", harness.GeneralBox).Node}, &box))
	empty := func() bool {
		var answer struct{ Result struct{ Value bool } }
		harness.Must(b.t, app.Tab.Call("Runtime.callFunctionOn",
			browsertest.Params{"objectId": box.Object.ObjectID, "functionDeclaration": "function () { return this.value === '' }"}, &answer))
		return answer.Result.Value
	}

	time.Sleep(pause)
	var times []float64
	for i := range 300 {
		app.Tab.Insert(fmt.Sprintf("Comment %d, which is about as long as a real one tends to be.", i+1))
		app.Tab.Frames()
		started := time.Now()
		for app.Tab.Key("Enter"); !empty(); {
			if time.Since(started) > browsertest.Patience {
				b.t.Fatalf("comment %d was never added", i+1)
			}
		}
		times = append(times, ms(time.Since(started)))
	}
	if stored := len(app.State().Comments); stored != len(times) {
		b.t.Fatalf("%d of %d comments were stored", stored, len(times))
	}
	return []row{{what: "Adding comments 286 to 300", figure: median(times[285:]), unit: "ms", against: "1 to 15", other: median(times[:15]), goal: goal{within: 1.5}}}
}

func measureManySessions(b *bench) []row {
	world, page := b.world(), serveHello(b.t)
	statusWithMore := func(sessions int) float64 {
		var app *harness.Project
		for range sessions {
			app = world.Project()
			app.OK("open", page.url)
		}
		time.Sleep(2 * pause)
		return statusTime(b.t, app)
	}
	one := statusWithMore(1)
	return []row{{what: "`status` with 30 sessions", figure: statusWithMore(29), unit: "ms", against: "with one", other: one, goal: goal{within: 1.5}}}
}
