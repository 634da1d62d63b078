package harness

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// OtherMachine returns a world with its own GLOSS_HOME, and no browser or display. Its windows open in w. enter is an
// optional command prefix, such as nsenter, for its commands.
func (w *World) OtherMachine(enter ...string) *World {
	w.t.Helper()
	root, err := os.MkdirTemp(w.Root, "machine-")
	Must(w.t, err)
	other := w.With(w.t)
	other.Home, other.enter = filepath.Join(root, "home"), enter
	other.Env = append(other.Env, "GLOSS_HOME="+other.Home, "GLOSS_CHROMIUM=/none", "GLOSS_HEADLESS=", "GLOSS_CDP_PORT=")
	return other
}

// RelayCommand returns the command for `gloss attach --exec` that connects to this world.
func (w *World) RelayCommand() string {
	w.t.Helper()
	return "exec " + quote(slices.Concat(w.enter, []string{"env", "GLOSS_HOME=" + w.Home, Binary(w.t), "relay"})...)
}

func quote(words ...string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	return strings.Join(quoted, " ")
}

// Link is a `gloss attach` that is running.
type Link struct {
	t        T
	pid      int
	output   string // a file
	exited   chan struct{}
	attaches int // how many "Attached" lines have been seen so far
}

// Link runs `gloss attach` until the test ends, and waits until it has attached.
func (w *World) Link(args ...string) *Link {
	w.t.Helper()
	output, err := os.CreateTemp(w.Root, "attach-")
	Must(w.t, err)
	defer output.Close()
	cmd := (&Project{World: w, Dir: w.Root, t: w.t}).Command(append([]string{"attach"}, args...)...)
	cmd.Stdout, cmd.Stderr = output, output
	Must(w.t, cmd.Start())
	l := &Link{t: w.t, pid: cmd.Process.Pid, output: output.Name(), exited: make(chan struct{})}
	// If this process is killed, the link must end too, or it would start new supervisors.
	guard := exec.Command("sh", "-c", `read -r _; kill "$0"`, strconv.Itoa(l.pid))
	release, err := startCleanupScript(guard)
	Must(w.t, err)
	go func() {
		defer close(l.exited)
		_ = cmd.Wait()           // The command's output explains any failure.
		_ = guard.Process.Kill() // The link's pid may now be reused.
		_ = release()            // Always "killed".
	}()
	w.t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // Fails if it has ended.
		<-l.exited
		if said := l.Said(); raceOrPanic.MatchString(said) {
			w.t.Errorf("gloss attach reported:\n%s", said)
		}
	})
	l.ComesBack()
	return l
}

// Said returns everything that the command has printed.
func (l *Link) Said() string {
	said, _ := os.ReadFile(l.output) // An unreadable file counts as no output.
	return string(said)
}

// Exited is closed when the command has exited.
func (l *Link) Exited() <-chan struct{} { return l.exited }

// Process is the `gloss attach` itself.
func (l *Link) Process() Process { return Process{PID: l.pid} }

// Relay returns the process that `gloss attach` started: the relay itself, or ssh.
func (l *Link) Relay() Process {
	l.t.Helper()
	for _, process := range Family(l.pid) {
		if process.Parent == l.pid && strings.HasSuffix(strings.TrimSpace(process.Command), "relay") {
			return process
		}
	}
	l.t.Fatalf("gloss attach has no relay. It said:\n%s", l.Said())
	return Process{}
}

// ComesBack waits until the link has attached again.
func (l *Link) ComesBack() {
	l.t.Helper()
	Eventually(l.t, "gloss attach to attach", func() error {
		said := l.Said()
		attaches := strings.Count(said, "Attached to")
		if attaches == l.attaches {
			return errors.New("it said: " + said)
		}
		l.attaches = attaches
		return nil
	})
}
