package launch

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"gloss/sessions/home"
)

// inherited are the only environment variables that a detached supervisor gets from the command that started it. The
// supervisor outlives that shell, and must not keep its secrets.
var inherited = []string{
	"HOME", "USER", "LOGNAME", "PATH", "TMPDIR", "TZ", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES",
	"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE",
	"GTK_IM_MODULE", "XMODIFIERS", "GDK_SCALE", "GDK_DPI_SCALE", // input methods and screen density, for the browser
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	"GORACE", "GOCOVERDIR", // for race-detector and coverage builds
}

// startError is why a detached supervisor exited with a failure.
type startError struct{ error }

// detach starts a supervisor that shares no terminal, working directory or stream with this process. exited is called
// when the supervisor exits.
func detach(h home.Home, exited func(cause error)) error {
	program, err := currentProgram()
	if err != nil {
		return fmt.Errorf("cannot find the gloss program to start its supervisor (%w): if Gloss was upgraded, restart this command or its client", err)
	}
	output, before, err := openOutput(h.OutputPath())
	if err != nil {
		return fmt.Errorf("cannot start the supervisor (%w): check GLOSS_HOME with `gloss doctor`", err)
	}
	defer output.Close()

	cmd := exec.Command(program, "supervisor", "--detached")
	cmd.Dir, cmd.Stdout, cmd.Stderr = "/", output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(inherited, name)
	}), "GLOSS_HOME="+string(h))
	closeInheritedOnExec()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start the supervisor: %w", err)
	}
	go func() {
		_ = cmd.Wait() // Only the exit code matters. It is -1 after a signal.
		if cmd.ProcessState.ExitCode() <= 0 {
			exited(nil)
			return
		}
		printed, _ := os.ReadFile(h.OutputPath()) // On error, the message gives only the path.
		reason, _, _ := strings.Cut(string(printed[min(int(before), len(printed)):]), "\n")
		exited(startError{fmt.Errorf("the supervisor could not start: %s (see %s)", strings.TrimPrefix(reason, "gloss: "), h.OutputPath())})
	}()
	return nil
}

// openOutput opens a file for appending, and returns its size. A file over 1 MiB is emptied first.
func openOutput(path string) (*os.File, int64, error) {
	flags := os.O_CREATE | os.O_APPEND | os.O_WRONLY
	if info, err := os.Stat(path); err == nil && info.Size() > 1<<20 {
		flags |= os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, 0, err
	}
	size, _ := file.Seek(0, io.SeekEnd) // At worst an older line is reported.
	return file, size, nil
}

// closeInheritedOnExec stops the supervisor from inheriting descriptors that our caller left open, such as a shell's
// 3>&1. Otherwise the caller's pipe would never close.
func closeInheritedOnExec() {
	for fd := 3; fd < 256; fd++ {
		syscall.CloseOnExec(fd)
	}
}
