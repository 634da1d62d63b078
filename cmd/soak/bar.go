package main

// Checking the bar against the model.

import (
	"fmt"
	"slices"
	"strings"

	"gloss/cmd/internal/harness"
)

// replyBox is the name of a thread's reply box, without the thread's number at the end.
const replyBox = "Reply to comment "

func (r review) listButton() string { return fmt.Sprintf("Comments (%d)", r.unsent()) }

func (r review) resolvedButton() string { return fmt.Sprintf("Resolved (%d)", len(r.resolved)) }

func (s *session) restoreButton() string { return "Restore " + plural(len(s.model.offered), "comment") }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func isButton(name string) func(harness.Control) bool {
	return func(control harness.Control) bool { return control.Role == "button" && control.Name == name }
}

// checkBar waits until the bar agrees with the model, and leaves it ready for the next action.
func (s *session) checkBar() {
	var controls []harness.Control
	harness.Eventually(s.soak.t, fmt.Sprintf("the bar of session %d", s.number), func() (err error) {
		if controls, err = s.Tab.Controls(); err != nil {
			return err
		}
		return s.compareBar(controls)
	})
	for _, panel := range []string{s.model.listButton(), "More"} {
		if controls[slices.IndexFunc(controls, isButton(panel))].Expanded {
			s.Tab.Press(panel)
			s.Tab.FindWhen("button", panel, "closed", func(button harness.Control) bool { return !button.Expanded })
		}
	}
}

// compareIdentity checks the round and the Live badge.
func (r review) compareIdentity(controls []harness.Control) error {
	var words []string
	for _, control := range controls {
		if control.Role == "StaticText" {
			words = append(words, control.Name)
		}
	}
	if slices.ContainsFunc(controls, func(c harness.Control) bool { return c.Role == "switch" }) {
		if at := slices.Index(words, "Live"); at >= 0 {
			words = slices.Delete(words, at, at+1) // The menu's switch has the same word.
		}
	}
	if !slices.Contains(words, fmt.Sprint("Round ", r.round)) || slices.Contains(words, "Live") != r.live {
		return fmt.Errorf("it says %q in round %d, with live %v", words, r.round, r.live)
	}
	return nil
}

func (s *session) compareBar(controls []harness.Control) error {
	wanted := []string{s.model.listButton()}
	if len(s.model.offered) > 0 {
		wanted = append(wanted, s.restoreButton())
	}
	if open := s.model.openQuestions(); open > 0 && s.model.phase == "reviewing" {
		wanted = append(wanted, plural(open, "question"))
	}
	var buttons, boxes []string
	for _, control := range controls {
		switch control.Role {
		case "button":
			buttons = append(buttons, control.Name)
		case "textbox":
			if control.Name != "Width" { // That one is in the menu, and holds no comment.
				boxes = append(boxes, control.Name+": "+control.Value)
			}
		}
	}
	for _, name := range wanted {
		if !slices.Contains(buttons, name) {
			return fmt.Errorf("it has no %q, only %q", name, buttons)
		}
	}
	// Text that reappeared in a box after being added would be sent again with the next round.
	if got := strings.Join(boxes, "\n"); got != harness.GeneralBox+": " {
		return fmt.Errorf("its boxes are %q", boxes)
	}
	return s.model.compareIdentity(controls)
}
