package e2e

// The plugin's hook, given the events that clients send. cmd/e2e/clients runs it under the real ones.

import (
	"fmt"
	"testing"

	"gloss/cmd/internal/harness"
)

const exitWake = 5

func startHook(app *harness.Project, event, conversation string) *harness.Running {
	return app.WithInput(hookEvent(app, event, conversation, "open")).Start("hook")
}

func hookEvent(app *harness.Project, event, conversation, tool string) string {
	const format = `{"hook_event_name": %q, "session_id": %q, "cwd": "/", "tool_name": "mcp__gloss__%s", "tool_input": {"directory": %q}}`
	return fmt.Sprintf(format, event, conversation, tool, app.Dir)
}

func TestOnlyOpenTakesTheHookFromAnotherConversation(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	app.Approve()
	after := func(tool, conversation string) *harness.Running {
		return app.WithInput(hookEvent(app, "PostToolUse", conversation, tool)).Start("hook")
	}
	after("ready", "first").Result().Exits(exitWake)
	after("wait", "second").Result().Exits(0)
	after("open", "second").Result().Exits(exitWake)
}

func TestTheHookTriesAgainAfterCodexCouldNotBeWoken(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	app.Approve()
	app.WithInput(hookEvent(app, "PostToolUse", "opener", "open")).Start("hook", "--codex").Result().Exits(0)
	for range 2 {
		app.WithEnv("PATH="+t.TempDir()).WithInput(hookEvent(app, "Stop", "opener", "")).Start("hook", "--codex").Result().Fails(1, "codex queue")
	}
}

func TestTheHookWakesItsOwnConversationOnceAndLeavesTheVerdict(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	listening := startHook(app, "PostToolUse", "opener")
	app.Tab.Find("button", "Claude is listening")
	app.Comment("Too large.")
	startHook(app, "Stop", "bystander").Result().Exits(0)
	app.Tab.Press("Submit") // Send would read the state, which marks the round as seen.
	listening.Result().Fails(exitWake, app.Dir)
	startHook(app, "Stop", "opener").Result().Exits(0)

	// The round still counts as unseen, so it can be taken back. Sent again, it is a new verdict.
	app.Gloss("working").Fails(1, "gloss wait")
	app.Tab.Press("Take back")
	app.Phase("reviewing")
	listening = startHook(app, "Stop", "opener")
	app.Send()
	listening.Result().Exits(exitWake)
	if got := app.Verdict().Comments[0].Body; got != "Too large." {
		t.Errorf("the verdict has %q", got)
	}

	// It does not hold up an agent that has the round, or whose review is over.
	startHook(app, "Stop", "opener").Result().Exits(0)
	app.OK("ready")
	listening = startHook(app, "Stop", "opener")
	app.OK("close")
	listening.Result().Exits(0)
}

func TestTheHookIgnoresALaterReviewThatAnotherAgentOpened(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	app.Approve()
	startHook(app, "PostToolUse", "opener").Result().Exits(exitWake)
	app.Verdict()
	app.Open(app.URL)
	app.Comment("For someone else.")
	app.Send()
	startHook(app, "Stop", "opener").Result().Exits(0)
}

func TestTheHookWakesForAVerdictThatOutlivedItsWindow(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	app.Comment("First.")
	app.Send()
	startHook(app, "PostToolUse", "opener").Result().Exits(exitWake)
	app.Verdict()
	app.OK("ready", "Done.")
	app.Tab.Says("Done.")
	app.Approve()
	app.Tab.Close()
	app.Ended()
	startHook(app, "Stop", "opener").Result().Exits(exitWake)
	if !app.Verdict().Approved {
		t.Error("the approval was lost")
	}
}
