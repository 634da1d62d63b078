package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

var errNoReader = errors.New("nothing is reading this command's output any more, so the verdict is left for the next `gloss wait`")

// untilHangup returns a context that is cancelled with [errNoReader] when the other end of out is closed. Without it, a
// wait whose agent has died would collect the next round and have nobody to give it to.
func untilHangup(ctx context.Context, out io.Writer) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if file, ok := out.(*os.File); ok {
		watched := []unix.PollFd{{Fd: int32(file.Fd())}} // Linux reports a hangup even if no events are requested.
		go func() {
			const checkContextMillis = 1000
			for ctx.Err() == nil {
				if ready, _ := unix.Poll(watched, checkContextMillis); ready > 0 { // An error means that a signal interrupted the call.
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
