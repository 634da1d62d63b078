package systemd

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func unitPath() string { return filepath.Join(os.Getenv("HOME"), ".config/systemd/user/gloss.service") }

// property asks systemd about the service.
func property(t *testing.T, name string) string {
	t.Helper()
	value, err := exec.Command("systemctl", "--user", "show", "--value", "--property="+name, "gloss").Output()
	harness.Must(t, err)
	return strings.TrimSpace(string(value))
}

func wantProperty(t *testing.T, name, want string) {
	t.Helper()
	if got := property(t, name); got != want {
		t.Fatalf("the service's %s is %q, want %q", name, got, want)
	}
}

// wantServiceServing checks that the world's supervisor is the service's, and gives its pid.
func wantServiceServing(t *testing.T, world *harness.World) int {
	t.Helper()
	pid := world.SupervisorPID()
	wantProperty(t, "ActiveState", "active")
	wantProperty(t, "MainPID", strconv.Itoa(pid))
	return pid
}

// newWorld has a GLOSS_HOME that tries systemd's quoting, and leaves no service behind.
func newWorld(t *testing.T) *harness.World {
	t.Helper()
	parent, err := os.MkdirTemp("/run/test", `a 1%h "$x" `)
	harness.Must(t, err)
	t.Setenv("TMPDIR", parent)
	world := harness.Private(t)
	project := world.Project()
	t.Cleanup(func() { harness.Must(t, project.Command("service", "uninstall").Run()) })
	return world
}

func TestTheServiceCarriesAReviewThroughACrash(t *testing.T) {
	world := newWorld(t)
	app := world.Project()
	app.OK("service", "install")
	first := wantServiceServing(t, world)
	wantProperty(t, "UnitFileState", "enabled")
	wantProperty(t, "WantedBy", "default.target")
	if said, err := exec.Command("systemd-analyze", "--user", "verify", unitPath()).CombinedOutput(); err != nil || len(said) > 0 {
		t.Errorf("systemd-analyze verify: %v: %s", err, said)
	}

	app.Open(harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"}).URL + "/")
	app.Comment("Keep me.")
	app.OK("service", "install")
	if pid := app.Status().PID; pid != first {
		t.Fatalf("the session is in process %d, want the service's first, %d", pid, first)
	}

	// Nothing here runs a command that would start a supervisor.
	world.KillSupervisor()
	harness.Until(t, "systemd to bring the session back", func() bool { return app.Gloss("status").Code == 0 })
	wantServiceServing(t, world)
	wantProperty(t, "NRestarts", "1")
	app.FindTab()
	if got := harness.Bodies(app.Submit().Comments); len(got) != 1 || got[0] != "Keep me." {
		t.Errorf("the round is %q", got)
	}

	running := world.Processes()
	app.OK("service", "uninstall")
	harness.Eventually(t, "the supervisor and its browser to end", func() error { return harness.Ended(running...) })
	wantProperty(t, "LoadState", "not-found")
	if said := app.OK("service", "uninstall"); !strings.Contains(said, "No service") {
		t.Errorf("a second uninstall said %q", said)
	}
}

func TestTheServiceTakesOverAReviewAndItsWaitingAgent(t *testing.T) {
	world := newWorld(t)
	app := world.Open("<h1>Orders</h1>")
	app.Comment("Keep me.")
	waiting, detached := app.StartWaiting(), world.Processes()

	app.OK("service", "install")
	wantServiceServing(t, world)
	harness.Eventually(t, "the detached supervisor to end", func() error { return harness.Ended(detached...) })
	app.FindTab()
	app.Send()
	if got := harness.Bodies(waiting.Result().Verdict().Comments); len(got) != 1 || got[0] != "Keep me." {
		t.Errorf("the round is %q", got)
	}
}

func TestTheServiceTakesOverFromASupervisorStartedByHand(t *testing.T) {
	world := newWorld(t)
	app := world.Project()
	byHand := app.Start("supervisor")
	harness.Until(t, "it to serve", func() bool { return app.Gloss("service", "status").Code == 0 })
	app.OK("service", "install")
	byHand.Result().Exits(0)
	wantServiceServing(t, world)
}

func TestCommandsStartAndStopTheInstalledService(t *testing.T) {
	world := newWorld(t)
	app := world.Project()
	app.OK("service", "install")
	first := wantServiceServing(t, world)
	app.OK("service", "restart")
	if wantServiceServing(t, world) == first {
		t.Error("restart kept the process")
	}

	// systemd is about to restart a supervisor that has crashed, and must be told not to.
	world.KillSupervisor()
	app.OK("service", "stop")
	wantProperty(t, "MainPID", "0")
	if state := property(t, "ActiveState"); state != "inactive" && state != "failed" {
		t.Errorf("after stop the service is %s", state)
	}
	if status := app.Gloss("service", "status").Exits(1); !strings.Contains(status.Stdout, "installed, and starts") {
		t.Errorf("%v; want it to show the service", status)
	}

	app.Open(harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"}).URL + "/")
	wantServiceServing(t, world)
}

func TestAnotherHomeLeavesTheServiceAloneUntilItInstalls(t *testing.T) {
	mine, other := newWorld(t), harness.Private(t)
	mine.Project().OK("service", "install")
	elsewhere := other.Project()
	elsewhere.OK("service", "start")
	elsewhere.OK("service", "stop")
	wantServiceServing(t, mine)

	elsewhere.OK("service", "install")
	wantServiceServing(t, other)
	mine.Project().Gloss("service", "status").Exits(1)
}
