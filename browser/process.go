package browser

import (
	"errors"
	"io"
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
	from, to  *os.File  // our ends of the DevTools pipe
	stderr    tail      // read it only after the process has exited
	signalled bool      // whether a signal ended the process; also valid only after exit
	watchdog  io.Closer // the watchdog's stdin; closing it kills the browser, which a test does to simulate the supervisor's death
	exited    chan struct{}
}

func startProcess(options Options) (*process, error) {
	if err := os.MkdirAll(options.Profiles, 0o700); err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp(options.Profiles, "profile-")
	if err != nil {
		return nil, err
	}
	p := &process{exited: make(chan struct{}), stderr: tail{refused: make(chan struct{})}}
	theirIn, to, inErr := os.Pipe()
	from, theirOut, outErr := os.Pipe()
	defer theirIn.Close()
	defer theirOut.Close()
	p.from, p.to = from, to

	cmd := exec.Command(options.Program, switches(options, profile)...)
	cmd.Env = Environment(options.Desktop)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = 100 * time.Millisecond // Child processes keep stderr open after the browser exits.
	// A separate process group shields the browser from the terminal's Ctrl+C, and lets us kill all of its processes.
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
	if options.Windowless != nil {
		err = p.startWatchdog() // This must come before Wait, after which the process group may be gone.
	}
	go func() {
		select {
		case <-p.stderr.refused:
			p.kill()
		case <-p.exited:
		}
	}()
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // Only the exit code matters. It is -1 after a signal.
		p.signalled = cmd.ProcessState.ExitCode() < 0
		p.kill()
		p.closePipe()
		removeProfile(profile)
	}()
	if err != nil {
		p.awaitExit(0)
		return nil, err
	}
	return p, nil
}

// Environment returns this process's environment, overridden by the desktop's variables. An empty value unsets the
// variable, because an empty XAUTHORITY does not mean the default file.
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

// awaitExit gives the process time to exit, and then kills it.
func (p *process) awaitExit(grace time.Duration) {
	select {
	case <-p.exited:
	case <-time.After(grace):
		p.kill()
		<-p.exited
	}
}

func (p *process) kill() {
	select {
	case <-p.exited: // The pid may have been reused by now.
	default:
		_ = syscall.Kill(-p.pid, syscall.SIGKILL) // It may be gone already.
	}
}

func (p *process) closePipe() { _, _ = p.from.Close(), p.to.Close() }

// RemoveProfiles deletes the profiles that killed browsers left in dir. No browser may be running from dir.
func RemoveProfiles(dir string) {
	profiles, _ := filepath.Glob(filepath.Join(dir, "profile-*"))
	for _, profile := range profiles {
		removeProfile(profile)
	}
}

// removeProfile ignores errors, because the next start tries again.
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
	text         []byte
	refused      chan struct{} // closed when the browser says that it will not serve DevTools
	stopScanning atomic.Bool   // set once DevTools was refused or has responded; later output may come from a page's console
}

func (t *tail) Write(more []byte) (int, error) {
	const keep = 8 << 10
	t.text = append(t.text, more...)
	if !t.stopScanning.Load() && locate.RefusesDevTools(string(t.text)) {
		t.stopScanning.Store(true)
		close(t.refused)
	}
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(more), nil
}

func (t *tail) String() string { return strings.TrimSpace(string(t.text)) }
