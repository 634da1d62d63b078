package health

import (
	"strings"
	"testing"

	"gloss/browser"
	"gloss/browser/problems"
	"gloss/sessions"
)

func TestOnlyANewFailureOfThePageItselfBreaksIt(t *testing.T) {
	const page = "http://localhost:3000/orders"
	problem := func(kind, text, url string) []sessions.Problem { return sessions.WithProblem(nil, kind, text, url) }
	old := problem(problems.Exception, "always there", page)
	for name, one := range map[string]struct {
		health   browser.Health
		problems []sessions.Problem
		want     string
	}{
		"an old exception":          {problems: old},
		"a console error":           {problems: problem(problems.Console, "a key is missing", page)},
		"a wrong password":          {problems: problem(problems.Request, "401 Unauthorized", "http://localhost:3000/api/login")},
		"a missing avatar":          {problems: problem(problems.Request, "404 Not Found", "http://localhost:3000/avatar.png")},
		"a third party's server":    {problems: problem(problems.Request, "503 Service Unavailable", "https://stats.example/hit")},
		"a third party's exception": {problems: problem(problems.Exception, "boom", "https://chat.example/widget.js")},
		"a lapsed login":            {health: browser.Health{Status: 401}},
		"a blank page, by itself":   {health: browser.Health{Blank: true}},

		"a new exception":             {problems: problem(problems.Exception, "boom", page), want: "has a new error: boom"},
		"a missing script":            {problems: problem(problems.Request, "404 Not Found", "http://localhost:3000/src/Orders.tsx?t=1"), want: "404 Not Found for"},
		"its API, on another port":    {problems: problem(problems.Request, "500 Internal Server Error", "http://localhost:8000/orders"), want: "500 Internal"},
		"an error status":             {health: browser.Health{Status: 404}, want: "did not load: 404 Not Found"},
		"a blank page after an error": {health: browser.Health{Blank: true}, problems: problem(problems.Console, "no route", page), want: "is blank after an error: no route"},
	} {
		got := Broken(page, one.health, one.problems, sessions.ErrorKeys(old))
		if (got == "") != (one.want == "") || !strings.Contains(got, one.want) {
			t.Errorf("%s: got %q, want %q", name, got, one.want)
		}
	}
}
