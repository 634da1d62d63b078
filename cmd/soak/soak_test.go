//go:build !nobrowser

package main

import (
	"os"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

func TestAShortSoak(t *testing.T) {
	counts := run(t, options{seed: 1, kills: len(allVictims), sessions: 2})
	t.Logf("\n%s", counts)
	for _, victim := range allVictims {
		if counts["kills"][string(victim)] == 0 {
			t.Errorf("the soak never killed %s", victim)
		}
	}
}
