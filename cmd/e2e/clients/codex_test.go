//go:build clients && linux

package clients

import (
	"fmt"
	"strings"
	"testing"
)

// codexConfig is the user's own, given the model's address and the project.
const codexConfig = `# My settings.
model_provider = "scripted"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
enable_request_compression = false

[model_providers.scripted]
name = "Scripted"
base_url = %q
env_key = "SCRIPTED_API_KEY"

[projects.%q]
trust_level = "trusted"
`

func newCodex(t *testing.T) agent {
	u := newUser(t)
	u.write(".codex/config.toml", fmt.Sprintf(codexConfig, u.url, u.app.Dir))
	if output := u.run("Codex is connected", "gloss", "setup", "codex", "--yes"); strings.Contains(output, "changed more") {
		t.Errorf("setup warned of changes that it should expect:\n%s", output)
	}
	return agent{user: u, picture: `"type":"input_image"`, step: func(tool string, input object) step {
		// This is the code that the tools' descriptions ask for.
		return step{script: fmt.Sprintf(`// @exec: {"yield_time_ms": 60000}
const r = await tools.mcp__gloss__%s(%s);
for (const c of r.content) c.type === "image" ? image(c) : text(c.text)`, tool, toJSON(input))}
	}}
}

func TestAReviewInCodex(t *testing.T) {
	t.Parallel()
	codex := newCodex(t)
	codex.openTerminal("codex")
	codex.sees("Trust all")
	codex.press("2", "Enter")
	codex.sees("Ask Codex")
	codex.enter("Review this with Gloss.")
	codex.asked("skills/gloss/SKILL.md")
	codex.open()
	codex.play(step{script: `text((await tools.exec_command({cmd: "gloss status"})).output)`}, "running in a sandbox")

	codex.answer(step{text: "The window is ready."})
	codex.sees("The window is ready.")
	codex.submit("h1", "Too large.")
	codex.asked(wakeMessage)
	codex.work("c1", "Too large.")

	// After Esc, Codex starts no turn until the user does. The round is not lost.
	codex.answer(codex.tool("wait", object{"seconds": 600}))
	codex.sees("esc to interrupt")
	codex.press("Escape")
	codex.sees("interrupted")
	codex.submit("p", "Too small.")
	codex.enter("Something else.")
	codex.asked("Something else.")
	codex.answer(step{text: "Very well."})
	codex.asked(wakeMessage)
	codex.work("c2", "Too small.")

	codex.answer(step{text: "Over to you."})
	codex.sees("Over to you.")
	codex.app.Approve()
	codex.asked(wakeMessage)
	codex.finish()
	codex.sees("The review is over.")

	// The conversation outlives the terminal in Codex's background server, and so does the hook.
	codex.quitWhileListening("/quit")
	codex.sees("codex resume")
	codex.app.Approve()
	codex.asked(wakeMessage)
	codex.finish()
}

// codex exec cannot ask for permission, so it refuses any tool that the settings do not approve.
func TestAReviewInCodexExec(t *testing.T) {
	t.Parallel()
	codex := newCodex(t)
	finished := codex.start("codex", "exec", "Review this with Gloss.")
	codex.asked()
	codex.open()
	codex.submit("h1", "Too large.")
	codex.work("c1", "Too large.")
	codex.app.Approve()
	codex.finish()
	finished()
}

func TestSetupOfCodexCanBeRepeatedAndUndone(t *testing.T) {
	t.Parallel()
	codex := newCodex(t)
	codex.run("nothing to change", "gloss", "setup", "codex")
	codex.run("Codex is connected\n", "gloss", "doctor")
	codex.run("Codex is disconnected", "gloss", "setup", "codex", "--remove", "--yes")
	if left := codex.read(".codex/config.toml"); left != fmt.Sprintf(codexConfig, codex.url, codex.app.Dir) {
		t.Errorf("the settings are now:\n%s", left)
	}
}
