package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

// A named pipe with no writer blocks its reader, as macOS does while it asks for consent.
func TestNothingWaitsOnAProjectThatCannotBeRead(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Project()
	for _, name := range []string{"HEAD", "commondir"} {
		path := filepath.Join(app.Dir, ".git", name)
		harness.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		harness.Must(t, os.RemoveAll(path))
		harness.Must(t, syscall.Mkfifo(path, 0o600))
	}
	app.Open(harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"}).URL + "/")
	app.Comment("It works.")
	wantSame(t, "the comment", app.Submit().Comments[0].Body, "It works.")
	if said := app.OK("service", "status"); !strings.Contains(said, "Privacy & Security") {
		t.Errorf("the stall is not explained: %s", said)
	}
	app.OK("service", "restart")
	app.OK("close")
}
