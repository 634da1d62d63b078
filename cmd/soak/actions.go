package main

import (
	"slices"

	"gloss/cmd/internal/harness"
)

// action is something that the reviewer or the agent may do.
type action struct {
	name     string
	weight   int
	possible func(*session) bool
	begin    func(*session) attempt // returns as soon as the last input has been given
	atomic   bool                   // a kill comes after it, not during it
	copies   bool                   // it makes Gloss load a copy of the page
}

// attempt is an action in progress.
type attempt struct {
	after        review      // the expected review once it is done
	acknowledged func() bool // whether the bar or the command has said by now that it is done
	box, text    string      // set if the action adds a comment

	command *harness.Running // set if the action is an agent's command
	// judge checks the command's result, and reports whether the review must now equal after. disturbed means that a
	// kill came before the acknowledgement.
	judge func(result harness.Result, disturbed bool) (done bool)
}

var actions = []action{
	{name: "add a comment", weight: 4, possible: always, begin: addComment},
	{name: "pin a comment", weight: 2, possible: always, begin: pinComment},
	{name: "save and pin", weight: 3, possible: always, begin: saveAndPin, copies: true},
	{name: "delete a comment", weight: 2, begin: deleteComment,
		possible: func(s *session) bool { return s.model.unsent() == 1 }},
	{name: "submit", weight: 14,
		possible: func(s *session) bool { return s.model.phase == "reviewing" && s.model.unsent() > 0 },
		begin:    func(s *session) attempt { return press(s, "Submit", s.model.submit()) }},
	{name: "take back", weight: 4,
		possible: func(s *session) bool { return s.model.phase == "submitted" && !s.model.delivered },
		begin:    func(s *session) attempt { return press(s, "Take back", s.model.takeBack()) }},
	{name: "restore", weight: 10,
		possible: func(s *session) bool { return len(s.model.offered) > 0 },
		begin:    func(s *session) attempt { return press(s, s.restoreButton(), s.model.restore()) }},
	{name: "reply in a thread", weight: 5, begin: replyInThread,
		possible: func(s *session) bool { return len(s.model.repliable()) > 0 }},
	{name: "resolve", weight: 3, begin: resolve,
		possible: func(s *session) bool { return len(s.model.resolvable()) > 0 }},
	{name: "reopen", weight: 3, begin: reopenThread,
		possible: func(s *session) bool { return len(s.model.resolved) > 0 }},
	{name: "type through ready", weight: 5, possible: (*session).agentHasRound, begin: typeThroughReady},
	{name: "approve", weight: 3, begin: approve,
		possible: func(s *session) bool {
			return s.model.phase == "reviewing" && s.model.unsent() == 0 && len(s.model.offered) == 0
		}},
	{name: "switch live mode", weight: 2, possible: always, begin: switchLive},
	{name: "close the window", weight: 1, possible: always, begin: closeWindow, atomic: true},

	{name: "wait", weight: 12, begin: wait,
		possible: func(s *session) bool { return s.waiting == nil && s.model.phase != "working" && !s.agentHasRound() }},
	{name: "working", weight: 5, possible: (*session).agentHasRound,
		begin: func(s *session) attempt { return answerRound(s, "working", s.model.in("working")) }},
	{name: "ready", weight: 10, possible: (*session).agentHasRound,
		begin: func(s *session) attempt { return answerRound(s, "ready", s.model.ready()) }},
	{name: "reply", weight: 6, begin: agentReply,
		possible: func(s *session) bool { return len(s.model.collected()) > 0 }},
	{name: "set live mode", weight: 1, possible: always, begin: setLive},
	{name: "look", weight: 2, possible: always, begin: look, copies: true},
	{name: "answer with no round", weight: 1, begin: strayCommand,
		possible: func(s *session) bool { return s.model.phase == "reviewing" }},
	{name: "answer an unseen round", weight: 8, begin: strayCommand,
		possible: func(s *session) bool { return s.model.phase == "submitted" && !s.model.seen }},
}

// chooseAction picks a random possible action. If the windowless browser is the victim, it picks one that uses that
// browser.
func (s *soak) chooseAction(session *session, victim victim) action {
	var weighted []action
	for _, each := range actions {
		if each.possible(session) && (each.copies || victim != windowless) {
			weighted = append(weighted, slices.Repeat([]action{each}, each.weight)...)
		}
	}
	return oneOf(s.random, weighted)
}

func always(*session) bool { return true }

// done returns an attempt that is already acknowledged and does not change the review.
func done(s *session) attempt {
	return attempt{after: s.model, acknowledged: func() bool { return true }}
}
