package discover

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// listeners lists this user's listening sockets. macOS does not show those of other users.
func listeners(ctx context.Context, inWorktree func(dir string) bool) ([]listener, error) {
	sockets, err := lsof(ctx, "-u", strconv.Itoa(os.Geteuid()), "-iTCP", "-sTCP:LISTEN")
	if err != nil || len(sockets) == 0 {
		return nil, err
	}
	var pids []string
	for _, socket := range sockets {
		pids = append(pids, strconv.Itoa(socket.pid))
	}
	dirs, err := lsof(ctx, "-p", strings.Join(pids, ","), "-d", "cwd")
	return lsofListeners(sockets, dirs, inWorktree), err
}

func lsof(ctx context.Context, selection ...string) ([]lsofFile, error) {
	command := exec.CommandContext(ctx, "/usr/sbin/lsof", append([]string{"-nPw", "-Fpcftn", "-a"}, selection...)...)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		err = nil // Nothing matched, or a process has ended.
	}
	return parseLsof(string(output)), err
}
