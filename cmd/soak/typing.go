package main

import (
	"fmt"

	"gloss/cmd/internal/harness"
)

// typeThroughReady presses each key of a comment around the reload that a ready brings: before the pause that it
// waits for, while the server holds the page, and as soon as the new page is there. Every key must be kept.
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
	// Chromium gives no key to a document that has no element yet.
	tab.WaitFor(fmt.Sprintf("String(performance.timeOrigin) !== %q && document.documentElement", oldPage))
	tab.Type(text[6:])
	s.complete(ready)
	tab.Holds(harness.GeneralBox, text)
	return enter(s, harness.GeneralBox, text, s.model.write(comment{body: text}))
}
