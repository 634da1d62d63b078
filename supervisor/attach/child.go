package attach

// Runs the command that connects to the other machine, and explains why it ended.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"gloss/supervisor/link"
)

// exitLimit is how long the command has to exit after its pipe is closed, and again after a signal.
const exitLimit = time.Second

// child is the running command. It reads the command's stdout and writes its stdin.
type child struct {
	*bufio.Reader
	transport Transport
	cmd       *exec.Cmd
	in, out   *os.File
	stderr    tail
	exited    chan struct{}
	end       func() // stops the command, and waits for it to exit
	wasEnded  bool   // we had to send it a signal
}

func start(ctx context.Context, transport Transport) (*child, error) {
	// Create our own pipes, because exec closes its pipes when the command exits, even if output is still unread.
	theirIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirIn.Close()
	out, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer theirOut.Close()
	c := &child{Reader: bufio.NewReader(out), transport: transport, in: in, out: out, exited: make(chan struct{})}
	c.cmd = exec.Command(transport.Command[0], transport.Command[1:]...)
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr, c.cmd.WaitDelay = theirIn, theirOut, &c.stderr, exitLimit/4
	if err := c.cmd.Start(); err != nil {
		c.Close()
		return nil, fmt.Errorf("cannot run %s (%w): install it, or give another command with --exec", transport.Command[0], err)
	}
	go func() {
		defer close(c.exited)
		_ = c.cmd.Wait() // Callers read the exit code.
	}()
	c.end = sync.OnceFunc(c.terminate)
	context.AfterFunc(ctx, func() { c.Close() })
	return c, nil
}

func (c *child) Write(data []byte) (int, error) { return c.in.Write(data) }

// Close closes the pipe, which tells the relay to exit.
func (c *child) Close() error { return errors.Join(c.in.Close(), c.out.Close()) }

func (c *child) terminate() {
	c.Close()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		select {
		case <-c.exited:
			return
		case <-time.After(exitLimit):
			c.wasEnded = true
			_ = c.cmd.Process.Signal(signal) // It may just have exited.
		}
	}
	<-c.exited
}

func (c *child) readGreeting(timeout time.Duration) (link.Greeting, error) {
	_ = c.out.SetReadDeadline(time.Now().Add(timeout)) // If the pipe is closed, the read fails too.
	greeting, err := link.ReadGreeting(c.Reader)
	_ = c.out.SetReadDeadline(time.Time{})
	if err == nil {
		return greeting, nil
	}
	c.end()
	const cannotRun, notFound = 126, 127
	switch code := c.cmd.ProcessState.ExitCode(); {
	case errors.Is(err, link.ErrNoGreeting):
		err = fmt.Errorf("%w: check the command, and the shell's start-up files over there", err)
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = fmt.Errorf("no `gloss relay` answered in %s: run the command by itself to see what it waits for", timeout)
	case code == notFound || code == cannotRun:
		err = fmt.Errorf("a program was not found. Install gloss on that machine. If it is there already, it is not on the PATH of a shell that "+
			"is not interactive: give its full path, as in `gloss attach --exec '%s'`", c.transport.example)
	default:
		err = fmt.Errorf("it ended (%s) before `gloss relay` answered: check that the command works by itself, and that the same version of gloss is installed there", c.cmd.ProcessState)
	}
	return greeting, c.quoting(fmt.Errorf("`%s`: %w", c.transport, err))
}

// explainEnd stops the command, and returns why a link that completed its greeting has ended.
func (c *child) explainEnd() error {
	c.end()
	switch state := c.cmd.ProcessState; {
	case state.ExitCode() == link.ExitReplaced:
		return finalError{errors.New("another `gloss attach` has taken that machine over: run this one again to take it back")}
	case c.wasEnded || state.Success():
		return errors.New("one end closed the connection, or stopped answering")
	default:
		return c.quoting(fmt.Errorf("`%s` ended (%s)", c.transport, state))
	}
}

func (c *child) quoting(err error) error {
	if said := c.stderr.String(); said != "" {
		return fmt.Errorf("%w. It said:\n  > %s", err, strings.ReplaceAll(said, "\n", "\n  > "))
	}
	return err
}

// tail keeps the last bytes that were written to it. It is read only after the command has exited.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	const longest = 1000
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-longest):]
	return len(data), nil
}

func (t *tail) String() string {
	return strings.TrimSpace(strings.ReplaceAll(string(t.kept), "\r\n", "\n"))
}
