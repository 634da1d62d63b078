package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAnOverlongCommentIsRefusedAndKept(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	longest := strings.Repeat("é", 20_000)
	app.Tab.Draft(longest + "!")
	app.Tab.Key("Enter")
	app.Tab.Says("20,000")
	app.Tab.Holds(harness.GeneralBox, longest+"!")
	wantBodies(t, app.State().Comments)

	app.Tab.Key("Backspace")
	app.Tab.Key("Enter")
	app.Stored(longest)
}

func TestAFullReviewRefusesOneMoreComment(t *testing.T) {
	t.Parallel()
	app := harness.Private(t).Open(ordersPage)
	app.Comment("First.")
	app.OK("service", "stop")
	editReview(t, app, func(text string) string {
		var file struct {
			Format int            `json:"format"`
			Data   map[string]any `json:"data"`
		}
		harness.Must(t, json.Unmarshal([]byte(text), &file))
		var comments []any
		for i := range 1999 {
			comments = append(comments, map[string]any{"id": fmt.Sprint("c", i+1), "body": "Filler.", "page": app.URL})
		}
		file.Data["comments"], file.Data["lastId"] = comments, len(comments)
		filled, err := json.Marshal(file)
		harness.Must(t, err)
		return string(filled)
	})
	app.Open(app.URL)

	wantSame(t, "the last id", app.Comment("The last.").ID, "c2000")
	app.Tab.Draft("One too many.")
	app.Tab.Key("Enter")
	app.Tab.Says("2,000")
	app.Tab.Holds(harness.GeneralBox, "One too many.")
}

func TestThirtySessionsAtOnce(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	site := harness.Serve(t, nil)
	var apps []*harness.Project
	for i := range 30 {
		path := fmt.Sprintf("/%d/", i)
		site.Set(path, ordersPage)
		app := world.Project()
		app.URL = site.URL + path
		app.OK("open", app.URL)
		apps = append(apps, app)
	}
	wantSame(t, "the number of browsers", len(world.Chromiums()), 1)

	for _, app := range apps {
		app.FindTab()
		app.Tab.Says("Round 1")
	}
	// Each comment costs a copy of its page, so only some sessions get one.
	want := map[int][]string{}
	for _, i := range []int{0, 15, 29} {
		want[i] = []string{apps[i].Comment(apps[i].ID()[:4]).Body}
	}
	for i, app := range apps {
		wantBodies(t, app.State().Comments, want[i]...)
	}
	wantBodies(t, apps[0].Submit().Comments, apps[0].ID()[:4])

	apps[0].OK("close", "--all")
	wantSame(t, "the number of tabs left", len(world.Pages(site.URL)), 0)
}
