// Package attach keeps another machine linked to this desktop. It runs the command that reaches that machine's relay,
// and connects the command's pipe to the supervisor. After the greeting it only copies bytes.
package attach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gloss/httpapi"
	"gloss/packaging"
	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/link"
)

const (
	firstPause   = 250 * time.Millisecond
	longestPause = 5 * time.Second
	// If a link lasted longer than steadyAfter, the retry delay is reset.
	steadyAfter = 2 * time.Second
	// firstTimeout is long enough for the user to type a password.
	firstTimeout = 2 * time.Minute
	laterTimeout = 30 * time.Second
)

// Options say what to attach, and where its windows go.
type Options struct {
	Home      home.Home
	Launch    home.Launch
	Transport Transport
	// Say and Warn print a message for the user. The text may include untrusted input from the other machine.
	Say, Warn func(text string)
}

type attacher struct {
	Options
	// machine is fixed by the first greeting, so the other side cannot escape its limits by changing its id.
	machine   home.Machine
	machineID string
}

// finalError is a failure that reconnecting would not fix.
type finalError struct{ error }

// Run returns when ctx ends, if the first try fails, or if another attach takes the machine over.
func Run(ctx context.Context, options Options) error {
	a := &attacher{Options: options}
	everUp, lastReason := false, ""
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		upSince, err := a.connect(ctx, everUp)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Cancellation is not a failure.
		}
		if !upSince.IsZero() {
			everUp, lastReason = true, ""
			if time.Since(upSince) > steadyAfter {
				pause = firstPause
			}
		}
		if _, final := errors.AsType[finalError](err); final || !everUp {
			return err
		}
		if err.Error() != lastReason {
			lastReason = err.Error()
			a.Warn(fmt.Sprintf("the link to %s is down, and is being tried again: %v", a.machine.Name, err))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

// connect runs one link until it ends. It returns when the link came up (zero if it never did), and why it ended.
func (a *attacher) connect(ctx context.Context, again bool) (upSince time.Time, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	child, err := start(ctx, a.Transport)
	if err != nil {
		return upSince, err
	}
	defer child.end()
	timeout := firstTimeout
	if again {
		timeout = laterTimeout
	}
	if err := a.greet(child, timeout); err != nil {
		return upSince, err
	}

	supervisor, err := launch.EnsureCurrent(ctx, a.Home)
	if err != nil {
		return upSince, err
	}
	request, discard, err := a.Home.WriteAttachRequest(home.AttachRequest{Machine: a.machine, Launch: a.Launch})
	if err != nil {
		return upSince, fmt.Errorf("cannot write to GLOSS_HOME (%w): make room there, or run `gloss doctor`", err)
	}
	conn, err := launch.Client(supervisor).Upgrade(ctx, link.AttachEndpoint+request)
	discard()
	if err != nil {
		return upSince, fmt.Errorf("the supervisor did not accept the link (%w): run `gloss service restart`", err)
	}
	go func() {
		defer cancel()
		link.Join(conn, child)
	}()
	defer conn.Close()
	if awaitServing(ctx, launch.Client(supervisor), request) {
		upSince = time.Now()
		a.Say(fmt.Sprintf("Attached to %s. `gloss open` over there now opens its window here.", a.machine.Name))
	}
	<-ctx.Done()
	return upSince, child.explainEnd()
}

func (a *attacher) greet(child *child, timeout time.Duration) error {
	greeting, err := child.readGreeting(timeout)
	switch ours, theirs := packaging.Version(), fmt.Sprintf("%.40s", greeting.Version); {
	case err != nil:
		return err
	case greeting.Protocol != link.Protocol:
		return finalError{fmt.Errorf("that machine has Gloss %s, which cannot talk to this one, %s: install the same version on both", theirs, ours)}
	case !home.IsID(greeting.Machine):
		return errors.New("the program that answered is not `gloss relay`: check the command")
	case a.machineID == "":
		a.machineID = greeting.Machine
		a.machine = home.NewMachine(cmp.Or(a.Transport.Name, plainName(greeting.Hostname), "remote"), a.Transport.String(), a.machineID)
		if theirs != ours {
			a.Warn(fmt.Sprintf("%s has Gloss version %s and this is %s. They are compatible, but install the same version on both to have every feature", a.machine.Name, theirs, ours))
		}
	}
	if link.Greet(child, link.Greeting{Protocol: link.Protocol, Version: packaging.Version(), Machine: a.machineID}) != nil {
		return child.explainEnd()
	}
	return nil
}

// awaitServing waits until commands on the other machine can use the link. It returns false if ctx ends first.
func awaitServing(ctx context.Context, supervisor httpapi.Client, request string) bool {
	for pause := 5 * time.Millisecond; ctx.Err() == nil; pause = min(2*pause, 100*time.Millisecond) {
		var machines []link.MachineStatus
		err := supervisor.Post(ctx, link.MachinesEndpoint, link.MachinesRequest{}, &machines, 5*time.Second)
		if err == nil && slices.ContainsFunc(machines, func(m link.MachineStatus) bool { return m.Request == request }) {
			return true
		}
		time.Sleep(pause)
	}
	return false
}
