//go:build clients && linux

package clients

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gloss/cmd/internal/harness"
)

// agent is a client in which a user reviews.
type agent struct {
	*user
	// step is how its model calls one of Gloss's tools.
	step func(tool string, input object) step
	// picture is what marks a picture in its requests.
	picture string
}

const wakeMessage = "the reviewer has sent a verdict"

func (a agent) tool(name string, input object) step {
	all := object{"directory": a.app.Dir}
	maps.Copy(all, input)
	return a.step(name, all)
}

// call has the model call a tool. A permission prompt would keep the result from coming.
func (a agent) call(name string, input object, wants ...string) string {
	a.t.Helper()
	return a.play(a.tool(name, input), wants...)
}

func (a agent) open() {
	a.t.Helper()
	a.call("open", object{"url": a.app.URL}, "Call wait")
	a.app.FindTab()
}

// submit is the reviewer's part of a round.
func (a agent) submit(element, comment string) {
	a.t.Helper()
	a.app.Pin(element, comment)
	a.app.Send()
}

// work is the agent's part of a round.
func (a agent) work(id, comment string) {
	a.t.Helper()
	if result := a.call("wait", nil, comment); strings.Count(result, a.picture) < 2 {
		a.t.Fatalf("the model did not get pictures of the window and the element:\n%.3000s", result)
	}
	a.call("working", nil, "Marked as working")
	a.call("look", nil, a.picture)
	a.call("reply", object{"id": id, "body": "It's `done`."}, "Replied to "+id)
	a.call("ready", object{"summary": "Finished " + id}, "The user has it")
	a.app.Tab.Says("Finished " + id)
}

// finish collects an approval, and ends the turn.
func (a agent) finish() {
	a.t.Helper()
	if result := strings.NewReplacer(`\`, "", " ", "").Replace(a.call("wait", nil)); !strings.Contains(result, `"approved":true`) {
		a.t.Fatalf("the model was not sent an approval, but:\n%.3000s", result)
	}
	a.call("close", nil, "Closed the Gloss session")
	a.answer(step{text: "The review is over."})
}

// quitWhileListening opens another review, and leaves the client once the hook is waiting for it.
func (a agent) quitWhileListening(command string) {
	a.t.Helper()
	a.enter("One more review.")
	a.asked("One more review.")
	a.open()
	a.answer(step{text: "It is open again."})
	a.sees("It is open again.")
	harness.Until(a.t, "the hook to start", a.hookIsRunning)
	a.enter(command)
}

func (a agent) hookIsRunning() bool {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	return slices.ContainsFunc(processes, func(process string) bool {
		args, _ := os.ReadFile(process + "/cmdline") // It may have ended.
		dir, _ := os.Readlink(process + "/cwd")
		return strings.HasPrefix(string(args), "gloss\x00hook") && dir == a.app.Dir
	})
}
