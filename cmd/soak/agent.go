package main

// What the agent does with the commands.

import (
	"fmt"
	"net/http"

	"gloss/cmd/internal/harness"
)

// wait starts a `gloss wait` in the background. When that ends, its result is checked against the model.
func wait(s *session) attempt {
	s.waiting = s.StartWaiting()
	return done(s)
}

// command runs a command that must succeed unless a kill interrupts it. succeeded, which may be nil, checks a
// successful result.
func command(s *session, after review, succeeded func(harness.Result), args ...string) attempt {
	running := s.Start(args...)
	return attempt{after: after, command: running, acknowledged: running.Finished, judge: func(result harness.Result, disturbed bool) bool {
		if disturbed && result.Code != 0 {
			return false
		}
		if result.Exits(0); succeeded != nil {
			succeeded(result)
		}
		return true
	}}
}

func answerRound(s *session, word string, after review) attempt {
	return command(s, after, func(harness.Result) { s.must(s.model.checkAnswer()) }, word)
}

func agentReply(s *session) attempt {
	s.written++
	to := oneOf(s.soak.random, s.model.collected())
	reply := harness.Reply{Status: oneOf(s.soak.random, []string{"done", "declined", "question", "answered"}), Body: fmt.Sprint("answer ", s.written)}
	return command(s, s.model.answer(to, reply), nil, "reply", to.id, "--status", reply.Status, reply.Body)
}

// setLive turns live mode on or off through the API, as a program would.
func setLive(s *session) attempt {
	on := !s.model.live
	if answer := s.API("POST", "/api/live", map[string]bool{"live": on}); answer.Status != http.StatusOK {
		s.must(fmt.Errorf("POST /api/live answered %+v", answer))
	}
	return attempt{after: s.model.setLive(on), acknowledged: func() bool { return true }}
}

// strayCommand runs working or ready when it is not the agent's turn. It must be refused and change nothing.
func strayCommand(s *session) attempt {
	running := s.Start(oneOf(s.soak.random, []string{"working", "ready"}))
	return attempt{after: s.model, command: running, acknowledged: running.Finished, judge: func(result harness.Result, disturbed bool) bool {
		reason := "gloss wait"
		if disturbed {
			reason = ""
		}
		result.Fails(1, reason)
		return true
	}}
}
