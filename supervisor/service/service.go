// Package service owns Gloss's entry in the user's service manager, systemd or launchd. Package launch reports whether
// a supervisor is running.
package service

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	kardianos "github.com/kardianos/service"

	"gloss/packaging"
)

// ErrNoManager means that this user has no service manager that Gloss can use.
var ErrNoManager = errors.New("no service manager is running for this user")

// Unit describes what a service runs: the supervisor of the executable Program, with GLOSS_HOME set to Home.
type Unit struct {
	Home    string
	Program string
}

// manager is what differs between systemd and launchd.
type manager interface {
	// file is where the service's definition is kept.
	file() (string, error)
	render(Unit) (string, error)
	// parse reads a definition, ours or Homebrew's. Fields that it does not set stay empty.
	parse(definition []byte) Unit
	// reachable returns an error that wraps ErrNoManager if commands would fail.
	reachable() error
	start(kardianos.Service) error
	stop(kardianos.Service) error
}

func userManager() manager {
	if runtime.GOOS == "darwin" {
		return launchd{}
	}
	return systemd{}
}

// File is the path of the unit or plist, whether or not it is installed.
func File() (string, error) { return userManager().file() }

// Installed reads the service that Install or `brew services` wrote. It starts no process.
func Installed() (Unit, bool) {
	definition, err := readDefinition()
	if err != nil {
		return Unit{}, false
	}
	unit := userManager().parse(definition)
	if unit.Program == "" {
		return Unit{}, false
	}
	if unit.Home == "" { // Homebrew's definition uses the default home.
		userHome, err := os.UserHomeDir()
		if err != nil {
			return Unit{}, false
		}
		unit.Home = filepath.Join(userHome, ".gloss")
	}
	return unit, true
}

// Install makes the service run unit at every login. It stops and replaces any different definition, but does not start
// the new one. It does nothing if the definition is already the same.
func Install(unit Unit) error {
	m := userManager()
	if err := m.reachable(); err != nil {
		return err
	}
	for _, path := range []string{unit.Program, unit.Home} {
		if !filepath.IsAbs(path) || !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
			return fmt.Errorf("a service cannot use the path %q: it must be absolute and printable", path)
		}
	}
	definition, err := m.render(unit)
	if err != nil {
		return err
	}
	if current, err := readDefinition(); err == nil && string(current) == definition {
		return nil
	}
	if _, err := Uninstall(); err != nil {
		return err
	}
	handle, err := newHandle(definition)
	if err != nil {
		return err
	}
	if err := handle.Install(); err != nil {
		// A leftover file would be mistaken for an installed service.
		if path, fileErr := m.file(); fileErr == nil {
			_ = os.Remove(path)
		}
		return fmt.Errorf("installing the service: %w", err)
	}
	return nil
}

// Uninstall stops the service and removes it, and reports whether there was one.
func Uninstall() (bool, error) {
	m := userManager()
	path, err := m.file()
	if err != nil {
		return false, err
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if m.reachable() != nil {
		return true, os.Remove(path)
	}
	if err := Stop(); err != nil {
		return true, err
	}
	if err := control(kardianos.Service.Uninstall); err != nil {
		return true, fmt.Errorf("removing %s: %w", path, err)
	}
	return true, nil
}

// Start starts the installed service unless it is running. It returns before the supervisor answers.
func Start() error { return control(userManager().start) }

// Stop stops the installed service, if it is running, until the next Start or login.
func Stop() error { return control(userManager().stop) }

// Program returns the path by which a service should run this binary. It prefers the path that was used to start the
// binary, because a package upgrade may remove the resolved path.
func Program() (string, error) {
	resolved, err := os.Executable()
	if err != nil {
		return "", err
	}
	if called, err := exec.LookPath(os.Args[0]); err == nil && SameFile(called, resolved) {
		return filepath.Abs(called)
	}
	return resolved, nil
}

// SameFile reports whether two paths lead to one existing file or folder.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func readDefinition() ([]byte, error) {
	path, err := File()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func control(action func(kardianos.Service) error) error {
	if err := userManager().reachable(); err != nil {
		return err
	}
	handle, err := newHandle("")
	if err != nil {
		return err
	}
	return action(handle)
}

// newHandle passes our own definition to kardianos, whose default suits a system daemon rather than a user's desktop
// program. Only Install needs the definition.
func newHandle(definition string) (kardianos.Service, error) {
	return kardianos.New(nil, &kardianos.Config{
		Name: packaging.ServiceName,
		Option: kardianos.KeyValue{
			"UserService":   true,
			"SystemdScript": definition,
			"LaunchdConfig": definition,
		},
	})
}
