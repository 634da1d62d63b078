package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestOnlyOpenReplacesASupervisorAndOnlyAnOlderOne(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Before the upgrade.")
	waiting, first := app.StartWaiting(), world.SupervisorPID()
	claimProtocol := func(number string) {
		path := filepath.Join(world.Home, "supervisor.json")
		content, err := os.ReadFile(path)
		harness.Must(t, err)
		harness.Must(t, os.WriteFile(path, regexp.MustCompile(`"protocol": \d+`).ReplaceAll(content, []byte(`"protocol": `+number)), 0o600))
	}

	claimProtocol("999")
	app.Open(app.URL)
	claimProtocol("0")
	wantSame(t, "the supervisor after an open met a newer one, and a status an older one", app.Status().PID, first)
	app.Open(app.URL)
	wantSame(t, "an older supervisor is still there after an open", app.Status().PID == first, false)

	app.Send()
	wantBodies(t, waiting.Result().Verdict().Comments, "Before the upgrade.")
}
