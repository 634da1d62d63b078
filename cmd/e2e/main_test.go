// Package e2e tests Gloss from outside: the real binary, a real Chromium, and trusted input.
package e2e

import (
	"os"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }
