package e2e

// Commands and tools as people and models type them.

import (
	"testing"

	"gloss/cmd/internal/harness"
)

func wantReplies(t *testing.T, app *harness.Project, want ...string) {
	t.Helper()
	var got []string
	for _, comment := range app.State().Comments {
		if comment.Reply != nil {
			got = append(got, comment.ID+" "+comment.Reply.Status+": "+comment.Reply.Body)
		}
	}
	wantSame(t, "the replies", got, want)
}

func TestCommandsAndToolsTakeWhatWasMeant(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Site.Set("/settings", ordersPage)
	app.Site.Set("/über", ordersPage)
	for _, body := range []string{"One.", "Two.", "Three."} {
		app.Comment(body)
	}
	app.Submit()
	agent := connectMCP(t, app)

	app.Gloss("reply", "c1", "c9", "both fixed").Fails(1, "c9")
	wantReplies(t, app)
	wantWords(t, "the confirmation", app.OK("reply", "c1", "c2", "declined", "too risky"), "c1, c2 with the status declined")
	app.OK("reply", "c3", "—status", "question", "which?")
	wantReplies(t, app, "c1 declined: too risky", "c2 declined: too risky", "c3 question: which?")
	agent.ok("reply", mcpArgs{"id": []any{1, "c2"}, "status": "Fixed", "body": "bold"})
	agent.ok("reply", mcpArgs{"id": 3, "body": "Declined: too risky"})
	wantReplies(t, app, "c1 done: bold", "c2 done: bold", "c3 declined: too risky")

	var look struct {
		Comments []struct{ ID string }
		Views    []struct {
			URL      string
			Viewport struct{ Width int }
		}
	}
	app.Gloss("look", "c2–c3").Exits(0).Decode(&look)
	wantSame(t, "the range", look.Comments, []struct{ ID string }{{"c2"}, {"c3"}})
	app.Gloss("look", "über", "--width", "390px", "--dark=no").Exits(0).Decode(&look)
	wantSame(t, "the page and its width", []any{look.Views[0].URL, look.Views[0].Viewport.Width}, []any{app.Site.URL + "/%C3%BCber", 390})

	app.OK("open", "/settings", "--keep-login=no")
	wantSame(t, "the page after open", app.Status().Page, app.Site.URL+"/settings")
	agent.ok("open", mcpArgs{"url": "über", "keepLogin": "off"})
	wantSame(t, "the page after the tool", app.Status().Page, app.Site.URL+"/%C3%BCber")
}
