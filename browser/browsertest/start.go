package browsertest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Launch starts a plain headless Chromium that lasts as long as the test.
func Launch(t T, flags ...string) *Browser {
	t.Helper()
	browser, err := Start(flags...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(browser.Close)
	return browser
}

// Start starts a plain headless Chromium, for tests to share. It ends at Close, or with this process.
func Start(flags ...string) (*Browser, error) {
	return start(append([]string{"--headless"}, flags...), nil)
}

// StartOn is Start with real windows, on an X display.
func StartOn(display string) (*Browser, error) {
	return start([]string{"--ozone-platform=x11"}, []string{"DISPLAY=" + display})
}

func start(flags, env []string) (*Browser, error) {
	dir, err := os.MkdirTemp("", "gloss-chromium-")
	if err != nil {
		return nil, err
	}
	conn, stop, err := startIn(dir, flags, env)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	browser := newBrowser(conn, func() {
		stop()
		_ = Poll(Patience, func() error { return os.RemoveAll(dir) }) // A dying child may still be writing there.
	})
	if err := call(conn.Browser(), proto.BrowserGetVersion{}, nil); err != nil {
		stderr, _ := os.ReadFile(filepath.Join(dir, "stderr"))
		browser.Close()
		return nil, fmt.Errorf("starting Chromium: %w\n%s", err, stderr)
	}
	return browser, nil
}

func startIn(dir string, flags, env []string) (conn *devtools.Conn, stop func(), err error) {
	program, err := Offline(dir)
	if err != nil {
		return nil, nil, err
	}
	stderr, err := os.Create(filepath.Join(dir, "stderr"))
	if err != nil {
		return nil, nil, err
	}
	defer stderr.Close()
	browserReads, toBrowser, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer browserReads.Close()
	fromBrowser, browserWrites, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, toBrowser.Close())
	}
	defer browserWrites.Close()

	cmd := exec.Command(program, append(plainFlags(dir), flags...)...)
	cmd.Env = slices.Concat(os.Environ(), env, []string{"TMPDIR=" + dir}) // A killed Chromium leaves its temporary files behind.
	cmd.Stderr = stderr
	cmd.ExtraFiles = []*os.File{browserReads, browserWrites}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, toBrowser.Close(), fromBrowser.Close())
	}
	return devtools.Connect(fromBrowser, toBrowser), func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // Fails if it has ended already.
		_ = cmd.Wait()                                      // Always "killed".
		toBrowser.Close()
		fromBrowser.Close()
	}, nil
}

func plainFlags(dir string) []string {
	flags := []string{
		"--remote-debugging-pipe", "--no-startup-window", "--no-first-run",
		"--user-data-dir=" + filepath.Join(dir, "profile"),
		"--password-store=basic", "--use-mock-keychain", // No keyring may ask for a password.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", // Each starts an extra renderer for every window.
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium refuses to run as root with its sandbox on.
	}
	return flags
}
