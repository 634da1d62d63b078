//go:build !nobrowser

package main

import (
	"os"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

func TestAShortSoak(t *testing.T) {
	counts := run(t, options{seed: 1, kills: 10, sessions: 2})
	var report strings.Builder
	counts.print(&report)
	t.Log("\n" + report.String())
	for _, victim := range []victim{supervisor, chromium, renderers, link} {
		if counts["kills: "+string(victim)] == 0 {
			t.Errorf("the soak never killed %s", victim)
		}
	}
}
