package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestChangesShowsTheLastLookUntilTheAfterIsTaken(t *testing.T) {
	t.Parallel()
	const marked = "From the agent’s last look"
	app := harness.Open(t, "<h1 style=color:red>Orders</h1>")
	app.Pin("h1", "Make it blue")
	app.Submit()
	app.Site.Set("/", "<h1 style=color:blue>Orders</h1>")
	app.OK("look")

	release := make(chan struct{})
	app.Site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			fmt.Fprint(w, "<h1 style=color:green>Orders</h1>")
		case <-r.Context().Done():
		}
	})
	app.OK("ready", "--no-reload")
	app.Tab.Press("Changes")
	app.Tab.Says(marked)
	wantSame(t, "the After, before it is taken", app.State().Comments[0].After, nil)

	close(release)
	app.Tab.Says("rgb(0, 128, 0)")
	if text, err := app.Tab.Text(); err != nil || strings.Contains(text, marked) {
		t.Errorf("the slide still shows the look's picture (error %v): %s", err, text)
	}
}
