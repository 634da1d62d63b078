package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gloss/cmd/internal/mcpserver"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

// hookEvent is what Claude Code and Codex write to a hook's standard input.
type hookEvent struct {
	Name         string `json:"hook_event_name"`
	Conversation string `json:"session_id"`
	Cwd          string `json:"cwd"`
	Tool         string `json:"tool_name"`
	Arguments    struct {
		Directory any `json:"directory"`
		Name      any `json:"name"`
	} `json:"tool_input"`
}

// wakeError is the message that wakes an agent. It holds nothing that the reviewer or the page wrote.
type wakeError struct{ who home.Identity }

func (w wakeError) Error() string {
	arguments := fmt.Sprintf("directory %q", w.who.Dir)
	if w.who.Name != "" {
		arguments += fmt.Sprintf(" and name %q", w.who.Name)
	}
	return "the reviewer has sent a verdict. This is not an error, and not an approval. " +
		"Call Gloss's wait tool with " + arguments + " to collect it, unless you have just done so."
}

func hookCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "hook",
		Short: "Wake an agent when a verdict arrives",
		Long: `The plugin's hooks run this command, with their event on standard input. It
records which conversation has opened a review, waits for that review's verdict,
and then exits 5 with a message for the agent. It does not collect the verdict.
In any other conversation it exits 0 at once.`,
		Example: "  gloss setup    # installs the plugin",
	}
	codex := command.Flags().Bool("codex", false, "send the message with codex queue, and exit 0")
	return onHome(command, func(cmd *cobra.Command, h home.Home) error {
		var event hookEvent
		if err := json.NewDecoder(cmd.InOrStdin()).Decode(&event); err != nil || event.Conversation == "" {
			return errors.New("standard input is not a hook's event with a session_id: run `gloss setup` to have your agent call this command")
		}
		ctx, stop := untilHangup(cmd.Context(), cmd.OutOrStdout())
		defer stop()
		if event.Name == "PostToolUse" {
			dir := mcpserver.StringArgument(event.Arguments.Directory)
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(event.Cwd, dir)
			}
			session, err := client.At(dir, mcpserver.StringArgument(event.Arguments.Name))
			if err == nil {
				err = session.SetListener(ctx, event.Conversation, strings.HasSuffix(event.Tool, "__open"))
			}
			// For Claude Code, start listening now, because it runs no Stop hook after Esc. For Codex, do not: it holds
			// a queued message after Esc and until its turn ends, and by then the message would be out of date.
			if err != nil || *codex {
				return err
			}
		}
		// `claude -p` blocks on its Stop hook, so that hook must not wait through a round. The other hooks run in the
		// background.
		who, err := client.Listen(ctx, h, event.Conversation, *codex || event.Name == "PostToolUse")
		switch {
		case who == nil:
			return err
		case *codex:
			if err = queueInCodex(cmd, event.Conversation, wakeError{*who}.Error()); err != nil {
				err = errors.Join(err, client.Session{Home: h, Who: *who}.ForgetWake())
			}
			return err
		}
		return wakeError{*who}
	})
}

// queueInCodex starts a turn in an idle Codex, which a background hook's exit code cannot do.
func queueInCodex(cmd *cobra.Command, thread, message string) error {
	queue := exec.CommandContext(cmd.Context(), "codex", "queue", "--thread="+thread, "--message=Gloss: "+message)
	if output, err := queue.CombinedOutput(); err != nil {
		return fmt.Errorf("a verdict has arrived, but `codex queue` failed (%w): ask Codex to call Gloss's wait tool\n%s", err, output)
	}
	return nil
}
