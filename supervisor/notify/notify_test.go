package notify

import (
	"slices"
	"strings"
	"testing"
)

func TestTheTitleAndBodyAreNotInterpreted(t *testing.T) {
	const title, body = "--help", `<b>"a" & \n</b>`
	for system, want := range map[string][]string{
		"linux":  {"--", title, `&lt;b&gt;"a" &amp; \\n&lt;/b&gt;`},
		"darwin": {"--", title, body},
	} {
		if _, args := command(system, title, body); !slices.Equal(args[len(args)-3:], want) {
			t.Errorf("on %s the arguments are %q, want them to end with %q", system, args, want)
		}
	}
}

func TestALongMessageIsCutToOneLine(t *testing.T) {
	want := "a b " + strings.Repeat("é", maxRunes-5) + "…"
	if got := oneLine("a\x00\n\tb " + strings.Repeat("é", 500)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWithNoNotifierNothingHappens(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := Show(t.Context(), nil, "Ready", "Done"); err != nil {
		t.Error(err)
	}
}
