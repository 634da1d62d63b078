// Package devapp runs small React, Next, Svelte and Vue apps on their own
// servers, for tests. It needs Node and npm, and the registry the first time.
package devapp

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/gofrs/flock"

	"gloss/browser/browsertest"
	"gloss/browser/internal/lazyregexp"
)

//go:embed all:testdata
var apps embed.FS

// App is one of the apps in testdata, installed under the user's cache folder.
type App struct {
	// Dir is the app's folder, with symbolic links resolved.
	Dir string

	t testing.TB
}

// Install gives the test sole use of an app, with its files as they are in testdata.
func Install(t testing.TB, name string) *App {
	t.Helper()
	files, err := fs.Sub(apps, "testdata/"+name)
	must(t, err)
	packages, err := fs.ReadFile(files, "package-lock.json")
	must(t, err)
	cache, err := os.UserCacheDir()
	must(t, err)
	dir := filepath.Join(cache, "gloss-test", fmt.Sprintf("%s-%.6x", name, sha256.Sum256(packages)))
	must(t, os.MkdirAll(dir, 0o700))
	dir, err = filepath.EvalSymlinks(dir)
	must(t, err)

	lock := flock.New(dir + ".lock")
	must(t, lock.Lock())
	t.Cleanup(func() { must(t, lock.Unlock()) })

	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		if entry.Name() != "node_modules" {
			must(t, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	// Vite's lock file names the previous test's server, which looks alive until init has reaped it.
	must(t, os.RemoveAll(filepath.Join(dir, "node_modules", ".vite", "lock")))
	must(t, os.CopyFS(dir, files))

	installed := filepath.Join(dir, "node_modules", ".installed")
	if _, err := os.Stat(installed); err != nil {
		npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		npm.Dir = dir
		if output, err := npm.CombinedOutput(); err != nil {
			t.Fatalf("installing %s needs Node 20.19 or later, npm, and its registry: %v\n%s", name, err, output)
		}
		must(t, os.WriteFile(installed, nil, 0o600))
	}
	return &App{Dir: dir, t: t}
}

// Dev starts the app's dev server for as long as the test lasts, and returns its URL.
func (a *App) Dev() string {
	a.t.Helper()
	return a.serve("dev")
}

// Production builds the app, serves the build for as long as the test lasts, and returns its URL.
func (a *App) Production() string {
	a.t.Helper()
	if output, err := a.command("npm", "run", "build").CombinedOutput(); err != nil {
		a.t.Fatalf("building: %v\n%s", err, output)
	}
	return a.serve("start")
}

// Edit replaces the first occurrence of old in one of the app's files, as an agent would.
func (a *App) Edit(file, old, replacement string) {
	a.t.Helper()
	path := filepath.Join(a.Dir, file)
	text, err := os.ReadFile(path)
	must(a.t, err)
	if !bytes.Contains(text, []byte(old)) {
		a.t.Fatalf("%s has no %q", file, old)
	}
	must(a.t, os.WriteFile(path, bytes.Replace(text, []byte(old), []byte(replacement), 1), 0o600))
}

var announcement = lazyregexp.New(`http://127\.0\.0\.1:[1-9]\d*[/\s]`)

func (a *App) serve(script string) (url string) {
	a.t.Helper()
	log, err := os.Create(filepath.Join(a.t.TempDir(), "log"))
	must(a.t, err)
	defer log.Close()
	// The server is killed when its stdin closes, which also happens if the test process dies. Next will not start
	// while a leftover server is running.
	server := a.command("sh", "-c", `npm run "$0" & read -r _; kill -KILL 0`, script)
	server.Stdout, server.Stderr = log, log
	_, err = server.StdinPipe()
	must(a.t, err)
	must(a.t, server.Start())
	a.t.Cleanup(func() { _ = server.Wait() }) // Always "killed".

	browsertest.Eventually(a.t, "the app's server", func() error {
		said, _ := os.ReadFile(log.Name())
		found := announcement().Find(said)
		if found == nil {
			return fmt.Errorf("it has said only:\n%s", said)
		}
		url = string(found[:len(found)-1]) + "/"
		response, err := http.Get(url)
		if err != nil {
			return fmt.Errorf("%w, and it has said:\n%s", err, said)
		}
		return response.Body.Close()
	})
	return url
}

// command runs in the app's folder. It and its children are killed when the test ends.
func (a *App) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.t.Context(), name, args...)
	cmd.Dir = a.Dir
	cmd.Env = append(os.Environ(), "NO_COLOR=1", "NEXT_TELEMETRY_DISABLED=1", "npm_config_update_notifier=false")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
