package browser

import (
	"os"
	"strconv"
	"syscall"

	"gloss/browser/internal/lazyregexp"
)

// Signalled reports whether the browser is closing its windows because of a signal, as at a logout, and not because a
// person quit it. DevTools shows no difference, but Chromium removes a signal's handler once it has run. Only Linux
// exposes the handlers, so on other systems the result is always false.
func (c *Chromium) Signalled() bool {
	now, ok := caughtSignals(c.process.pid)
	const shutdown = 1<<(syscall.SIGHUP-1) | 1<<(syscall.SIGINT-1) | 1<<(syscall.SIGTERM-1)
	return ok && c.caughtAtStart&^now&shutdown != 0
}

var caughtSignalsLine = lazyregexp.New(`(?m)^SigCgt:\s*(\w+)$`)

func caughtSignals(pid int) (mask uint64, ok bool) {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status") // A missing file fails to match below.
	match := caughtSignalsLine().FindSubmatch(status)
	if match == nil {
		return 0, false
	}
	mask, err := strconv.ParseUint(string(match[1]), 16, 64)
	return mask, err == nil
}
