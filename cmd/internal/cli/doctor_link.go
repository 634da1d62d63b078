package cli

// The checks of `gloss doctor` for a link between machines, on both the desktop and the attached machine.

import (
	"context"
	"time"

	"gloss/sessions/home"
	"gloss/supervisor/client"
	"gloss/supervisor/launch"
	"gloss/supervisor/link"
)

// checkDesktop reports the state of the link to a desktop. remote is true if this machine's windows open there.
func checkDesktop(ctx context.Context, h home.Home) (found finding, remote bool) {
	started := time.Now()
	switch open, err := client.ListOnDesktop(ctx, h); {
	case err != nil:
		return levelFail.finding("%v", err), true
	case client.IsAttached(h):
		return levelOK.finding("attached to a desktop %d ms away, with %s; no browser or display is needed here",
			time.Since(started).Milliseconds(), plural(len(open), "session")), true
	}
	return finding{}, false
}

// checkMachines returns a finding for each machine that is attached to this desktop, or has sessions on it.
func checkMachines(ctx context.Context, h home.Home) (found []finding) {
	if _, err := client.LaunchFromEnv(h); err != nil {
		found = append(found, levelWarn.finding("no desktop is attached: to review on another machine's desktop, run `gloss attach` there"))
	}
	running, ok := h.Supervisor()
	var machines []link.MachineStatus
	if !ok || launch.Client(running).Post(ctx, link.MachinesEndpoint, link.MachinesRequest{Ping: true}, &machines, 15*time.Second) != nil {
		return found // checkSupervisor reports the reason.
	}
	for _, m := range machines {
		if m.RoundTrip == 0 {
			found = append(found, levelWarn.finding("%s has %s here, but the link to it is down: run `gloss attach` again", m.Name, plural(m.Sessions, "session")))
		} else {
			found = append(found, levelOK.finding("%s is attached, %d ms away, with %s", m.Name, m.RoundTrip.Milliseconds(), plural(m.Sessions, "session")))
		}
	}
	return found
}
