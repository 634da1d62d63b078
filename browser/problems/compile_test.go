package problems

import "testing"

func TestCompileKeepsTheLocationAndTheMessage(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"Rspack 2": {
			"./src/a.js:1:1\n  × Module build failed (from builtin:swc-loader):\n  ╰─▶   × No end\n     ╭─[8:2]\n   7 │ a\n   8 │ f(\n     ·  ─\n   9 │ b\n     ╰────\n  help: use a loader",
			"src/a.js:8 No end",
		},
		"Rspack 1, which nests the compiler's report": {
			"./src/a.js:1:1\n  × Module build failed (from builtin:swc-loader):\n  ├─▶   ×   x No end\n  │   │    ,-[/shop/src/a.js:7:1]\n  │   │  7 | a\n  │   │  8 | f(\n  │   │    :  ^\n  ╰─▶   × Syntax Error",
			"src/a.js:8 No end",
		},
		"Rspack with no quoted source": {"./src/a.js:4:1-20\n  × Cannot find './b'", "src/a.js:4:1-20 Cannot find './b'"},
		"Rsbuild with no position":     {"./src/a.css:1:1\n  × No end\n\nImport traces (entry → error):\n  ./src/a.js", "src/a.css No end"},
		"Rolldown":                     {"/shop/a.js:2:3\nNo end\n1: a\n2: f(\n     ^", "a.js:2:3 No end"},
	} {
		if got := Compile(c.text, "/shop").Text; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
