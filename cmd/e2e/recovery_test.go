package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"gloss/cmd/internal/harness"
)

// signalAndWait signals a process and waits until it and the world's browsers have ended.
func signalAndWait(t *testing.T, world *harness.World, process harness.Process, signal syscall.Signal) {
	t.Helper()
	ending := append(world.Chromiums(), process)
	process.Signal(signal)
	harness.Eventually(t, "the signal to take effect", func() error { return harness.Ended(ending...) })
}

// upgradeSupervisor makes the running supervisor look like an older version's, which the next open replaces.
func upgradeSupervisor(t *testing.T, app *harness.Project) {
	t.Helper()
	old, path := app.World.SupervisorPID(), filepath.Join(app.World.Home, "supervisor.json")
	text, err := os.ReadFile(path)
	harness.Must(t, err)
	harness.Must(t, os.WriteFile(path, regexp.MustCompile(`"protocol": \d+`).ReplaceAll(text, []byte(`"protocol": 0`)), 0o600))
	app.OK("open", app.URL)
	if app.World.SupervisorPID() == old {
		t.Fatal("open kept the older supervisor")
	}
}

func TestOneWaitRidesThroughEveryFault(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(`<a href="/orders" style="display: block; margin: 80px">Orders</a>`)
	app.Site.Set("/orders", ordersPage)
	before, review := app.StateFile(), app.State().ReviewID
	app.Tab.ClickOn("a")
	app.URL += "orders"
	app.FindTab()
	waiting := app.StartWaiting()

	var written []string
	for _, fault := range []struct {
		name   string
		strike func()
	}{
		{"the supervisor is killed", world.KillSupervisor},
		{"Chromium is killed", world.KillChromium},
		{"the tab crashes", func() { app.Tab.Crash() }},
		{"the service restarts", func() { app.OK("service", "restart") }},
		{"Gloss is upgraded", func() { upgradeSupervisor(t, app) }},
		{"Chromium is hung up on", func() { signalAndWait(t, world, world.Chromiums()[0], syscall.SIGHUP) }},
	} {
		t.Log(fault.name)
		written = append(written, app.Pictured(app.Pin("h1", fault.name)).Body)
		app.ReservePort()
		fault.strike()
		app.FindTab()
		app.Tab.Find("button", fmt.Sprintf("Comments (%d)", len(written)))
		after := app.StateFile()
		wantSame(t, "the port and token", []any{after.Port, after.Token}, []any{before.Port, before.Token})
		wantSame(t, "the number of tabs", len(world.Pages("http")), 1)
	}

	app.Send()
	verdict := waiting.Result().Verdict()
	wantBodies(t, verdict.Comments, written...)
	wantSame(t, "the review", verdict.ReviewID, review)
	for _, comment := range verdict.Comments {
		harness.ReadPNG(t, comment.Target.Screenshot)
	}
}

func TestEveryPhaseOutlivesTheSupervisor(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Do not lose me.")
	verdict := app.Submit()

	world.KillSupervisor()
	app.OK("open") // With no address, it brings back the interrupted session.
	app.FindTab()
	wantSame(t, "the page", app.Status().Page, app.URL)

	world.KillSupervisor()
	app.Gloss("status").Exits(1)
	app.OK("list")
	wantSame(t, "a supervisor started by status or list", world.SupervisorPID(), 0)
	wantSame(t, "the verdict", app.Verdict(), verdict)

	world.KillSupervisor()
	app.OK("working", "Still on it.")
	world.KillSupervisor()
	app.Gloss("wait").Fails(1, "gloss ready")
	wantSame(t, "the message", app.State().Message, "Still on it.")

	world.KillSupervisor()
	app.OK("ready", "Done.")
	app.FindTab()
	app.Tab.Says("Done.")

	app.Approve()
	world.KillSupervisor()
	wantSame(t, "approval", app.Verdict().Approved, true)

	// With its approval delivered, a session has nothing to come back for.
	world.KillSupervisor()
	app.OK("service", "start")
	app.Gloss("wait").Fails(1, "")
}

// A supervisor can die after noting an approval as delivered and before sending it. A paused waiter stands in for that moment.
func TestAWaitThatWasCutOffStillGetsItsApproval(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	waiting := app.StartWaiting()
	// Until then it does not know which review it waits on, and takes no approval from the disk.
	harness.Until(t, "the session to hold the call", func() bool {
		log, _ := os.ReadFile(app.LogPath())
		return bytes.Contains(log, []byte("an agent is waiting"))
	})
	waiter := harness.Process{PID: waiting.PID}
	waiter.Signal(syscall.SIGSTOP)
	world.KillSupervisor()

	app.Open(app.URL)
	app.Approve()
	approval := app.Verdict()
	world.KillSupervisor()
	waiter.Signal(syscall.SIGCONT)
	wantSame(t, "the verdict", waiting.Result().Verdict(), approval)
}

