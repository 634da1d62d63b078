package e2e

// Commands in the kinds of sandbox that agents' shells have.

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

const (
	ownNetwork   = `exec unshare -rn "$@"`
	readOnlyHome = `exec unshare -rm sh -c 'mount --bind -o ro "$GLOSS_HOME" "$GLOSS_HOME" && exec "$@"' sh "$@"`
)

func wantSandboxNamed(t *testing.T, app *harness.Project, sandbox, line string) {
	t.Helper()
	plain := app.Command(strings.Fields(line)...)
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", sandbox, "sh", plain.Path}, plain.Args[1:]...)...)
	cmd.Dir, cmd.Env = plain.Dir, plain.Env
	said, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 ||
		!strings.Contains(string(said), "excludedCommands") || strings.Contains(string(said), "GLOSS_HOME") {
		t.Errorf("gloss %s: %v: %s", line, err, said)
	}
}

func TestACommandInASandboxNamesItAndHarmsNothing(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	for _, line := range []string{"wait", "working", "look", "status", "list", "open " + app.URL, "close", "service stop", "doctor"} {
		wantSandboxNamed(t, app, ownNetwork, line)
	}
	wantSandboxNamed(t, app, readOnlyHome, "open "+app.URL)
	wantSandboxNamed(t, app, readOnlyHome, "doctor")
	app.Comment("Still open.")

	unstarted := app.WithEnv("GLOSS_HOME=" + t.TempDir())
	wantSandboxNamed(t, unstarted, ownNetwork, "open "+app.URL)
	wantSandboxNamed(t, unstarted, readOnlyHome, "open "+app.URL)
	unstarted.Gloss("service", "status").Exits(1)
}
