package main

import (
	"fmt"

	"gloss/cmd/internal/harness"
)

// typeThroughReady types a comment across the reload that a ready causes: before the typing pause, while the server
// delays the page, and as soon as the new page appears. Every keystroke must be kept.
func typeThroughReady(s *session) attempt {
	text, tab := s.nextText(), s.Tab
	tab.Draft(text[:2])
	oldPage := tab.Eval("String(performance.timeOrigin)")
	asked, release := s.hold("/")
	ready := answerRound(s, "ready", s.model.ready())
	tab.Type(text[2:4])
	s.until("the reload", asked)
	tab.Type(text[4:6])
	release()
	// Chromium drops keys sent to a document that has no element yet.
	tab.WaitFor(fmt.Sprintf("String(performance.timeOrigin) !== %q && document.documentElement", oldPage))
	tab.Type(text[6:])
	s.complete(ready)
	tab.Holds(harness.GeneralBox, text)
	return enter(s, harness.GeneralBox, text, s.model.write(comment{body: text}))
}
