package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// ordersPage has a link, a heading, and a green total of 300×40 px.
const ordersPage = `<title>Orders</title><style>
	body { margin: 0; font: 16px sans-serif }
	main { margin: 120px 80px; width: 300px }
	p { height: 40px }
	p:last-child { background: rgb(0, 160, 0) }
</style><main><a href="/elsewhere">Elsewhere</a><h1>Orders</h1><p>Items $40.00</p><p>Total $43.20</p></main>
<div style="height: 2000px"></div>`

const ordersTotal = "main p:last-child"

func wantSame[V any](t *testing.T, what string, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func wantWords(t *testing.T, what, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Fatalf("%s lacks %q:\n%s", what, word, text)
		}
	}
}

func wantBodies(t *testing.T, comments []harness.Comment, bodies ...string) {
	t.Helper()
	if got := harness.Bodies(comments); !slices.Equal(got, bodies) {
		t.Fatalf("the comments are %q, want %q", got, bodies)
	}
}

// wantNoVerdictYet checks that a wait would block.
func wantNoVerdictYet(t *testing.T, app *harness.Project) {
	t.Helper()
	wantSame(t, "the output of a wait that timed out", app.Gloss("wait", "--timeout", "50ms").Exits(3).Stdout, "")
}

// filesBelow reads every regular file under a folder, but for Chromium's own profiles.
func filesBelow(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	harness.Must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case os.IsNotExist(err): // Other sessions come and go.
			return nil
		case err != nil:
			return err
		case entry.Name() == "profiles":
			return fs.SkipDir
		}
		if content, err := os.ReadFile(path); err == nil && entry.Type().IsRegular() {
			files[path] = string(content)
		}
		return nil
	}))
	return files
}

// filesHolding lists the files under a folder in which some text occurs.
func filesHolding(t *testing.T, root, text string) []string {
	t.Helper()
	var paths []string
	for path, content := range filesBelow(t, root) {
		if strings.Contains(content, text) {
			paths = append(paths, path)
		}
	}
	return paths
}

// firstReviewFolder is where the first review of a project is kept.
func firstReviewFolder(app *harness.Project) string {
	return filepath.Join(app.World.Home, "reviews", app.ID(), "1")
}
