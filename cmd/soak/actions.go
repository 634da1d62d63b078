package main

import (
	"fmt"
	"strings"

	"gloss/cmd/internal/harness"
)

// action is something that the reviewer or the agent may do.
type action struct {
	name     string
	weight   int
	possible func(*session) bool
	begin    func(*session) attempt // returns as soon as the last input has been given
	atomic   bool                   // a kill comes after it, not during it
}

// attempt is an action that is under way.
type attempt struct {
	after        review           // what it leads to
	acknowledged func() bool      // whether the bar or the command has said by now that it is done
	command      *harness.Running // if it is the agent's
	stray        bool             // the command must be refused
	box, text    string           // if it adds a comment
}

var actions = []action{
	{name: "add a comment", weight: 6, possible: always, begin: addComment},
	{name: "pin a comment", weight: 4, possible: always, begin: pinComment},
	{name: "delete a comment", weight: 2, begin: deleteComment,
		possible: func(s *session) bool { return s.model.unsent() == 1 }},
	{name: "submit", weight: 10,
		possible: func(s *session) bool { return s.model.phase == "reviewing" && s.model.unsent() > 0 },
		begin:    func(s *session) attempt { return press(s, "Submit", s.model.submit()) }},
	{name: "take back", weight: 4,
		possible: func(s *session) bool { return s.model.phase == "submitted" && !s.model.delivered },
		begin:    func(s *session) attempt { return press(s, "Take back", s.model.takeBack()) }},
	{name: "restore", weight: 10,
		possible: func(s *session) bool { return len(s.model.offered) > 0 },
		begin:    func(s *session) attempt { return press(s, s.restoreButton(), s.model.restore()) }},
	{name: "approve", weight: 3, begin: approve,
		possible: func(s *session) bool { return s.model.phase == "reviewing" && s.model.unsent() == 0 }},
	{name: "close the window", weight: 1, possible: always, begin: closeWindow, atomic: true},

	{name: "wait", weight: 8, begin: wait,
		possible: func(s *session) bool { return s.waiting == nil && s.model.phase != "working" && !s.agentHasRound() }},
	{name: "working", weight: 8, possible: (*session).agentHasRound,
		begin: func(s *session) attempt { return agentCommand(s, "working", s.model.in("working")) }},
	{name: "ready", weight: 12, possible: (*session).agentHasRound,
		begin: func(s *session) attempt { return agentCommand(s, "ready", s.model.ready()) }},
	{name: "answer with no round", weight: 1, begin: strayCommand,
		possible: func(s *session) bool { return s.model.phase == "reviewing" }},
	{name: "answer an unseen round", weight: 12, begin: strayCommand,
		possible: func(s *session) bool { return s.model.phase == "submitted" && !s.model.seen }},
}

func (s *soak) chooseAction(session *session) action {
	var weighted []action
	for _, action := range actions {
		for i := 0; i < action.weight && action.possible(session); i++ {
			weighted = append(weighted, action)
		}
	}
	return weighted[s.random.IntN(len(weighted))]
}

func always(*session) bool { return true }

func addComment(s *session) attempt {
	s.Tab.Click(s.Tab.Settled("textbox", harness.GeneralBox, 0).Centre())
	return write(s, harness.GeneralBox)
}

func pinComment(s *session) attempt {
	s.Tab.Pick(s.Tab.Box(fmt.Sprintf("li:nth-child(%d)", 1+s.soak.random.IntN(listItems))).Centre())
	return write(s, harness.PinBox)
}

func write(s *session, box string) attempt {
	s.written++
	text := fmt.Sprintf("note %d.%d.", s.number, s.written)
	s.Tab.Write(box, text)
	s.Tab.Key("Enter")
	added := acknowledgedByCount(s, s.model.add(text, box == harness.PinBox))
	added.box, added.text = box, text
	return added
}

func deleteComment(s *session) attempt {
	s.Tab.Press(s.listButton())
	return press(s, "Delete comment", s.model.deleteUnsent())
}

func press(s *session, button string, after review) attempt {
	s.Tab.Press(button)
	return acknowledgedByCount(s, after)
}

// acknowledgedByCount is an attempt that the bar acknowledges by changing its count of unsent comments.
func acknowledgedByCount(s *session, after review) attempt {
	return attempt{after: after, acknowledged: func() bool {
		_, err := s.Tab.Peek("button", fmt.Sprintf("Comments (%d)", after.unsent()))
		return err == nil
	}}
}

func approve(s *session) attempt {
	s.Tab.Press("Approve")
	return attempt{after: s.model.in("approved"), acknowledged: func() bool {
		text, _ := s.Tab.Text() // A bar that cannot be read has said nothing.
		return strings.Contains(text, "Approved")
	}}
}

func closeWindow(s *session) attempt {
	s.Tab.Close()
	s.reopen()
	return attempt{after: s.model, acknowledged: func() bool { return true }}
}

// wait leaves the agent waiting. Whenever that ends, the session holds it to the model.
func wait(s *session) attempt {
	s.waiting = s.StartWaiting()
	return attempt{after: s.model, acknowledged: func() bool { return true }}
}

func agentCommand(s *session, word string, after review) attempt {
	command := s.Start(word)
	return attempt{after: after, command: command, acknowledged: func() bool { return command.Finished() && command.Result().Code == 0 }}
}

// strayCommand is an agent speaking out of turn, which must be refused and change nothing.
func strayCommand(s *session) attempt {
	command := s.Start([]string{"working", "ready"}[s.soak.random.IntN(2)])
	return attempt{after: s.model, command: command, stray: true, acknowledged: command.Finished}
}
