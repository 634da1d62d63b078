// Package sandbox detects a command that runs in an agent's shell sandbox, from which the supervisor cannot be reached
// or started. It tests which operations the system refuses, so it needs no knowledge of particular sandboxes.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"gloss/sessions/home"
)

// ErrSandboxed is wrapped by the error of a command that a sandbox has blocked.
var ErrSandboxed = errors.New("this command seems to be running in a sandbox")

func sandboxed(refusal string, cause error) error {
	return fmt.Errorf("%w, which %s (%w). Use Gloss's MCP tools, which run outside the sandbox; "+
		"if you have none, ask the user to run `gloss setup` in their own terminal. "+
		`If they have already exempted gloss (in Claude Code, "gloss *" in sandbox.excludedCommands), the exemption did not match this command: `+
		"run gloss by itself, with no cd, pipe, redirection, here-document or backtick", ErrSandboxed, refusal, cause)
}

const noLoopback = "keeps it from Gloss on 127.0.0.1"

// Check runs all of this package's checks, and leaves no file behind.
func Check(h home.Home) error {
	if err := Explain(h, tryWriting(string(h))); errors.Is(err, ErrSandboxed) {
		return err
	}
	return cmp.Or(CheckLoopback(), CheckReachable(h))
}

// tryWriting makes and removes a file in dir, or in its nearest parent that exists.
func tryWriting(dir string) error {
	file, err := os.CreateTemp(dir, ".gloss-check-")
	switch {
	case err == nil:
		return errors.Join(file.Close(), os.Remove(file.Name()))
	case errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir):
		return tryWriting(filepath.Dir(dir))
	}
	return &fs.PathError{Op: "write in", Path: dir, Err: errors.Unwrap(err)}
}

// CheckReachable fails if a supervisor is serving and this process cannot connect to it. It retries, because a sandbox
// with its own network and a supervisor that is exiting both look like a closed port.
func CheckReachable(h home.Home) error {
	const tries, pause = 20, 25 * time.Millisecond
	first, _ := h.Supervisor()
	var err error
	for range tries {
		if running, serving := h.Supervisor(); !serving || running != first {
			return nil
		}
		if err = connect(net.JoinHostPort("127.0.0.1", strconv.Itoa(first.Port))); !isDenied(err) && !errors.Is(err, syscall.ECONNREFUSED) {
			return nil
		}
		time.Sleep(pause)
	}
	return sandboxed(noLoopback, err)
}

// CheckLoopback fails if loopback connections are blocked. A supervisor started by this process would then be unreachable.
func CheckLoopback() error {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err == nil {
		defer listener.Close()
		err = connect(listener.Addr().String())
	}
	if isDenied(err) {
		return sandboxed(noLoopback, err)
	}
	return nil
}

func connect(address string) error {
	conn, err := net.DialTimeout("tcp4", address, time.Second)
	if err == nil {
		conn.Close()
	}
	return err
}

// isDenied reports whether err comes from a rule that forbids sockets, or from a network whose loopback is down.
func isDenied(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENETUNREACH) || errors.Is(err, syscall.EADDRNOTAVAIL)
}

// Explain returns a sandbox error if err is a write under h that a sandbox refused. It returns any other error
// unchanged. The usual advice, to move GLOSS_HOME, would make the browser start inside the sandbox.
func Explain(h home.Home, err error) error {
	var cause error
	var path string
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op != "fork/exec" { // Running a program is not a write.
		cause, path = failed, failed.Path
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		cause, path = failed, failed.New
	}
	ours := strings.HasPrefix(path+"/", string(h)+"/") || strings.HasPrefix(string(h), path+"/")
	if ours && (errors.Is(cause, syscall.EROFS) || errors.Is(cause, fs.ErrPermission) && modeAllowsWriting(path)) {
		return sandboxed("does not let it write to "+string(h), cause)
	}
	return err
}

// modeAllowsWriting reports whether the user owns and may write the path, or else its nearest parent that exists.
func modeAllowsWriting(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return path != filepath.Dir(path) && modeAllowsWriting(filepath.Dir(path))
	}
	needed := fs.FileMode(0o600)
	if info.IsDir() {
		needed = 0o700
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode()&needed == needed
}
