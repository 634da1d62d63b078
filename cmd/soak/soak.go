package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"gloss/cmd/internal/harness"
)

// soak is the run of one seed.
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
	for _, session := range s.sessions {
		session.provokeRepeat()
	}
	var steps []string
	kills, started := 0, time.Now()
	defer func() {
		if kills < o.kills {
			t.Logf("seed %d failed after %d kills, at step %d, the last of:\n%s", o.seed, kills, len(steps), strings.Join(steps[max(0, len(steps)-15):], "\n"))
		}
	}()

	for kills < o.kills {
		session, victim := oneOf(s.random, s.sessions), s.chooseVictim()
		next := step{session, s.chooseAction(session, victim), victim, s.chooseFlooder(session)}
		steps = append(steps, next.String())
		if o.verbose {
			t.Logf("seed %d, %.2f s, %d kills: %v", o.seed, time.Since(started).Seconds(), kills, next)
		}
		s.take(next)
		if next.victim == nobody {
			continue
		}
		if kills++; kills%100 == 0 {
			t.Logf("seed %d: %d kills in %v", o.seed, kills, time.Since(started).Round(time.Second))
		}
	}
	for _, session := range s.sessions {
		s.counts.add("clicks on Save", "by the reviewer", session.saves)
		s.counts.add("clicks on Save", "repeated in a copy", session.Site.Hits(afterSave)-session.saves)
	}
	return s.counts
}

func oneOf[V any](random *rand.Rand, choices []V) V { return choices[random.IntN(len(choices))] }

// step is one action, followed at once by a kill unless the victim is nobody.
type step struct {
	session *session
	action  action
	victim  victim
	flooder *session // whose page floods meanwhile; may be nil
}

func (s step) String() string {
	text := fmt.Sprintf("session %d: %s; kill: %s", s.session.number, s.action.name, s.victim)
	if s.flooder != nil {
		text += fmt.Sprintf("; session %d floods", s.flooder.number)
	}
	return text
}

// take takes a step, and then checks every session.
func (s *soak) take(step step) {
	session, action := step.session, step.action
	s.counts.count("actions", action.name)
	if step.flooder != nil {
		step.flooder.flood()
	}
	switch {
	case step.victim == windowless:
		s.killWindowless(session, action)
	case step.victim == nobody || action.atomic:
		session.complete(action.begin(session))
		if step.victim != nobody {
			s.prepareKill(step.victim)()
		}
	default:
		kill := s.prepareKill(step.victim)
		attempt := action.begin(session)
		acknowledged := s.waitBriefly(attempt)
		kill()
		session.conclude(attempt, acknowledged)
	}
	if step.flooder != nil {
		step.flooder.endFlood()
	}
	for _, each := range s.sessions {
		each.check()
	}
}

// waitBriefly waits a random time, from zero to long enough for the action, and reports whether the action was
// acknowledged. It returns as soon as it is, because a kill at that moment would expose an acknowledgement that came
// too early.
func (s *soak) waitBriefly(attempt attempt) bool {
	moment := time.Duration(max(0, s.random.IntN(300)-100)) * time.Millisecond
	for deadline := time.Now().Add(moment); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if attempt.acknowledged() {
			return true
		}
	}
	return false
}
