package revisit

import (
	"testing"

	"gloss/sessions"
)

func TestATextThatDiffersOnlyInATimeIsAClockTick(t *testing.T) {
	for _, one := range []struct {
		from, to string
		want     bool
	}{
		{"Updated 9:59 AM", "Updated 10:01 AM", true},
		{"Saved just now", "Saved 2 minutes ago", true},
		{"a few seconds ago", "about an hour ago", true},
		{"Updated 9:59", "Changed 10:01", false},
		{"Updated 9:59", "Updated ", false},
		{"3 orders", "4 orders", false},
	} {
		if got := isClockTick(sessions.Change{Property: "text", From: one.from, To: one.to}); got != one.want {
			t.Errorf("%q to %q: got %v", one.from, one.to, got)
		}
	}
}
