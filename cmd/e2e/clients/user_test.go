//go:build clients && linux

package clients

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gloss/cmd/internal/harness"
)

const madeUpKey = "made-up-key"

// user is a person with a new HOME, a project, a dev server and a terminal, whose agents talk to a scripted model.
type user struct {
	*model
	t    *testing.T
	app  *harness.Project
	home string
	env  []string
}

func newUser(t *testing.T) *user {
	requireOnlyLoopback(t)
	clients, err := filepath.Abs("node_modules/.bin")
	harness.Must(t, err)
	if _, err := os.Stat(clients); err != nil {
		t.Fatalf("%v: run `make test-clients`, which installs the clients", err)
	}
	home, err := os.MkdirTemp(os.Getenv(homesVariable), "")
	harness.Must(t, err)

	u := &user{model: newModel(t), t: t, app: harness.Private(t).Project(), home: home}
	u.app.URL = harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1><p>Total</p>"}).URL + "/"
	node, err := exec.LookPath("node")
	harness.Must(t, err)
	bin := filepath.Join(home, "bin")
	harness.Must(t, os.Mkdir(bin, 0o700))
	harness.Must(t, os.Symlink(harness.Binary(t), filepath.Join(bin, "gloss")))
	harness.Must(t, os.Symlink(node, filepath.Join(bin, "node")))
	u.env = append(slices.DeleteFunc(slices.Clone(u.app.World.Env), func(v string) bool { return !strings.HasPrefix(v, "GLOSS_") }),
		"HOME="+home, "TMPDIR="+u.app.World.Root, "PATH="+bin+":"+clients+":/usr/bin:/bin", "LANG=C.UTF-8", "SHELL=/bin/bash",
		"ANTHROPIC_BASE_URL="+u.url, "ANTHROPIC_API_KEY="+madeUpKey, "SCRIPTED_API_KEY="+madeUpKey,
		"DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	u.write(".profile", fmt.Sprintf("PATH=%q:%q:$PATH\n", bin, clients)) // Codex runs commands in a login shell.
	return u
}

// write makes a file in HOME.
func (u *user) write(name, content string) {
	path := filepath.Join(u.home, name)
	harness.Must(u.t, os.MkdirAll(filepath.Dir(path), 0o700))
	harness.Must(u.t, os.WriteFile(path, []byte(content), 0o600))
}

func (u *user) read(name string) string {
	content, err := os.ReadFile(filepath.Join(u.home, name))
	harness.Must(u.t, err)
	return string(content)
}

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.Command("env", args...) // It finds the program on the user's PATH.
	cmd.Dir, cmd.Env = u.app.Dir, u.env
	return cmd
}

// run runs a command that must succeed and print this.
func (u *user) run(want string, args ...string) string {
	u.t.Helper()
	output, err := u.command(args...).CombinedOutput()
	if err != nil || !strings.Contains(string(output), want) {
		u.t.Fatalf("%q: %v; want %q in:\n%s", args, err, want, output)
	}
	return string(output)
}

// start runs a client with no terminal. The function that it gives waits for that to succeed.
func (u *user) start(args ...string) (finished func()) {
	var output bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, time.Second
	harness.Must(u.t, cmd.Start())
	var err error
	var done atomic.Bool
	go func() {
		err = cmd.Wait()
		done.Store(true)
	}()
	u.t.Cleanup(func() {
		_ = cmd.Process.Kill() // Fails if it has ended.
		if harness.Until(u.t, "the client to be killed", done.Load); u.t.Failed() {
			u.t.Logf("%q printed:\n%s", args, &output)
		}
	})
	return func() {
		u.t.Helper()
		harness.Until(u.t, "the client to exit", done.Load)
		harness.Must(u.t, err)
	}
}

func (u *user) tmux(args ...string) string {
	u.t.Helper()
	return u.run("", append([]string{"tmux", "-f", os.DevNull, "-S", filepath.Join(u.app.World.Root, "tmux")}, args...)...)
}

// openTerminal starts a shell, and types a command in it.
func (u *user) openTerminal(command string) {
	u.tmux("new-session", "-d", "-x", "160", "-y", "100", "sh")
	u.t.Cleanup(func() {
		if u.t.Failed() {
			u.t.Logf("the terminal shows:\n%s", u.screen())
		}
		u.tmux("kill-server")
	})
	u.enter(command)
}

func (u *user) screen() string { return strings.TrimSpace(u.tmux("capture-pane", "-p", "-J")) }

// sees waits for text in the terminal.
func (u *user) sees(text string) {
	u.t.Helper()
	harness.Until(u.t, fmt.Sprintf("%q in the terminal", text), func() bool { return strings.Contains(u.screen(), text) })
}

func (u *user) press(keys ...string) { u.tmux(append([]string{"send-keys"}, keys...)...) }

// enter pastes a line and presses Enter.
func (u *user) enter(line string) {
	u.t.Helper()
	u.tmux("set-buffer", line, ";", "paste-buffer", "-p")
	u.sees(line)
	u.press("Enter")
}
