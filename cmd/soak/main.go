// Soak drives several real sessions through random actions, kills the supervisor,
// Chromium, renderers and the link to another machine in the middle of them, and checks every session against
// a model after each step: no acknowledged comment is lost or doubled, no
// verdict is invented, and every round that an agent answers was seen.
//
// A seed fixes the random choices. Whether an action beats the kill aimed at it
// is a real race, so two runs of one seed can part ways.
package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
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
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of the random choices")
	flag.IntVar(&o.kills, "kills", 200, "how many kills to survive")
	flag.IntVar(&o.sessions, "sessions", 3, "how many sessions to drive")
	flag.BoolVar(&o.verbose, "v", false, "print each step")
	flag.Parse()
	if o.sessions < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	os.Exit(harness.Main(harness.Program(func(t harness.T) {
		started := time.Now()
		counts := run(t, o)
		fmt.Printf("Seed %d, %d sessions, %v: nothing acknowledged was lost or doubled, no verdict was invented, and every answered round was seen.\n\n",
			o.seed, o.sessions, time.Since(started).Round(time.Second))
		counts.print(os.Stdout)
	})))
}

// tally counts what happened, by name.
type tally map[string]int

func (t tally) print(w io.Writer) {
	for _, name := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(w, "%6d  %s\n", t[name], name)
	}
}

// soak is one run.
type soak struct {
	t        harness.T
	world    *harness.World
	link     *harness.Link // to the other machine, which has every second session
	random   *rand.Rand
	victims  []victim // yet to be drawn
	sessions []*session
	counts   tally
	crashes  int // of Chromium, under this supervisor
}

func run(t harness.T, o options) tally {
	s := &soak{t: t, world: harness.Private(t), random: rand.New(rand.NewPCG(o.seed, 0)), counts: tally{}}
	machines := []*harness.World{s.world, s.world.OtherMachine()}
	s.link = s.world.Link("--exec", machines[1].RelayCommand())
	for i := range o.sessions {
		s.sessions = append(s.sessions, openSession(s, machines[i%2], i+1))
	}
	var steps []string
	finished := false
	defer func() {
		if !finished {
			t.Logf("seed %d failed at step %d, the last of:\n%s", o.seed, len(steps), strings.Join(steps[max(0, len(steps)-15):], "\n"))
		}
	}()

	for kills := 0; kills < o.kills; {
		session := s.sessions[s.random.IntN(len(s.sessions))]
		action, victim := s.chooseAction(session), s.chooseVictim()
		steps = append(steps, fmt.Sprintf("session %d: %s; kill: %s", session.number, action.name, victim))
		if o.verbose {
			t.Logf("%d, after %d kills: %s", len(steps), kills, steps[len(steps)-1])
		}
		s.step(session, action, victim)
		if victim != nobody {
			kills++
		}
	}
	finished = true
	return s.counts
}

// step takes one action, with a kill on its heels unless the victim is nobody, and then checks everything.
func (s *soak) step(session *session, action action, victim victim) {
	s.counts["actions: "+action.name]++
	// What an ended session makes of half an action is for the end-to-end tests to pin down.
	if victim == nobody || action.atomic || s.mayEndSessions(victim) {
		attempt := action.begin(session)
		harness.Until(s.t, action.name+" to be acknowledged", attempt.acknowledged)
		session.conclude(attempt, true)
		if victim != nobody {
			s.prepareKill(victim)()
		}
	} else {
		kill := s.prepareKill(victim)
		attempt := action.begin(session)
		acknowledged := s.waitBriefly(attempt)
		kill()
		session.conclude(attempt, acknowledged)
	}
	for _, each := range s.sessions {
		each.check()
	}
}

// waitBriefly gives an action anything from no time to enough, and reports whether it was acknowledged in that time.
// It returns at once if so, because that is when a kill would expose an early acknowledgement.
func (s *soak) waitBriefly(attempt attempt) bool {
	moment := time.Duration(max(0, s.random.IntN(300)-100)) * time.Millisecond
	for deadline := time.Now().Add(moment); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if attempt.acknowledged() {
			return true
		}
	}
	return false
}
