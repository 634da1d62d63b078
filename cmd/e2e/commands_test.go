package e2e

import (
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gloss/cmd/internal/harness"
)

func TestCommandsWithNoSessionStartNothing(t *testing.T) {
	t.Parallel()
	app := harness.Private(t).Project()
	wantSame(t, "status", app.Gloss("status", "--json").Exits(1).Stdout, "{\n  \"running\": false\n}\n")
	wantSame(t, "list", app.OK("list", "--json"), "[]\n")
	app.Gloss("status").Exits(1)
	app.OK("close")
	app.OK("close", "--all")
	for _, command := range []string{"wait", "working", "ready"} {
		app.Gloss(command).Fails(1, "no Gloss session is running")
	}
	for _, args := range [][]string{{"frobnicate"}, {"open", "ftp://localhost/"}, {"wait", "--nope"}, {"wait", "--timeout", "soon"}} {
		app.Gloss(args...).Fails(2, "")
	}
	app.Gloss("open").Fails(1, "found no web server")
	app.Gloss("open", "./index.html").Fails(2, "erve")
	wantSame(t, "the supervisor", app.World.SupervisorPID(), 0)
}

func TestOpenWithoutABrowserOrADisplay(t *testing.T) {
	t.Parallel()
	app := harness.Private(t).Project()
	url := harness.Serve(t, harness.Pages{"/": ordersPage}).URL
	app.WithEnv("GLOSS_CHROMIUM="+filepath.Join(app.Dir, "none")).Gloss("open", url).Fails(1, "gloss install-chromium")

	broken := filepath.Join(app.World.Root, "broken-chromium")
	harness.Must(t, os.WriteFile(broken, []byte("#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 127\n"), 0o700))
	app.WithEnv("GLOSS_CHROMIUM="+broken).Gloss("open", url).Fails(1, "libnss3.so")
	if runtime.GOOS == "linux" {
		app.WithEnv("GLOSS_HEADLESS=").Gloss("open", url).Fails(1, "display")
	}
	app.Ended()
	app.Open(url)
}

func TestOpenStatusAndClose(t *testing.T) {
	t.Parallel()
	before := time.Now().UnixMilli()
	app := harness.Open(t, ordersPage)
	file := app.StateFile()
	api := fmt.Sprint("http://127.0.0.1:", file.Port)
	wantWords(t, "open's output", app.Opened.Stdout, "Opened "+app.URL, fmt.Sprintf("\nsession  %s (pid %d)", api, file.PID))
	wantSame(t, "the state file", file, harness.StateFile{
		PID: app.World.SupervisorPID(), Port: file.Port, Token: file.Token, Cwd: app.Dir, URL: app.URL, StartedAt: file.StartedAt,
	})
	if len(file.Token) < 32 || file.StartedAt < before || file.StartedAt > time.Now().UnixMilli() {
		t.Errorf("the token has %d characters, and the session started at %d", len(file.Token), file.StartedAt)
	}
	wantSame(t, "status", app.Status(), harness.Status{
		Running: true, URL: api, Page: app.URL, PID: file.PID, StatePath: app.StatePath(), Phase: "reviewing", Round: 1, ReviewID: app.State().ReviewID,
	})
	wantWords(t, "status for people", app.OK("status"), app.URL, "reviewing")

	app.Site.Set("/cart", "<h1>Cart</h1>")
	for typed, meant := range map[string]string{
		strconv.Itoa(app.Site.Port):                     app.URL,
		fmt.Sprintf(" :%d ", app.Site.Port):             app.URL,
		fmt.Sprintf("LOCALHOST:%d/cart", app.Site.Port): app.URL + "cart",
	} {
		wantWords(t, "a later open's output", app.OK("open", typed), "Showing "+meant+" ", "already open.")
		wantSame(t, "where the window is", app.Tab.Eval("location.href"), any(meant))
		wantSame(t, "the page in status", app.Status().Page, meant)
	}
	app.Gloss("open", fmt.Sprint("localhost:", harness.FreePort(t))).Exits(1)
	wantSame(t, "running after a page that did not load", app.Status().Running, true)
	app.OK("open", app.URL)

	app.OK("close")
	if _, err := os.Stat(app.StatePath()); err == nil {
		t.Error("the state file is there after close")
	}
	if connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", file.Port)); err == nil {
		connection.Close()
		t.Error("the port is open after close")
	}
	wantSame(t, "the number of tabs after close", len(app.World.Pages(app.URL)), 0)
	written, _ := os.ReadDir(app.Dir)
	wantSame(t, "the number of entries in the working directory, with .git", len(written), 1)
}

