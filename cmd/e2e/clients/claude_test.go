//go:build clients && linux

package clients

import (
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// claudeSettings are the user's own, with the shell in a sandbox. In the default permission mode, a tool asks unless a rule allows it.
const claudeSettings = `{
	"sandbox": { "enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false },
	"permissions": { "allow": ["Bash(gloss status)"] }
}
`

func newClaude(t *testing.T) agent {
	u := newUser(t)
	u.write(".claude/settings.json", claudeSettings)
	u.write(".claude.json", toJSON(object{
		"hasCompletedOnboarding": true,
		"customApiKeyResponses":  object{"approved": []string{madeUpKey}},
		"projects":               object{u.app.Dir: object{"hasTrustDialogAccepted": true}},
	}))
	return agent{user: u, picture: `"type":"image"`, step: func(tool string, input object) step {
		return step{tool: "mcp__plugin_gloss_gloss__" + tool, input: input}
	}}
}

func TestAReviewInClaudeCode(t *testing.T) {
	t.Parallel()
	claude := newClaude(t)
	claude.openTerminal("gloss setup claude && claude --permission-mode default")
	claude.sees(`"mcp__plugin_gloss_gloss__*"`)
	claude.sees("[y/N]")
	claude.press("y", "Enter")
	claude.sees("? for shortcuts")
	claude.enter("/gloss")
	claude.asked("Review a page with Gloss")
	claude.open()
	claude.play(step{tool: "Bash", input: object{"command": "gloss status"}}, "running in a sandbox", "Use Gloss's MCP tools")

	// Submit wakes an agent that has ended its turn.
	claude.answer(step{text: "The window is ready."})
	claude.sees("The window is ready.")
	claude.submit("h1", "Too large.")
	claude.asked(wakeMessage)
	claude.work("c1", "Too large.")
	pictures, _ := filepath.Glob(filepath.Join(claude.app.World.Home, "reviews", "*", "*", "*.png"))
	if len(pictures) == 0 {
		t.Fatal("the review has no pictures")
	}
	claude.play(step{tool: "Read", input: object{"file_path": pictures[0]}}, claude.picture)

	// It also wakes one that the user interrupted, for which no Stop hook runs.
	claude.answer(claude.tool("wait", object{"seconds": 600}))
	claude.sees("esc to interrupt")
	claude.press("Escape")
	claude.sees("Interrupted")
	claude.submit("p", "Too small.")
	claude.asked(wakeMessage)
	claude.work("c2", "Too small.")

	// And one that ended its turn in the middle of a round, when the reviewer gets the review back and submits again.
	claude.answer(claude.tool("wait", object{"seconds": 600}))
	claude.submit("h1", "Too bold.")
	claude.asked("Too bold.")
	claude.call("working", nil, "Marked as working")
	claude.answer(step{text: "I give up."})
	claude.sees("I give up.")
	claude.app.OK("ready") // Stop waiting, which also hands the review back, is only offered after five minutes.
	claude.app.Phase("reviewing")
	claude.submit("p", "Too pale.")
	claude.asked(wakeMessage)
	claude.work("c4", "Too pale.")

	claude.answer(step{text: "Over to you."})
	claude.sees("Over to you.")
	claude.app.Approve()
	claude.asked(wakeMessage)
	claude.finish()
	claude.sees("The review is over.")

	// A hook that outlived the client would have the bar say that an agent is listening.
	claude.quitWhileListening("/exit")
	harness.Until(t, "the hook to end", func() bool { return !claude.hookIsRunning() })
}

func TestClaudeCodeWithNoTerminalWaitsForTheVerdict(t *testing.T) {
	t.Parallel()
	claude := newClaude(t)
	claude.run("Claude Code is connected", "gloss", "setup", "claude", "--yes")
	finished := claude.start("claude", "--permission-mode", "default", "-p", "/gloss "+claude.app.URL)
	claude.asked("Review a page with Gloss", claude.app.URL)
	claude.open()
	claude.answer(step{text: "The window is ready."})
	claude.app.Approve()
	claude.asked(wakeMessage)
	claude.finish()
	finished()
}

func TestClaudeCodeWithNoTerminalExitsInTheMiddleOfARound(t *testing.T) {
	t.Parallel()
	claude := newClaude(t)
	claude.run("Claude Code is connected", "gloss", "setup", "claude", "--yes")
	finished := claude.start("claude", "--permission-mode", "default", "-p", "/gloss "+claude.app.URL)
	claude.asked()
	claude.open()
	claude.answer(claude.tool("wait", object{"seconds": 600}))
	claude.submit("h1", "Too large.")
	claude.asked("Too large.")
	claude.call("working", nil, "Marked as working")
	claude.answer(step{text: "I give up."})
	finished()
}

func TestTheSkillsQuotingMatchesASandboxExemption(t *testing.T) {
	t.Parallel()
	claude := newClaude(t)
	claude.write(".claude/settings.json", strings.NewReplacer(
		`"enabled": true`, `"enabled": true, "excludedCommands": ["gloss *"]`, "gloss status", "gloss *").Replace(claudeSettings))
	claude.app.Open(claude.app.URL)
	claude.app.Comment("Too large.")
	claude.app.Submit()
	finished := claude.start("claude", "--permission-mode", "default", "-p", "Answer the round.")
	claude.asked()
	shell := func(command string) step { return step{tool: "Bash", input: object{"command": command}} }
	claude.play(shell("gloss reply c1 'It is `bold` now.'"), "the exemption did not match this command")
	claude.play(shell("gloss reply c1 'The total is bold now.'"), "Replied to c1")
	claude.play(shell(`gloss reply c1 --status declined "It's shared with other pages, so I left it."`), "Replied to c1")
	claude.answer(step{text: "Done."})
	finished()
}

func TestSetupOfClaudeCodeCanBeRepeatedAndUndone(t *testing.T) {
	t.Parallel()
	claude := newClaude(t)
	claude.run("Claude Code is connected", "gloss", "setup", "claude", "--yes")
	claude.run("nothing to change", "gloss", "setup", "claude")
	claude.run("gloss@gloss", "claude", "plugin", "list")
	claude.run("Claude Code is connected\n", "gloss", "doctor")
	claude.run("Claude Code is disconnected", "gloss", "setup", "claude", "--remove", "--yes")
	if left := claude.read(".claude/settings.json"); left != claudeSettings {
		t.Errorf("the settings are now:\n%s", left)
	}
	if listed := claude.run("", "claude", "plugin", "list"); strings.Contains(listed, "gloss") {
		t.Errorf("the plugin is still there:\n%s", listed)
	}
}
