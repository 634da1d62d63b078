package cli

import (
	"strings"
	"testing"

	"gloss/httpapi"
)

func TestListEscapesControlCharacters(t *testing.T) {
	var out strings.Builder
	must(t, printSessions(&out, []httpapi.SessionSummary{
		{Cwd: "/a\nb", Name: "\x1b[2J\tgrün\u009b\u202e", Phase: "reviewing", Round: 1, Page: "http://localhost/\a"},
	}))
	_, row, _ := strings.Cut(out.String(), "\n")
	if got, want := strings.Join(strings.Fields(row), " "), `/a\nb \x1b[2J\tgrün\u009b\u202e reviewing 1 http://localhost/\a`; got != want {
		t.Errorf("the row is %q, want %q", got, want)
	}
}

func TestErrorsEscapeControlCharacters(t *testing.T) {
	newProject(t)
	if got := gloss("status", "--dir", "no\x1b[2Jwhere"); strings.Contains(got.stderr, "\x1b") || !strings.Contains(got.stderr, `no\x1b[2Jwhere`) {
		t.Errorf("stderr is %q", got.stderr)
	}
}
