package harness

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
)

// Process is a live process.
type Process struct {
	PID, Parent int
	Command     string
}

// Family lists a process and then its descendants. It is empty once that process has ended.
func Family(pid int) []Process {
	all := processes()
	family := slices.DeleteFunc(slices.Clone(all), func(p Process) bool { return p.PID != pid || pid == 0 })
	for i := 0; i < len(family); i++ {
		for _, process := range all {
			if process.Parent == family[i].PID {
				family = append(family, process)
			}
		}
	}
	return family
}

// Ended returns nil if all the processes have ended. Otherwise its error names the first that is still running.
func Ended(watched ...Process) error {
	if live := stillRunning(watched); len(live) > 0 {
		return fmt.Errorf("process %d is still running: %.120s", live[0].PID, live[0].Command)
	}
	return nil
}

func stillRunning(watched []Process) []Process {
	return slices.DeleteFunc(processes(), func(live Process) bool {
		return !slices.ContainsFunc(watched, func(p Process) bool { return p.PID == live.PID })
	})
}

// Kill sends the process SIGKILL.
func (p Process) Kill() { p.Signal(syscall.SIGKILL) }

// Signal signals the process.
func (p Process) Signal(signal syscall.Signal) {
	if p.PID > 0 { // Zero would mean the test's own process group.
		_ = syscall.Kill(p.PID, signal) // Fails if it has ended.
	}
}

// startCleanupScript starts a script that waits for its stdin to close and then cleans up.
// Its stdin closes at release, or when this process dies, even by SIGKILL.
func startCleanupScript(script *exec.Cmd) (release func() error, err error) {
	var stderr bytes.Buffer
	script.Stderr = &stderr
	script.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl+C must not reach it.
	input, err := script.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := script.Start(); err != nil {
		return nil, err
	}
	return func() error {
		input.Close()
		if err := script.Wait(); err != nil {
			return fmt.Errorf("%s: %w: %s", script, err, &stderr)
		}
		return nil
	}, nil
}
