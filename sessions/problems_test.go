package sessions

import (
	"strings"
	"testing"
)

func TestOnlyAnErrorThatThePageDidNotHaveIsNew(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "one"}), r.Submit(page, []Problem{
		{Kind: "exception", Text: "Uncaught Error: no order 81723 at /app.js?t=1:10:5", URL: "/app-1.js"},
		{Kind: "request", Text: "404 Not Found", URL: "/logo.png?v=1"},
	}, 0))
	r.RecordOldErrors([]string{Problem{Kind: "request", Text: "net::ERR_FAILED", URL: "/ads"}.ErrorKey()})
	old, _ := r.OldErrors()
	for p, isNew := range map[Problem]bool{
		{Kind: "exception", Text: "Uncaught Error: no order 99120 at /app.js?t=2:12:1", URL: "/app-2.js"}: false,
		{Kind: "request", Text: "404", URL: "/logo.png?v=2"}:                                              false,
		{Kind: "request", Text: "net::ERR_FAILED", URL: "/ads"}:                                           false,
		{Kind: "console", Text: "a warning"}:                                                              false,
		{Kind: "request", Text: "500 Internal Server Error", URL: "/logo.png"}:                            true,
		{Kind: "exception", Text: "Uncaught ReferenceError: cart is not defined"}:                         true,
	} {
		equal(t, p.Text+" is new", len(NewErrors([]Problem{p}, old)) == 1, isNew)
	}
}

func TestProblemsMergeAndAFloodHidesNoException(t *testing.T) {
	var problems []Problem
	for i := range 3 * MaxProblems {
		problems = WithProblem(problems, "request", "404", thousands(i))
	}
	before := problems
	problems = WithProblem(WithProblem(problems, "exception", "boom", ""), "exception", "boom", "")
	equal(t, "length", len(problems), MaxProblems)
	equal(t, "first and last", []Problem{problems[0], problems[MaxProblems-1]}, []Problem{{"request", "404", "0", 1}, {"exception", "boom", "", 2}})
	equal(t, "the slice that was given", before[MaxProblems-1].Kind, "request")

	problems = nil
	for i := range MaxProblems {
		problems = WithProblem(problems, "console", strings.Repeat("x", 499), thousands(i))
	}
	equal(t, "how many long ones fit", len(problems), 5)
}
