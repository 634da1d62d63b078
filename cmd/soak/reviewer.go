package main

// What the reviewer does in the bar.

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

func addComment(s *session) attempt {
	// Click near the box's left edge, because the box shrinks from the right when a notice appears in the bar.
	box := s.Tab.Settled("textbox", harness.GeneralBox, 0)
	s.Tab.Click(harness.Point{X: box.X + 20, Y: box.Centre().Y})
	text := s.nextText()
	s.Tab.Write(harness.GeneralBox, text)
	return enter(s, harness.GeneralBox, text, s.model.write(comment{body: text}))
}

func pinComment(s *session) attempt {
	return pin(s, fmt.Sprintf("li:nth-child(%d)", 1+s.soak.random.IntN(listItems)))
}

// saveAndPin pins a notice that appears only after a write, so a copy of the page must click Save to reach it.
func saveAndPin(s *session) attempt {
	if s.Tab.Find("button", "Select").Pressed {
		s.Tab.Press("Interact")
		s.Tab.FindWhen("button", "Select", "off", func(button harness.Control) bool { return !button.Pressed })
	}
	s.Tab.ClickOn("#save")
	s.saves++
	s.until("the app to save", func() bool { return len(s.Site.Writes()) >= s.saves*writesPerSave })
	s.Tab.WaitFor("!notice.hidden")
	return pin(s, "#notice")
}

func pin(s *session, element string) attempt {
	// Click near the element's left edge. Its markers spread from the right, and a dozen of them can cover its centre.
	box := s.Tab.Box(element)
	s.Tab.Pick(harness.Point{X: box.X + 10, Y: box.Centre().Y})
	text := s.nextText()
	s.Tab.Write(harness.PinBox, text)
	return enter(s, harness.PinBox, text, s.model.write(comment{body: text, pinned: true}))
}

// enter adds the text that is in a box.
func enter(s *session, box, text string, after review) attempt {
	s.Tab.Key("Enter")
	added := acknowledgedByCount(s, after)
	added.box, added.text = box, text
	return added
}

func deleteComment(s *session) attempt {
	s.Tab.Press(s.model.listButton())
	pressInList(s, "Delete comment", 0)
	return acknowledgedByCount(s, s.model.deleteUnsent())
}

func replyInThread(s *session) attempt {
	s.Tab.Press(s.model.listButton())
	thread := pressInOneOf(s, "Reply", s.model.repliable())
	box, text := replyBox+strings.TrimPrefix(thread, "c"), s.nextText()
	s.Tab.Write(box, text)
	return enter(s, box, text, s.model.replyIn(thread, text))
}

func switchLive(s *session) attempt {
	after := s.model.switchLive()
	s.Tab.Press("More")
	s.Tab.Click(s.Tab.Settled("switch", "Live", 0).Centre())
	return acknowledgedByCount(s, after)
}

func resolve(s *session) attempt {
	s.Tab.Press(s.model.listButton())
	return acknowledgedByResolvedCount(s, s.model.resolve(pressInOneOf(s, "Resolve", s.model.resolvable())))
}

func reopenThread(s *session) attempt {
	s.Tab.Press(s.model.listButton())
	pressInList(s, s.model.resolvedButton(), 0)
	return acknowledgedByResolvedCount(s, s.model.reopen(pressInOneOf(s, "Reopen", s.model.reopenable())))
}

// pressInOneOf presses the button in one of threads, which are in the list's order, and returns the thread that it
// chose.
func pressInOneOf(s *session, button string, threads []string) string {
	nth := s.soak.random.IntN(len(threads))
	pressInList(s, button, nth)
	return threads[nth]
}

// pressInList uses the keyboard, because rows scroll out of sight, and move when their pictures arrive.
func pressInList(s *session, button string, nth int) {
	s.Tab.Do("DOM.focus", browsertest.Params{"backendNodeId": s.Tab.Settled("button", button, nth).Node})
	s.Tab.Key("Enter")
}

func press(s *session, button string, after review) attempt {
	s.Tab.Press(button)
	return acknowledgedByCount(s, after)
}

// acknowledgedByCount is an attempt that the bar acknowledges by changing its count of unsent comments, its round or its Live badge.
func acknowledgedByCount(s *session, after review) attempt {
	return attempt{after: after, acknowledged: func() bool {
		controls, _ := s.Tab.Controls() // A bar that cannot be read has not acknowledged.
		return slices.ContainsFunc(controls, isButton(after.listButton())) && after.compareIdentity(controls) == nil
	}}
}

// acknowledgedByResolvedCount is an attempt that the list acknowledges by changing its count of resolved threads.
func acknowledgedByResolvedCount(s *session, after review) attempt {
	return attempt{after: after, acknowledged: func() bool {
		controls, err := s.Tab.Controls()
		if len(after.resolved) == 0 {
			return err == nil && !slices.ContainsFunc(controls, isButton(s.model.resolvedButton()))
		}
		return slices.ContainsFunc(controls, isButton(after.resolvedButton()))
	}}
}

// approve also confirms, if the bar asks because of an open question or a missing After picture.
func approve(s *session) attempt {
	s.Tab.Press("Approve")
	confirm := sync.OnceFunc(func() { s.Tab.Press("Approve anyway") })
	return attempt{after: s.model.in("approved"), acknowledged: func() bool {
		text, _ := s.Tab.Text() // A bar that cannot be read has not acknowledged.
		if strings.Contains(text, "Approve anyway") {
			confirm()
		}
		return strings.Contains(text, "Approved")
	}}
}

// closeWindow closes the reviewer's tab, which must end the session even while a look has its own tab open.
func closeWindow(s *session) attempt {
	if s.soak.random.IntN(2) == 0 {
		closeDuringLook(s)
	} else {
		s.Tab.Close()
	}
	s.reopen()
	return done(s)
}
