package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestReadyPostsNoFormAgain(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<form method=post action=/order></form>")
	app.Site.Set("/order", "<h1>Ordered</h1>")
	app.Tab.Run("document.forms[0].submit()")
	app.Tab.WaitFor("document.querySelector('h1')")
	app.Comment("Friendlier.")
	app.Submit()

	wantWords(t, "ready's warning", app.Gloss("ready", "Reworded.").Exits(0).Stderr, app.URL+"order")
	app.Tab.Says("Reworded.")
	app.Tab.Says("would send its form again")
	app.Tab.Press("Dismiss")
	app.Tab.Lacks("button", "Dismiss")
	wantSame(t, "the orders", app.Site.Hits("/order"), 1)
}

func TestACommentIsStoredWhileASlowServerHoldsTheReload(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Comment("First.")
	app.Submit()
	app.Tab.Draft("Meanwhile.")
	answer, before := make(chan struct{}), app.Site.Hits("/")
	app.Site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-answer:
			fmt.Fprint(w, "<h1>Rebuilt</h1>")
		case <-r.Context().Done():
		}
	})
	ready := app.Start("ready")
	harness.Until(t, "the reload", func() bool { return app.Site.Hits("/") > before })

	app.Tab.Key("Enter")
	app.Stored("Meanwhile.")
	close(answer)
	ready.Result().Exits(0)
	app.Tab.WaitFor("document.querySelector('h1').textContent === 'Rebuilt'")
	app.Tab.Holds(harness.GeneralBox, "")
	wantBodies(t, app.Submit().Comments, "Meanwhile.")
}

func TestTheVerdictSaysThatAFloodWasCutOff(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Tab.Run("for (let i = 0; i < 3000; i++) console.error('row', i)")
	app.Pin("h1", "Still works.")
	if problems := app.Submit().Problems; len(problems) == 0 || !strings.Contains(problems[0].Text, "cut off") {
		t.Errorf("the problems are %v", problems)
	}
}
