package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"gloss/browser/browsertest"
)

// WithEnv returns the same project, with more environment variables for its commands.
func (p *Project) WithEnv(env ...string) *Project {
	other := *p
	other.env = slices.Concat(p.env, env)
	return &other
}

// WithInput returns the same project, with text as its commands' stdin.
func (p *Project) WithInput(text string) *Project {
	other := *p
	other.input = text
	return &other
}

// Command is a gloss command, not yet started, as the project's agent would run it.
func (p *Project) Command(args ...string) *exec.Cmd {
	p.t.Helper()
	if p.Name != "" {
		args = append(slices.Clip(args), "--name", p.Name)
	}
	args = slices.Concat(p.World.enter, []string{Binary(p.t)}, args)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = p.Dir, slices.Concat(p.World.Env, p.env)
	return cmd
}

// Gloss runs a command to its end.
func (p *Project) Gloss(args ...string) Result {
	p.t.Helper()
	return p.Start(args...).Result()
}

// OK runs a command that must succeed, and returns its stdout.
func (p *Project) OK(args ...string) string {
	p.t.Helper()
	return p.Gloss(args...).Exits(0).Stdout
}

// Verdict runs gloss wait, which must print a verdict.
func (p *Project) Verdict() Verdict {
	p.t.Helper()
	return p.Gloss("wait").Verdict()
}

// Status runs gloss status.
func (p *Project) Status() (status Status) {
	p.t.Helper()
	p.Gloss("status", "--json").Decode(&status)
	return status
}

// StartWaiting starts gloss wait, and returns once the command has reached the session.
func (p *Project) StartWaiting() *Running {
	p.t.Helper()
	waiting := p.Start("wait")
	Until(p.t, "gloss wait to connect", func() bool { return waiting.Finished() || hasSocket(waiting.PID) })
	return waiting
}

// Running is a command that has been started.
type Running struct {
	PID int

	t      T
	done   chan struct{}
	result Result
	err    error
}

// Start starts a command. It is killed if it outlasts the test.
func (p *Project) Start(args ...string) *Running {
	p.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := p.Command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(p.input), &stdout, &stderr
	cmd.WaitDelay = 10 * time.Second // After this, Wait fails if another process still has the command's output open.
	started := time.Now()
	Must(p.t, cmd.Start())
	r := &Running{PID: cmd.Process.Pid, t: p.t, done: make(chan struct{})}
	r.result = Result{t: p.t, command: fmt.Sprintf("gloss %.200s", strings.Join(args, " "))}
	go func() {
		defer close(r.done)
		if err := cmd.Wait(); !errors.As(err, new(*exec.ExitError)) {
			r.err = err
		}
		r.result.Code, r.result.Ended, r.result.Took = cmd.ProcessState.ExitCode(), time.Now(), time.Since(started)
		r.result.Stdout, r.result.Stderr = stdout.String(), stderr.String()
	}()
	p.t.Cleanup(func() {
		_ = cmd.Process.Kill() // Fails if it has ended.
		<-r.done
	})
	return r
}

// Finished reports whether the command has ended.
func (r *Running) Finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// Result waits for the command to end.
func (r *Running) Result() Result {
	r.t.Helper()
	select {
	case <-r.done:
	case <-time.After(browsertest.Patience):
		r.t.Fatalf("%s did not end", r.result.command)
	}
	if r.err != nil || raceOrPanic.MatchString(r.result.Stderr) {
		r.t.Fatalf("%v: %v", r.result, r.err)
	}
	return r.result
}

// Result is how a command ended.
type Result struct {
	Code           int
	Stdout, Stderr string
	Ended          time.Time
	Took           time.Duration

	t       T
	command string
}

func (r Result) String() string {
	return fmt.Sprintf("%s exited %d with stdout %q and stderr %q", r.command, r.Code, r.Stdout, r.Stderr)
}

// Exits checks the exit code.
func (r Result) Exits(code int) Result {
	r.t.Helper()
	if r.Code != code {
		r.t.Fatalf("%v; want exit %d", r, code)
	}
	return r
}

// Fails checks that the command exited with this code, printed nothing on stdout, and gave an error that contains
// reason.
func (r Result) Fails(code int, reason string) {
	r.t.Helper()
	if r.Code != code || r.Stdout != "" || !strings.HasPrefix(r.Stderr, "gloss: ") || !strings.Contains(r.Stderr, reason) {
		r.t.Fatalf("%v; want exit %d, no stdout, and a reason with %q", r, code, reason)
	}
}

// Decode reads stdout, which must be one JSON value and nothing else.
func (r Result) Decode(into any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Stdout), into); err != nil {
		r.t.Fatalf("%v: %v", r, err)
	}
}

// Verdict checks that the command succeeded, and decodes the verdict that it printed.
func (r Result) Verdict() (verdict Verdict) {
	r.t.Helper()
	r.Exits(0).Decode(&verdict)
	return verdict
}
