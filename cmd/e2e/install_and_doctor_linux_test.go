package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestDoctorTriesTheDisplay(t *testing.T) {
	t.Parallel()
	display := harness.NewDisplay(t)
	app := harness.Private(t, display.Env()...).Project().WithEnv(noAgents(t))
	wantPrinted(t, app.Gloss("doctor"), 0, `^ok +display +`+display.Display)
	wantPrinted(t, app.WithEnv("DISPLAY=").Gloss("doctor"), 1, `^FAIL +display +no display`)
	// Not the stopped display's number, which another test may be given.
	wantPrinted(t, app.WithEnv("DISPLAY=nonsense").Gloss("doctor"), 1, `^ok +browser`, `^FAIL +display .*found no display`)
}

func TestWithNoServiceManagerInstallSaysThatOpenWorksAnyway(t *testing.T) {
	t.Parallel()
	user := t.TempDir()
	app := harness.Private(t).Project().WithEnv("HOME="+user, "XDG_RUNTIME_DIR="+user, "PATH="+user)
	app.Gloss("service", "install").Fails(1, "`gloss open` works anyway")
	if _, err := os.Stat(filepath.Join(user, ".config")); err == nil {
		t.Error("it wrote a unit all the same")
	}
}
