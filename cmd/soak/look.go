package main

// gloss look must not change the review or count as seeing a round, and its tab must not count as the reviewer's.

import (
	"fmt"
	"slices"

	"gloss/cmd/internal/harness"
)

// lookedAt is a page that only `gloss look` visits. A session that mistook a look's tab for the reviewer's would report this page
// as its current page.
const lookedAt = "/elsewhere"

// look runs `gloss look` on the last round's comments or on another page. It returns once the look's tab is loading, so that a kill
// interrupts the look.
func look(s *session) attempt {
	args, path, want := []string{"look", lookedAt}, lookedAt, []string(nil)
	if s.soak.random.IntN(2) == 0 {
		args, path = args[:1], "/"
		if s.model.round > 1 {
			want = ids(s.model.sentIn(s.model.round - 1))
		}
	}
	before := s.Site.Hits(path)
	looking := command(s, s.model, func(result harness.Result) { s.must(checkLook(result, want)) }, args...)
	s.until("the look to begin", func() bool { return s.Site.Hits(path) > before || looking.acknowledged() })
	return looking
}

func checkLook(result harness.Result, want []string) error {
	var seen struct{ Comments []harness.Comment }
	result.Decode(&seen)
	var got []string
	for _, c := range seen.Comments {
		got = append(got, c.ID)
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("%v, but should have looked at %v", result, want)
	}
	return nil
}

func closeDuringLook(s *session) {
	asked, release := s.hold(lookedAt)
	defer release()
	looking := s.Start("look", lookedAt)
	s.until("the look to begin", asked)
	s.Tab.Close()
	s.Ended()
	looking.Result().Fails(1, "")
	s.soak.counts.count("windows closed", "during a look")
}
