// Package harness runs the real gloss binary against a real Chromium, and plays
// both the reviewer and the agent:
//
//	app := harness.Open(t, `<h1>Orders</h1>`)
//	app.Pin("h1", "Too large.")
//	verdict := app.Submit()
//	app.OK("ready", "Made it smaller.")
//	app.Tab.Says("Made it smaller.")
//
// It knows only what Gloss documents, and imports none of the code under test.
// Methods that return no error fail the test instead. Whatever a test starts
// ends with it. GLOSS_BIN names a binary to use instead of building one.
package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"gloss/browser/browsertest"
)

// T is the part of [testing.TB] that the harness needs.
type T = browsertest.T

// Point is a position in the viewport.
type Point = browsertest.Point

// Box is a rectangle in the viewport.
type Box = browsertest.Box

// Eventually waits until probe returns nil, or fails with its last error.
func Eventually(t T, what string, probe func() error) {
	t.Helper()
	browsertest.Eventually(t, what, probe)
}

// Until waits for a condition to hold.
func Until(t T, what string, holds func() bool) {
	t.Helper()
	browsertest.Until(t, what, holds)
}

// Must fails the test if there was an error.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// lazy is a costly value that the first test to need it creates, and later tests reuse.
type lazy[V any] struct {
	once  sync.Once
	value V
	err   error
}

func (l *lazy[V]) get(t T, create func() (V, error)) V {
	t.Helper()
	l.once.Do(func() { l.value, l.err = create() })
	Must(t, l.err)
	return l.value
}

var common struct {
	folder lazy[string]
	binary lazy[string]
	plain  lazy[*browsertest.Browser]
	worlds worldPool
}

// Main runs a package's tests, or a [Program], and then ends what they shared. It returns the exit code.
func Main(m interface{ Run() int }) int {
	code := m.Run()
	err := common.worlds.close()
	if plain := common.plain.value; plain != nil {
		plain.Close()
	}
	if err = errors.Join(err, os.RemoveAll(common.folder.value)); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL:", err)
		return 1
	}
	return code
}

// Binary is the path of the gloss under test. It has the race detector if this program has, or if GLOSS_RACE is set.
func Binary(t T) string {
	t.Helper()
	if given := os.Getenv("GLOSS_BIN"); given != "" {
		path, err := filepath.Abs(given)
		Must(t, err)
		return path
	}
	folder := common.folder.get(t, func() (string, error) { return os.MkdirTemp("", "gloss-bin-") })
	return common.binary.get(t, func() (string, error) { return build(filepath.Join(folder, "gloss")) })
}

func build(path string) (string, error) {
	cmd := exec.Command("go", "build", "-o", path, "gloss/cmd/gloss")
	if os.Getenv("GLOSS_RACE") != "" || builtWithRace() {
		// Under the race detector, cropping and encoding a screenshot would outlast the supervisor's time limit for it.
		cmd.Args = slices.Insert(cmd.Args, 2, "-race",
			"-gcflags=image/...=-race=false", "-gcflags=compress/...=-race=false", "-gcflags=hash/...=-race=false")
	} else {
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building gloss: %w\n%s", err, output)
	}
	return path, nil
}

func builtWithRace() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Checkout is the path of the repository's root.
func Checkout(t T) string {
	t.Helper()
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	Must(t, err)
	return filepath.Dir(strings.TrimSpace(string(goMod)))
}

// PlainBrowser is a headless Chromium without Gloss, which all tests share.
func PlainBrowser(t T) *browsertest.Browser {
	t.Helper()
	return common.plain.get(t, func() (*browsertest.Browser, error) { return browsertest.Start() })
}

// PlainTab shows a URL without Gloss, to compare with.
func PlainTab(t T, url string, width, height int) *Tab {
	t.Helper()
	tab := PlainBrowser(t).NewTab(t)
	tab.Resize(width, height)
	tab.Navigate(url)
	return NewTab(t, tab)
}
