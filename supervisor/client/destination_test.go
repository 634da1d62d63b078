package client

import (
	"fmt"
	"strings"
	"testing"

	"gloss/supervisor/discover"
)

func TestAServerIsChosenOnlyIfNoOtherIsAsLikely(t *testing.T) {
	type answers = []discover.Answer
	for name, c := range map[string]struct {
		answers     answers
		opens, says string
	}{
		"a page and plain text": {answers{discover.Page, discover.Text}, "a", ""},
		"a page and a 404":      {answers{discover.Page, discover.NotFound}, "a", "b (node) has no page at /"},
		"a 401 and a 404":       {answers{discover.ErrorPage, discover.NotFound}, "", "a (node)\n  b (node) has no page at /"},
		"plain text and a 404":  {answers{discover.Text, discover.NotFound}, "", "2 web servers"},
		"a broken app":          {answers{discover.ErrorPage}, "a", ""},
		"plain text and an API": {answers{discover.Text, discover.Data}, "a", "b (node) answers"},
		"an API":                {answers{discover.Data}, "", "a (node) answers with something other than a page"},
		"another protocol":      {answers{discover.Other}, "", "no web server running"},
	} {
		var servers []discover.Server
		for i, answer := range c.answers {
			servers = append(servers, discover.Server{URL: "ab"[i : i+1], Program: "node", Answer: answer})
		}
		to, err := chooseServer("/app", servers)
		if said := fmt.Sprint(to.warnings, err); to.URL != c.opens || !strings.Contains(said, c.says) {
			t.Errorf("%s: opens %q and says %q", name, to.URL, said)
		}
	}
}
