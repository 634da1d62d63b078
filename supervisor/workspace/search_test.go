package workspace

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"gloss/browser/inspect/match"
	"gloss/browser/inspect/search"
	"gloss/sessions/home"
)

const buyButton = `<button id="buy">Buy now</button>`

// folder is a temporary folder, with symbolic links in its path resolved.
type folder struct {
	t   testing.TB
	dir string
}

func newFolder(t testing.TB) folder {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	f := folder{t, dir}
	f.must(err)
	return f
}

func (f folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(text string, names ...string) {
	f.t.Helper()
	for _, name := range names {
		f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
		f.must(os.WriteFile(f.path(name), []byte(text), 0o600))
	}
}

func (f folder) git(args ...string) {
	f.t.Helper()
	git := exec.Command("git", append([]string{"-C", f.dir, "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	if output, err := git.CombinedOutput(); err != nil {
		f.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

// readable lists the HTML files that a session in dir can read.
func (f folder) readable(dir string) (read []string) {
	files := filesOf(home.Identity{Dir: f.path(dir)})
	names, err := files.List(f.t.Context(), func(name string) bool { return strings.HasSuffix(name, ".html") })
	f.must(err)
	var mu sync.Mutex
	f.must(files.Read(f.t.Context(), names, func(name string, _ []byte) {
		mu.Lock()
		defer mu.Unlock()
		read = append(read, name)
	}))
	slices.Sort(read)
	return read
}

func (f folder) findButton(ctx context.Context, served ...string) (search.Answer, error) {
	tree := match.ElementTree{Root: &match.Element{Tag: "button", Attrs: map[string]string{"id": "buy"}, Text: "Buy now"}}
	return Local(home.Identity{Dir: f.dir}).Search(ctx, search.Query{Elements: []search.Element{{Target: tree}}, Served: served})
}

func TestWhichFilesAreReadInGit(t *testing.T) {
	f, outside := newFolder(t), newFolder(t)
	outside.write(buyButton, "a.html")
	f.write(buyButton, "web/tracked.html", "shared.html", "pipe.html", "swapped/a.html")
	f.write("private/\n", ".gitignore")
	f.git("init", "-q")
	f.git("add", ".")
	f.write(buyButton, "web/new é.html", "private/a.html")
	f.write(strings.Repeat(" ", maxFileSize+1), "large.html")
	f.must(os.Symlink(outside.path("a.html"), f.path("out.html")))
	f.must(os.Symlink("private/a.html", f.path("ignored.html")))
	f.must(os.RemoveAll(f.path("swapped")))
	f.must(os.Symlink(outside.dir, f.path("swapped")))
	f.must(os.Remove(f.path("pipe.html")))
	f.must(unix.Mkfifo(f.path("pipe.html"), 0o600))

	if got, want := f.readable("web"), []string{"shared.html", "web/new é.html", "web/tracked.html"}; !slices.Equal(got, want) {
		t.Errorf("read %q, and not %q", got, want)
	}
}

func TestWhichFilesAreReadOutsideGit(t *testing.T) {
	f := newFolder(t)
	f.write(buyButton, "above.html", "web/views/a.html", "web/.cache/a.html", "web/node_modules/a.html", "web/vendor/a.html")
	f.must(os.Symlink("..", f.path("web/up")))
	if got, want := f.readable("web"), []string{"views/a.html"}; !slices.Equal(got, want) {
		t.Errorf("read %q, and not %q", got, want)
	}
}

func TestASearchSeesTheLatestEdit(t *testing.T) {
	f := newFolder(t)
	for line := 1; line <= 2; line++ {
		f.write(strings.Repeat("\n", line-1)+buyButton, "a.html")
		answer, err := f.findButton(t.Context())
		f.must(err)
		if want := (search.Location{File: f.path("a.html"), Line: line, Column: 1, Guessed: true}); answer.Elements[0] != want {
			t.Errorf("found %+v, and not %+v", answer.Elements[0], want)
		}
	}
}

func TestAnotherCheckout(t *testing.T) {
	f, others := newFolder(t), newFolder(t)
	f.write(buyButton, "a.html")
	f.write(".trees\n", ".gitignore")
	f.git("init", "-q")
	f.git("add", ".")
	f.git("commit", "-qm", "First")
	f.git("worktree", "add", "-q", others.path("beside"))
	f.git("worktree", "add", "-q", ".trees/nested")
	others.git("clone", "-q", f.dir, "clone")
	others.write("", "library/b.css", "plain/a.html")
	others.git("init", "-q", "library")
	f.write("", "module/b.css", "module/a.html")
	f.git("init", "-q", "module")

	for served, want := range map[string]string{
		f.path("a.html"):                                      "",
		others.path("beside/a.html"):                          others.path("beside"),
		f.path(".trees/nested/a.html"):                        f.path(".trees/nested"),
		others.path("clone/a.html"):                           others.path("clone"),
		others.path("library/b.css"):                          others.path("library"),
		others.path("library/b.css") + ":" + f.path("a.html"): "",
		f.path("module/b.css"):                                "",
		f.path("module/a.html"):                               "",
		others.path("plain/a.html"):                           "",
		"/in/a/container/a.html":                              "",
	} {
		answer, err := f.findButton(t.Context(), filepath.SplitList(served)...)
		f.must(err)
		if guessed := answer.Elements[0].Guessed; answer.Checkout != want || guessed != (want == "") {
			t.Errorf("%s gave the checkout %q and the place %+v", served, answer.Checkout, answer.Elements[0])
		}
	}
}

func BenchmarkSearchOf50000Files(b *testing.B) {
	f := newFolder(b)
	for i := range 50_000 {
		text := fmt.Sprintf("export const Row = () => <li class=\"row\"><button class=\"open\">Open %d</button></li>\n", i)
		f.write(text+strings.Repeat("export const twice = (n) => 2 * n;\n", 30), fmt.Sprintf("src/%d/%d.jsx", i/100, i))
	}
	f.write(buyButton, "a.html")
	f.git("init", "-q")
	b.ReportAllocs()
	for b.Loop() {
		if answer, err := f.findButton(b.Context()); err != nil || answer.Elements[0].Line != 1 {
			b.Fatalf("%+v, %v", answer, err)
		}
	}
}
