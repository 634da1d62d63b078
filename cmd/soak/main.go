// Soak drives several real sessions through random actions, kills the supervisor, either Chromium, renderers and the link
// to another machine in the middle of them, and checks every session against a model after each step: no
// acknowledged comment is lost or doubled, no verdict is invented, every round that an agent answers was seen, and the
// app's server gets no write from Gloss.
//
// A seed fixes the random choices. Whether an action beats the kill aimed at it
// is a real race, so two runs of one seed can differ.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"gloss/cmd/internal/harness"
)

type options struct {
	seed            uint64
	kills, sessions int
	verbose         bool
}

func main() {
	var o options
	flag.Uint64Var(&o.seed, "seed", 1, "the first seed of the random choices")
	seeds := flag.Int("seeds", 1, "how many seeds to run side by side, each with a supervisor of its own")
	flag.IntVar(&o.kills, "kills", 200, "how many kills each seed must survive")
	flag.IntVar(&o.sessions, "sessions", 3, "how many sessions each seed drives, from 2")
	flag.BoolVar(&o.verbose, "v", false, "print each step")
	flag.Parse()
	if o.sessions < 2 || *seeds < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	os.Exit(harness.Main(harness.Program(func(t harness.T) { runSeeds(t, o, *seeds) })))
}

// runSeeds lets the other seeds finish when one fails, and counts only those that passed.
func runSeeds(t harness.T, first options, seeds int) {
	harness.Binary(t) // Build first, so that the build is not timed.
	started, total := time.Now(), tally{}
	var held []uint64
	var mu sync.Mutex
	var running sync.WaitGroup
	for i := range seeds {
		o := first
		o.seed += uint64(i)
		running.Go(func() {
			var counts tally
			if !harness.Scope(func(t harness.T) { counts = run(t, o) }) {
				t.Errorf("seed %d", o.seed)
				return
			}
			mu.Lock()
			defer mu.Unlock()
			held = append(held, o.seed)
			total.merge(counts)
		})
	}
	running.Wait()
	if len(held) == 0 {
		return
	}
	slices.Sort(held)
	fmt.Printf("%s\nSeeds %v, %d sessions each, %v: nothing acknowledged was lost or doubled, no verdict was invented, every answered round was seen, and Gloss sent the app no write.\n",
		total, held, first.sessions, time.Since(started).Round(time.Second))
}
