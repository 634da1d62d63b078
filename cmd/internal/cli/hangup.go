package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

var errNoReader = errors.New("nothing is reading this command's output any more, so the verdict is left for the next `gloss wait`")

// untilHangup gives a context that ends with [errNoReader] when the other end of out is closed.
// Without it, a wait whose agent has died would collect the next round, and have nobody to give it to.
func untilHangup(ctx context.Context, out io.Writer) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if file, ok := out.(*os.File); ok {
		watched := []unix.PollFd{{Fd: int32(file.Fd())}} // Linux reports a hangup without being asked for it.
		go func() {
			const checkContextMillis = 1000
			for ctx.Err() == nil {
				if ready, _ := unix.Poll(watched, checkContextMillis); ready > 0 { // An error is a signal's interruption.
					if watched[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
						cancel(errNoReader)
					}
					return
				}
			}
		}()
	}
	return ctx, func() { cancel(nil) }
}
