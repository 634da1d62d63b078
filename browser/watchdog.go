package browser

// When its DevTools pipe closes, Chromium stops intercepting requests, sends those that were paused, and only then exits.
// If the supervisor died during a check, a copy's writes could reach the app's server in that moment.

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// watchdogScript waits for the end of its input, and then kills its process group. It ignores the signals of a logout.
const watchdogScript = "trap '' HUP INT TERM; read line; kill -s KILL 0"

// startWatchdog starts a shell in the browser's process group. The shell holds the write end of the DevTools pipe open.
// When the supervisor ends, the shell kills the group.
func (p *process) startWatchdog() error {
	cmd := exec.Command("/bin/sh", "-c", watchdogScript, "gloss-watchdog")
	cmd.Env = []string{} // In bash, TMOUT would end the read early.
	cmd.ExtraFiles = []*os.File{p.to}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: p.pid}
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("could not start the browser's watchdog: %w", err)
	}
	p.watchdog = input
	go func() { _ = cmd.Wait() }() // The error is always that the shell was killed, as intended.
	return nil
}
