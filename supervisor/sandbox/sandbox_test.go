package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"gloss/sessions/home"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAServingSupervisorThatCannotBeReachedMeansASandbox(t *testing.T) {
	h := home.Home(t.TempDir())
	must(t, CheckReachable(h), CheckLoopback())
	port, listenErr := net.Listen("tcp4", "127.0.0.1:0")
	lock, lockErr := h.TryLock()
	must(t, listenErr, lockErr)
	must(t, lock.Serve(home.SupervisorFile{Port: port.Addr().(*net.TCPAddr).Port}), CheckReachable(h), port.Close())
	if err := CheckReachable(h); !errors.Is(err, ErrSandboxed) {
		t.Errorf("with its port out of reach, got %v", err)
	}
	must(t, lock.Release(), CheckReachable(h))
}

func TestARefusedWriteMeansASandboxUnlessPermissionsExplainIt(t *testing.T) {
	h := home.Home(filepath.Join(t.TempDir(), ".gloss"))
	locked := filepath.Join(string(h), "locked")
	must(t, h.Prepare(), os.Mkdir(locked, 0o500))
	for _, c := range []struct {
		path  string
		errno syscall.Errno
		want  bool
	}{
		{string(h), syscall.EROFS, true},                    // a read-only mount
		{filepath.Dir(string(h)), syscall.EPERM, true},      // Seatbelt
		{string(h) + "/requests/new", syscall.EACCES, true}, // Landlock
		{locked + "/new", syscall.EACCES, false},
		{string(h), syscall.ENOSPC, false},
		{string(h) + "-other", syscall.EROFS, false},
	} {
		err := Explain(h, fmt.Errorf("saving: %w", &fs.PathError{Op: "open", Path: c.path, Err: c.errno}))
		if errors.Is(err, ErrSandboxed) != c.want || !errors.Is(err, c.errno) {
			t.Errorf("%v at %s gave %v", c.errno, c.path, err)
		}
	}
	must(t, Explain(h, nil))
}

func TestAProgramThatMayNotRunDoesNotMeanASandbox(t *testing.T) {
	h := home.Home(t.TempDir())
	program := filepath.Join(string(h), "chrome")
	must(t, os.WriteFile(program, nil, 0o600))
	err := Explain(h, exec.Command(program).Start())
	if !errors.Is(err, fs.ErrPermission) || errors.Is(err, ErrSandboxed) {
		t.Errorf("got %v, want only the system's error", err)
	}
}
