package sessions

import (
	"strconv"
	"testing"
)

func TestAFullListOfProblemsTakesANoticeAndKeepsIt(t *testing.T) {
	var problems []Problem
	flood := func(kind string) {
		for i := range 2 * MaxProblems {
			problems = WithProblem(problems, kind, strconv.Itoa(i), "")
		}
	}
	flood("console")
	problems = WithNotice(problems, "console", "cut off")
	flood("request")
	flood("exception")
	problems = WithNotice(problems, "console", "cut off")
	if want := (Problem{Kind: "console", Text: "cut off", Count: 2}); problems[0] != want || len(problems) != MaxProblems {
		t.Errorf("the problems are %v", problems)
	}
}
