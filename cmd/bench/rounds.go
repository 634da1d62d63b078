package main

import (
	"fmt"
	"slices"
	"time"

	"gloss/cmd/internal/harness"
)

// measureMemoryAfterRounds compares ten idle sessions before and after some rounds with looks. Each has a comment from
// the start, so that both figures include the scripts for picking and for markers.
func measureMemoryAfterRounds(b *bench) []row {
	const sessions, roundsEach = 10, 2
	// The windowless browser exits after 20 s, and Chromium collects the garbage of an idle page within a minute.
	const idle = time.Minute
	world, site := b.world(), harness.Serve(b.t, nil)
	apps := make([]*harness.Project, sessions)
	pin := func(i, round int) {
		b.withTab(apps[i], func(app *harness.Project) {
			app.OK("open") // Brings its window to the front.
			app.FindTab()
			app.Pin(fmt.Sprint("h", round), fmt.Sprint("Round ", round))
			app.Submit()
		})
	}
	for i := range apps {
		path := fmt.Sprintf("/%d/", i)
		site.Set(path, "<h1>Hello</h1><h2>Again</h2>")
		apps[i] = world.Project()
		apps[i].URL = site.URL + path
		apps[i].OK("open", apps[i].URL)
		defer apps[i].OK("close")
		pin(i, 1)
	}
	time.Sleep(idle)
	before := memory([]int{world.SupervisorPID()})

	for round := 1; round <= roundsEach; round++ {
		for i, app := range apps {
			if round > 1 {
				pin(i, round)
			}
			app.OK("look")
			app.OK("ready")
			awaitAfters(app)
		}
	}
	time.Sleep(idle)
	after := memory([]int{world.SupervisorPID()})
	return []row{{what: "Ten idle sessions, after two rounds", figure: after, unit: "MB", against: "before any look", other: before, goal: goal{within: 1.1}}}
}

func awaitAfters(app *harness.Project) {
	app.StateWhen("every comment has its After", func(state harness.State) bool {
		return !slices.ContainsFunc(state.Comments, func(c harness.Comment) bool { return c.After == nil })
	})
}