func TestOpenWaitsForASlowPageButNotForEver(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, nil)
	compiled := make(chan struct{})
	site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-compiled:
			fmt.Fprint(w, "<!doctype html>", ordersPage)
		case <-r.Context().Done():
		}
	})
	app := harness.Shared(t).Project()
	app.URL = site.URL + "/"
	if opened := app.Gloss("open", app.URL).Exits(0); opened.Took < 9*time.Second {
		t.Errorf("open gave up on the page after %v", opened.Took)
	}
	close(compiled)
	app.FindTab()
	app.Comment("Worth the wait.")
}

func TestTheAgentsWords(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Gloss("working").Fails(1, "gloss wait")
	app.Gloss("ready").Fails(1, "gloss wait")
	app.Comment("One.")
	app.Submit()

	for _, row := range []struct {
		args        []string
		input, want string
	}{
		{args: []string{" two", "words "}, want: "two words"},
		{args: nil, want: ""},
		{args: []string{"- a list\n- of things"}, want: "- a list\n- of things"},
		{args: []string{"-"}, input: "from stdin\n", want: "from stdin"},
		{args: []string{"flag", "--name=", "between"}, want: "flag between"},
		{args: []string{"--", "--rod=x"}, want: "--rod=x"},
	} {
		app.WithInput(row.input).OK(append([]string{"working"}, row.args...)...)
		wantSame(t, fmt.Sprintf("the message after working %q", row.args), app.State().Message, row.want)
	}
	app.Gloss("working", strings.Repeat("é", 2001)).Fails(1, "2,000")
	app.Gloss("ready", strings.Repeat("é", 20001)).Fails(1, "20,000")

	app.Tab.Run("window.hotReloaded = true")
	app.OK("ready", "--no-reload", "- Left as it is.")
	app.Tab.Says("Left as it is.")
	wantSame(t, "the page's own state", app.Tab.Eval("window.hotReloaded"), true)
}

func TestClosingIsNeverAVerdict(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*testing.T, *harness.Project){
		"gloss close":           func(_ *testing.T, app *harness.Project) { app.OK("close") },
		"the last window":       func(_ *testing.T, app *harness.Project) { app.Tab.Close() },
		"the directory deleted": func(t *testing.T, app *harness.Project) { harness.Must(t, os.RemoveAll(app.Dir)) },
	} {
		t.Run(name, func(t *testing.T) {
			app := harness.Open(t, ordersPage)
			waiting := app.StartWaiting()
			end(t, app)
			waiting.Result().Fails(1, "session ended")
			app.Ended()
			harness.Until(t, "the window to go", func() bool { return len(app.World.Pages(app.URL)) == 0 })
		})
	}
}