func TestClosingASessionWhoseSupervisorDied(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Never sent.")
	world.KillSupervisor()
	app.OK("close")
	app.Ended()
	wantSame(t, "a supervisor started by close", world.SupervisorPID(), 0)

	app.OK("service", "start")
	app.Gloss("status").Exits(1)
	app.Open(app.URL)
	app.Tab.Find("button", "Restore 1 comment")
}

func TestStoppingKeepsTheReviewAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Kept.")
	app.Tab.Draft("Half typed")
	app.OK("service", "status")
	all, browsers := world.Processes(), world.Chromiums()

	app.OK("service", "stop")
	harness.Must(t, harness.Ended(browsers...))
	harness.Eventually(t, "every process to end", func() error { return harness.Ended(all...) })
	app.Ended()
	app.Gloss("service", "status").Exits(1)
	app.Gloss("working").Fails(1, "")
	wantSame(t, "a supervisor started by working", world.SupervisorPID(), 0)

	app.Open(app.URL)
	wantBodies(t, app.State().Comments, "Kept.")
	app.Tab.Holds(harness.GeneralBox, "Half typed")
}

func TestATakenPortGetsNoToken(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Kept.")
	app.Send()
	before := app.StateFile()
	app.ReservePort()

	world.KillSupervisor()
	harness.Serve(t, nil, harness.OnPort(before.Port), harness.Otherwise(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("another program on the old port got %s %s", r.Method, r.URL)
		fmt.Fprint(w, `{"version": 1, "approved": true, "round": 1, "comments": []}`)
	})))
	app.Gloss("status").Exits(1)
	wantBodies(t, app.Verdict().Comments, "Kept.")
	if after := app.StateFile(); after.Port == before.Port || after.Token == before.Token {
		t.Errorf("the session kept its port (%v) or its token (%v)", after.Port == before.Port, after.Token == before.Token)
	}
}

func TestASessionInterruptedForOverAnHourEnds(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("From yesterday.")
	world.KillSupervisor()
	harness.Must(t, os.Chtimes(filepath.Join(world.Home, "heartbeat"), time.Time{}, time.Now().Add(-61*time.Minute)))

	app.Gloss("wait").Fails(1, "")
	app.Open(app.URL)
	wantBodies(t, app.State().Comments)
	app.Tab.Press("Restore 1 comment")
	app.Stored("From yesterday.")
}

func TestThreeCrashesEndTheSessionWithAReason(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Open(ordersPage)
	app.Comment("Before the crashes.")
	waiting := app.StartWaiting()
	for range 3 {
		app.FindTab()
		world.KillChromium()
	}
	ended := waiting.Result()
	ended.Fails(1, "session ended")
	wantWords(t, "the reason", ended.Stderr, "crash")

	app.Open(app.URL)
	app.Tab.Press("Restore 1 comment")
	app.Stored("Before the crashes.")
}

func TestQuittingTheBrowserEndsItsSessions(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	one, other := world.Open(ordersPage), world.Open(ordersPage)
	waiting := one.StartWaiting()
	_ = world.Browser().Call("Browser.close", nil, nil) // It may go before it answers.
	waiting.Result().Fails(1, "session ended")
	other.Ended()
}

func TestHalfTypedTextOutlivesThePage(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Site.Set("/elsewhere", "<h1>Elsewhere</h1>")
	app.Comment("First.")
	app.Submit()
	app.Tab.Draft("I was in the middle")
	app.Tab.Pick(app.Tab.Box(ordersTotal).Centre())
	app.Tab.Write(harness.PinBox, "And this")
	app.Tab.Holds(harness.PinBox, "And this")

	for _, event := range []struct {
		name   string
		happen func()
	}{
		{"ready", func() { app.OK("ready") }},
		{"a reload", func() { app.Tab.Reload() }},
		{"a crash", func() { app.Tab.Crash() }},
		{"there and back", func() {
			app.Tab.Navigate(app.URL + "elsewhere")
			app.Tab.Holds(harness.GeneralBox, "I was in the middle")
			app.Tab.Navigate(app.URL)
		}},
	} {
		t.Log("after", event.name)
		event.happen()
		app.FindTab()
		app.Tab.Holds(harness.GeneralBox, "I was in the middle")
		app.Tab.Holds(harness.PinBox, "And this")
		wantSame(t, "Select", app.Tab.Find("button", "Select").Pressed, true)
	}

	texts := map[string]string{}
	for _, comment := range app.Submit().Comments {
		if texts[comment.Body] = ""; comment.Target != nil {
			texts[comment.Body] = comment.Target.Text
			harness.ReadPNG(t, comment.Target.Screenshot)
		}
	}
	wantSame(t, "the comments and their elements", texts, map[string]string{"I was in the middle": "", "And this": "Total $43.20"})
}
