package inspect

import "testing"

func TestMovedTo(t *testing.T) {
	for name, c := range map[string]struct {
		before       string
		at           int
		after        string
		line, column int
	}{
		"no later text":        {"<a>\n<p x>", 2, "", 2, 1},
		"moved":                {"<p x>\n<p y>", 2, "<p z>\n<p x>\n\n  <p y>", 4, 3},
		"edited":               {"<p x>\n<p y>", 2, "\n<p x>\n<p z>", 3, 1},
		"one of equal lines":   {"<p>\n<p>", 2, "\n<p>\n<p>", 3, 1},
		"edited among others":  {"<p x>\n<p y>", 2, "<p x>\n<p z>\n<p w>", 0, 0},
		"another equal line":   {"<p>\n<p>", 2, "<p>\n<p>\n<p>", 0, 0},
		"gone":                 {"<p>", 1, "<b>", 0, 0},
		"changed, unknown how": {"<p>", 1, unknownText, 0, 0},
		"after wide letters":   {"<p>", 1, "😀é<p>", 1, 4},
	} {
		got := position{text: c.before, line: c.at, column: 1}.movedTo(c.after)
		if got.line != c.line || got.column != c.column {
			t.Errorf("%s: got %d:%d, want %d:%d", name, got.line, got.column, c.line, c.column)
		}
	}
}