func TestCommandsLookUpToTheWorkTreesRoot(t *testing.T) {
	t.Parallel()
	root := harness.Open(t, ordersPage)
	world := root.World
	below := func(parent, path, name string) *harness.Project {
		dir := filepath.Join(parent, path)
		harness.Must(t, os.MkdirAll(dir, 0o700))
		return world.ProjectAt(dir, name)
	}
	finds := func(what string, from, want *harness.Project) {
		t.Helper()
		wantSame(t, "the session found from "+what, from.Status().StatePath, want.StatePath())
	}
	finds("a folder below", below(root.Dir, "web/src", ""), root)
	below(root.Dir, "web/src", "other").Gloss("status").Exits(1)

	link := filepath.Join(t.TempDir(), "link")
	harness.Must(t, os.Symlink(root.Dir, link))
	wantWords(t, "status with --dir on a link", world.Project().OK("--dir", link, "status", "--json"), root.StatePath())

	world.Git(root.Dir, "commit", "--quiet", "--allow-empty", "--message=Start")
	world.Git(root.Dir, "worktree", "add", "--quiet", "trees/feature")
	nested := below(root.Dir, "trees/feature/src", "")
	nested.Gloss("status").Exits(1)
	nested.OK("close")
	finds("the root, after a close in a nested work tree", root, root)

	web := below(root.Dir, "web", "")
	wantWords(t, "open below a session", web.OK("open", root.URL), "Opened")
	finds("below two sessions", below(root.Dir, "web/src", ""), web)

	outside := world.ProjectAt(t.TempDir(), "")
	outside.OK("open", root.URL)
	below(outside.Dir, "src", "").Gloss("status").Exits(1)
}

func TestSessionsShareAChromiumAndNothingElse(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	site := harness.Serve(t, harness.Pages{"/a": `<script>document.cookie = 'who=a'; localStorage.who = 'a'</script>`, "/b": "b"})
	a := world.Project()
	b := world.ProjectAt(a.Dir, "mobile")

	// These race to start the supervisor, too.
	racers := []*harness.Running{a.Start("open", site.URL+"/a")}
	for range 3 {
		racers = append(racers, b.Start("open", site.URL+"/b"))
	}
	for _, racer := range racers {
		racer.Result().Exits(0)
	}
	wantSame(t, "the number of tabs after racing opens", len(world.Pages(site.URL+"/b")), 1)
	wantSame(t, "the number of browsers", len(world.Chromiums()), 1)
	a.Tab, b.Tab = world.Tab(site.URL+"/a"), world.Tab(site.URL+"/b")
	a.Tab.WaitFor("localStorage.who")
	wantSame(t, "the other session's storage", b.Tab.Eval("document.cookie + localStorage.length"), "0")

	a.Comment("Only here.")
	wantBodies(t, b.State().Comments)
	wantSame(t, "a call with the other session's token", b.API("GET", "/api/state", nil, "Authorization: Bearer "+a.StateFile().Token).Status, 401)

	type listed struct {
		Cwd, Name, Page, Phase string
		Round                  int
	}
	var list []listed
	a.Gloss("list", "--json").Exits(0).Decode(&list)
	slices.SortFunc(list, func(x, y listed) int { return strings.Compare(x.Name, y.Name) })
	wantSame(t, "the list", list, []listed{{a.Dir, "", site.URL + "/a", "reviewing", 1}, {a.Dir, "mobile", site.URL + "/b", "reviewing", 1}})

	a.OK("close", "--all")
	wantSame(t, "the list after close --all", a.OK("list", "--json"), "[]\n")
}

func TestFilesArePrivateAndLogsHoldNoSecret(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage, harness.Header("Set-Cookie", "sid=a-private-cookie"))
	app.Pin("h1", "Private.")
	app.Submit()
	app.OK("ready")

	harness.Must(t, filepath.WalkDir(app.World.Home, func(path string, entry fs.DirEntry, _ error) error {
		if info, err := entry.Info(); err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		if entry.Name() == "profiles" {
			return fs.SkipDir
		}
		return nil
	}))
	logs := filepath.Dir(app.LogPath())
	if filesBelow(t, logs)[app.LogPath()] == "" {
		t.Error("the session has no log")
	}
	for _, secret := range []string{app.StateFile().Token, "a-private-cookie"} {
		wantSame(t, "the logs with a secret", filesHolding(t, logs, secret), nil)
	}
}
