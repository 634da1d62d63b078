package main

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"gloss/cmd/internal/harness"
)

type victim string

const (
	nobody     victim = "nobody"
	supervisor victim = "supervisor"
	chromium   victim = "Chromium"
	windowless victim = "the windowless browser"
	renderers  victim = "every renderer"
	link       victim = "the link"
)

var allVictims = []victim{supervisor, chromium, windowless, renderers, link}

// chooseVictim draws without replacement, so that even a short run kills every kind of victim.
func (s *soak) chooseVictim() victim {
	if len(s.victims) == 0 {
		s.victims = append(slices.Repeat([]victim{nobody}, len(allVictims)), allVictims...)
		s.random.Shuffle(len(s.victims), func(i, j int) { s.victims[i], s.victims[j] = s.victims[j], s.victims[i] })
	}
	next := s.victims[0]
	// A third crash of Chromium would end the sessions, by design. Kill the supervisor instead, which resets the count.
	if next != nobody && s.crashes >= 2 {
		if at := slices.Index(s.victims, supervisor); at >= 0 {
			s.victims[at] = next
		}
		next = supervisor
	}
	s.victims = s.victims[1:]
	return next
}

// prepareKill finds the victim's processes now, so that kill acts at once. kill returns once everything has recovered.
func (s *soak) prepareKill(victim victim) (kill func()) {
	all, browsers := s.world.Processes(), s.world.Chromiums()
	if len(browsers) != 1 {
		s.t.Fatalf("the supervisor has %d browsers: %v", len(browsers), all)
	}
	var targets, mustEnd []harness.Process // Children must end with their parent.
	switch victim {
	case supervisor:
		targets, mustEnd = all[:1], all
	case chromium:
		targets, mustEnd = browsers, harness.Family(browsers[0].PID)
	case link:
		targets = []harness.Process{s.link.Relay()}
		mustEnd = targets
	default:
		targets = s.world.Renderers()
		mustEnd = targets
	}
	return func() {
		for _, target := range targets {
			target.Kill()
		}
		s.counts.count("kills", string(victim))
		harness.Eventually(s.t, "the victims to end", func() error { return harness.Ended(mustEnd...) })
		s.recoverFrom(victim, browsers[0])
	}
}

// killWindowless kills the browser for copies while it works on an action. That must not affect the action.
func (s *soak) killWindowless(session *session, action action) {
	loads := func() int { return session.Site.Hits("/") + session.Site.Hits(lookedAt) }
	before := loads()
	attempt := action.begin(session)
	session.until("a copy to load the page", func() bool { return loads() > before })
	time.Sleep(time.Duration(s.random.IntN(500)) * time.Millisecond) // A random point in the copy's steps.
	var mustEnd []harness.Process
	for _, browser := range s.world.WindowlessChromiums() {
		mustEnd = append(mustEnd, harness.Family(browser.PID)...)
		browser.Kill()
	}
	if len(mustEnd) == 0 {
		s.t.Fatalf("a copy loaded the page, but there is no windowless browser: %v", s.world.Processes())
	}
	s.counts.count("kills", string(windowless))
	harness.Eventually(s.t, "the victims to end", func() error { return harness.Ended(mustEnd...) })
	session.complete(attempt)
}

func (s *soak) recoverFrom(victim victim, browser harness.Process) {
	switch victim {
	case supervisor:
		s.crashes = 0
		s.sessions[0].OK("service", "start") // Waiting agents may start a supervisor at the same time.
		s.link.ComesBack()
	case link:
		s.link.ComesBack()
	case chromium:
		s.crashes++
	}
	back := s.findTabs()
	// Chromium itself can crash when it loses a renderer in the middle of a pin.
	if victim == renderers && harness.Ended(browser) == nil {
		s.crashes++
		s.counts.count("crashes of Chromium's own", "on losing its renderers")
		back = s.findTabs()
	}
	for _, session := range back {
		session.Tab.WaitFor(`!!document.querySelector("li")`) // A window can reopen before the link has reconnected.
		session.Tab.Says("Round ")                            // The new bar gets its state only after the old bar's requests have been handled.
	}
}

// findTabs returns the sessions whose bars have come back. A later check finds out whether the others were right to
// end.
func (s *soak) findTabs() (back []*session) {
	for _, session := range s.sessions {
		if session.comesBack() {
			session.FindTab()
			back = append(back, session)
		}
	}
	return back
}

// comesBack waits until the session has its window again, or has ended.
func (s *session) comesBack() (back bool) {
	harness.Eventually(s.soak.t, "the window to come back", func() error {
		if _, err := s.TryStateFile(); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		browser, err := s.World.TryBrowser()
		if err != nil {
			return err
		}
		pages, err := browser.Pages(s.URL)
		if back = len(pages) > 0; !back {
			return errors.Join(errors.New("there is no tab"), err)
		}
		return nil
	})
	return back
}
