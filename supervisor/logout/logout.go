// Package logout detects when a Mac is logging out, restarting or shutting down. The system then quits the browser just
// as Cmd+Q would, and signals the supervisor only later. Without this package, Gloss would conclude that the reviewer
// closed the windows.
package logout

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// The notifications that the login window posts. Apple documents none of them, but its own power daemon relies on them.
const (
	prefix    = "com.apple.system.loginwindow."
	cancelled = prefix + "logoutcancelled"
)

var begun = []string{prefix + "logoutInitiated", prefix + "restartinitiated", prefix + "shutdownInitiated", prefix + "logoutNoReturn"}

// lifetime is how long a logout counts as under way, unless it is cancelled.
const lifetime = 5 * time.Minute

// Watcher follows the login window. Its zero value has seen no logout.
type Watcher struct{ since atomic.Pointer[time.Time] }

// UnderWay reports whether a logout has begun, and has not been cancelled.
func (w *Watcher) UnderWay() bool {
	since := w.since.Load()
	return since != nil && time.Since(*since) < lifetime
}

// Run watches for notifications until ctx ends. Except on darwin it returns at once, because other systems send the
// browser a signal.
func (w *Watcher) Run(ctx context.Context, goos string) error {
	if goos != "darwin" {
		return nil
	}
	return listen(ctx, append([]string{cancelled}, begun...), w.read)
}

// listen gives read a line for each notification that has one of these names.
func listen(ctx context.Context, names []string, read func(lines io.Reader)) error {
	cmd := exec.CommandContext(ctx, "/usr/bin/notifyutil")
	for _, name := range names {
		cmd.Args = append(cmd.Args, "-w", name)
	}
	lines, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		read(lines)
		err = cmd.Wait()
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // It was killed because ctx ended.
	}
	return err
}

func (w *Watcher) read(lines io.Reader) {
	for scanner := bufio.NewScanner(lines); scanner.Scan(); {
		switch name, _, _ := strings.Cut(scanner.Text(), " "); {
		case name == cancelled:
			w.since.Store(nil)
		case slices.Contains(begun, name):
			w.since.Store(new(time.Now()))
		}
	}
}
