package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/client"
)

// everyPart calls more until it says that there is no more.
func everyPart(t *testing.T, rs *results, only ...string) (all []string) {
	t.Helper()
	for part := 1; ; part++ {
		content, err := rs.more(t.Context(), client.Session{}, moreArgs{Part: part, Only: only})
		must(t, err)
		said := outline(t, content)
		if all = append(all, said[:len(said)-1]...); !strings.Contains(said[len(said)-1], "For the next") {
			return all
		}
	}
}

func TestNoVerdictOverrunsTheBudgetOrLosesAWord(t *testing.T) {
	element := writePicture(t, 100, 20)
	for name, c := range map[string]struct {
		count      int
		body, html string
		inFirst    bool // every comment's words come in the first result
	}{
		"many details":   {30, "Bold.", strings.Repeat("<b>", 400), true},
		"a long comment": {1, strings.Repeat("a", 20000), strings.Repeat("<b>", 400), true},
		"a longer one":   {2, strings.Repeat("語", 20000), "", false},
		"many comments":  {500, "Bold.", "", false},
	} {
		t.Run(name, func(t *testing.T) {
			verdict := sessions.Verdict{ReviewID: "abc", Problems: slices.Repeat([]sessions.Problem{{Text: strings.Repeat("x", 300)}}, 50)}
			for i := range c.count {
				comment := pin(fmt.Sprint("c", i+1), element, "")
				comment.Body, comment.Target.HTML = c.body, c.html
				verdict.Comments = append(verdict.Comments, comment)
			}
			rs := newResults()
			var first struct {
				sessions.Verdict
				More string
			}
			must(t, json.Unmarshal([]byte(outline(t, rs.start(verdictReport(verdict)))[0]), &first))
			if first.ReviewID != "abc" || !strings.Contains(first.More, `call more with {"result":1}`) || (len(first.Comments) == c.count) != c.inFirst {
				t.Errorf("the first result has %d comments, and says %q", len(first.Comments), first.More)
			}
			rest := regexp.MustCompile(`c\d+, continued: `).ReplaceAllString(strings.Join(everyPart(t, rs), ""), "")
			for _, e := range verdictReport(verdict).entries {
				if !strings.Contains(rest, compact(e.content)) {
					t.Fatalf("%s never comes whole", e.name)
				}
			}
		})
	}
}

func TestCommentTextTakesPriorityOverExtraElements(t *testing.T) {
	element := writePicture(t, 100, 20)
	var verdict sessions.Verdict
	for i := range 5 {
		comment := pin(fmt.Sprint("c", i+1), element, "")
		comment.Target.HTML, comment.Target.Checkout = strings.Repeat("<b>", 400), "/other"
		comment.Also = slices.Repeat([]sessions.Target{*comment.Target}, 9)
		verdict.Comments = append(verdict.Comments, comment)
	}
	rs := newResults()
	var first sessions.Verdict
	must(t, json.Unmarshal([]byte(outline(t, rs.start(verdictReport(verdict)))[0]), &first))
	if len(first.Comments) != 5 || len(first.Comments[4].Also) != 9 || first.Comments[0].Target.Checkout != "/other" {
		t.Errorf("the first result has %d comments: %.300s", len(first.Comments), compact(first))
	}
	if got := everyPart(t, rs, "c5"); !slices.Contains(got, "c5: the element also[8]") || strings.Count(got[0], "<b>") != 4000 {
		t.Errorf("for one comment, got %.60q", got)
	}

	after := sessions.StateAfter{Found: true, Screenshot: element}
	look := httpapi.LookResult{Comments: []httpapi.LookComment{{ID: "c1", StateAfter: after, Also: []sessions.StateAfter{after}}}}
	if got := outline(t, rs.start(lookReport(look))); !slices.Contains(got, "c1: also[0], as it is now") {
		t.Errorf("for a look, got %.60q", got)
	}
}

func TestALargeLookKeepsItsJudgementAndGivesTheRestOnRequest(t *testing.T) {
	look := httpapi.LookResult{Views: []httpapi.LookView{{Broken: strings.Repeat("error ", 9000)}}}
	for i := range 30 {
		look.Comments = append(look.Comments, httpapi.LookComment{
			ID: fmt.Sprint("c", i+1), StateAfter: sessions.StateAfter{Found: true, Screenshot: writePicture(t, 20, 20)},
		})
	}
	rs := newResults()
	said := outline(t, rs.start(lookReport(look)))
	var first httpapi.LookResult
	must(t, json.Unmarshal([]byte(said[0]), &first))
	if len(first.Comments) != 30 || first.Views[0].Broken == "" || !strings.HasPrefix(said[len(said)-1], "Pictures not attached: 10.") {
		t.Errorf("got %.200q", said)
	}
	if got := everyPart(t, rs, "30"); len(got) != 3 || got[1] != "c30: as it is now" {
		t.Errorf("for one comment, got %q", got)
	}
	for _, wrong := range []moreArgs{{Result: 9}, {Part: 99}, {Part: -1}, {Only: []string{"c31"}}} {
		if _, err := rs.more(t.Context(), client.Session{}, wrong); err == nil {
			t.Errorf("%+v was accepted", wrong)
		}
	}
}

// connect serves one tool, which takes a minute, and returns a function that calls it.
func connect(t *testing.T, options *mcp.ClientOptions) func(params *mcp.CallToolParams) []string {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	addTool(server, &mcp.Tool{Name: "slow"}, func(context.Context, client.Session, sessionArgs) ([]mcp.Content, error) {
		time.Sleep(time.Minute + time.Second)
		return text("Done."), nil
	})
	near, far := mcp.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), far, nil)
	must(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), near, nil)
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	return func(params *mcp.CallToolParams) []string {
		params.Name = "slow"
		result, err := session.CallTool(t.Context(), params)
		must(t, err)
		return outline(t, result.Content)
	}
}

func TestALongCallReportsProgressIfAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		heard := make(chan float64, 100)
		call := connect(t, &mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { heard <- r.Params.Progress },
		})
		call(&mcp.CallToolParams{})
		call(&mcp.CallToolParams{Meta: mcp.Meta{"progressToken": "p"}})
		time.Sleep(time.Minute)
		if len(heard) != 12 || <-heard >= <-heard {
			t.Errorf("got about %d notifications, want 12 that rise", len(heard))
		}
	})
}

func TestAServerOutsideAProjectWarnsWhenNoDirectoryIsGiven(t *testing.T) {
	userHome, project := t.TempDir(), t.TempDir()
	t.Setenv("HOME", userHome)
	for _, c := range []struct {
		started, given string
		warns          bool
	}{{userHome, "", true}, {"/", "", true}, {userHome, project, false}, {project, "", false}} {
		t.Chdir(c.started)
		synctest.Test(t, func(t *testing.T) {
			said := connect(t, nil)(&mcp.CallToolParams{Arguments: sessionArgs{Directory: c.given}})
			if said[0] != "Done." || strings.Contains(said[len(said)-1], "share one session") != c.warns {
				t.Errorf("%+v: got %q", c, said)
			}
		})
	}
}
