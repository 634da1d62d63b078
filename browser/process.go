package browser

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"gloss/browser/locate"
)

// process owns a running Chromium and its throwaway profile.
type process struct {
	pid       int
	from, to  *os.File // our ends of the DevTools pipe
	stderr    tail     // to be read only after exit
	signalled bool     // likewise: a signal ended it
	exited    chan struct{}
}

func startProcess(options Options) (p *process, err error) {
	if err := os.MkdirAll(options.Profiles, 0o700); err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp(options.Profiles, "profile-")
	if err != nil {
		return nil, err
	}
	p = &process{exited: make(chan struct{}), stderr: tail{refused: make(chan struct{})}}
	theirIn, to, inErr := os.Pipe()
	from, theirOut, outErr := os.Pipe()
	defer theirIn.Close()
	defer theirOut.Close()
	p.from, p.to = from, to

	cmd := exec.Command(options.Program, switches(options, profile)...)
	cmd.Env = Environment(options.Desktop)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = 100 * time.Millisecond // Its children hold stderr open after it has gone.
	// Its own group keeps a terminal's Ctrl+C from it, and lets us end all of it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err = errors.Join(inErr, outErr); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		p.closePipe()
		removeProfile(profile)
		return nil, err
	}

	p.pid = cmd.Process.Pid
	go func() {
		select {
		case <-p.stderr.refused:
			p.kill()
		case <-p.exited:
		}
	}()
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // The exit code says it, and is -1 for a signal.
		p.signalled = cmd.ProcessState.ExitCode() < 0
		p.kill()
		p.closePipe()
		removeProfile(profile)
	}()
	return p, nil
}

// Environment is ours with the desktop's variables. An empty one is unset: an empty XAUTHORITY is not the default one.
func Environment(desktop map[string]string) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, replaced := desktop[name]
		return replaced
	})
	for name, value := range desktop {
		if value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// awaitExit gives it time to leave by itself, and then kills it.
func (p *process) awaitExit(grace time.Duration) {
	select {
	case <-p.exited:
	case <-time.After(grace):
		p.kill()
		<-p.exited
	}
}

func (p *process) kill() { _ = syscall.Kill(-p.pid, syscall.SIGKILL) } // It may be gone already.

func (p *process) closePipe() { _, _ = p.from.Close(), p.to.Close() }

// RemoveProfiles clears away what killed browsers left in a folder of profiles. None may be running.
func RemoveProfiles(dir string) {
	profiles, _ := filepath.Glob(filepath.Join(dir, "profile-*"))
	for _, profile := range profiles {
		removeProfile(profile)
	}
}

// removeProfile does its best: what stays is tried again at the next start.
func removeProfile(profile string) {
	// Chromium keeps a socket in a folder of its own under the temp folder.
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil {
		folder := filepath.Dir(socket)
		_, _, _ = os.Remove(socket), os.Remove(filepath.Join(folder, "SingletonCookie")), os.Remove(folder)
	}
	_ = os.RemoveAll(profile)
}

// tail keeps the end of what is written to it.
type tail struct {
	text    []byte
	refused chan struct{} // closed when the browser says that it will not serve DevTools
	settled atomic.Bool   // set once it has refused or answered: a page's console can reach stderr, and say anything
}

func (t *tail) Write(more []byte) (int, error) {
	const keep = 8 << 10
	t.text = append(t.text, more...)
	if !t.settled.Load() && locate.RefusesDevTools(string(t.text)) {
		t.settled.Store(true)
		close(t.refused)
	}
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(more), nil
}

func (t *tail) String() string { return strings.TrimSpace(string(t.text)) }
