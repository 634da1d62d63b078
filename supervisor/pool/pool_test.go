//go:build !nobrowser

package pool

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/rs/zerolog"

	"gloss/browser"
	"gloss/browser/browsertest"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func script(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "browser")
	must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
	return path
}

// newPool gives a pool that takes itself to be on goos, and a browser that needs no display even when asked for windows.
func newPool(t *testing.T, goos string) (*Pool, string) {
	program, err := browsertest.Offline(t.TempDir())
	must(t, err)
	p := New(t.TempDir(), zerolog.Nop())
	p.goos = goos
	t.Cleanup(p.Close)
	return p, script(t, `exec '`+program+`' --headless "$@"`)
}

func acquire(t *testing.T, p *Pool, browsers ...string) *Lease {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), browsertest.Patience)
	defer cancel()
	lease, err := p.Acquire(ctx, home.Launch{Browsers: browsers})
	must(t, err)
	return lease
}

func TestABrowserThatRefusesDevToolsIsNamedAndPassedOver(t *testing.T) {
	p, working := newPool(t, "linux")
	managed := script(t, `echo "DevTools remote debugging is disallowed by the system admin." >&2; exec sleep 600`)
	if _, err := p.Acquire(t.Context(), home.Launch{Browsers: []string{managed}}); err == nil ||
		!strings.Contains(err.Error(), "RemoteDebuggingAllowed") || !strings.Contains(err.Error(), "gloss install-chromium") {
		t.Errorf("got %v, want the policy and the cure", err)
	}

	lease := acquire(t, p, managed, working)
	lease.Release()
	if again := acquire(t, p, managed, working); again.PID() != lease.PID() {
		t.Error("on Linux the browser did not stay warm")
	}
}

type silentListener struct{ browser.Listener }

func (silentListener) TabOpened(*browser.Tab) {}
func (silentListener) TabClosed(*browser.Tab) {}
func (silentListener) Navigated(*browser.Tab) {}

func TestOnAMacABrowserIsNotReusedOnceItsWindowsHaveGone(t *testing.T) {
	p, program := newPool(t, "darwin")
	first, second := acquire(t, p, program), acquire(t, p, program)
	if first.PID() != second.PID() {
		t.Fatal("two sessions did not share a browser")
	}
	second.Release()
	windows, err := first.NewContext(t.Context(), silentListener{}, nil, browser.Hooks{})
	must(t, err)
	_, err = windows.OpenWindow(t.Context(), false)
	must(t, err)
	must(t, windows.Close(t.Context()))
	browsertest.Until(t, "the window to close", first.Emptied)

	next := acquire(t, p, program)
	if next.PID() == first.PID() || chans.IsClosed(first.Disconnected()) {
		t.Error("want a new browser, and the old one left to its last user")
	}
	for _, lease := range []*Lease{first, next} {
		lease.Release()
		browsertest.Until(t, "the browser to follow its last user", func() bool { return chans.IsClosed(lease.Disconnected()) })
	}
}

func TestABrowserForCopiesThatHasJustBeenKilledIsNotHandedOut(t *testing.T) {
	p, program := newPool(t, "linux")
	launch, persona := home.Launch{Browsers: []string{program}}, browser.Persona{PixelRatio: 1}
	killed, release, err := p.AcquireForCopies(t.Context(), launch, persona)
	must(t, err)
	defer release()
	p.mu.Lock()
	for _, e := range p.entries {
		must(t, syscall.Kill(e.chromium.PID(), syscall.SIGKILL))
	}
	p.mu.Unlock()

	next, release, err := p.AcquireForCopies(t.Context(), launch, persona)
	must(t, err)
	defer release()
	if next == killed {
		t.Error("the pool handed out the browser that was killed")
	}
}
