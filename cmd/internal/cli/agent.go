package cli

// The commands with which an agent takes its turn.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/client"
)

func waitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "wait",
		Short: "Wait for the reviewer's verdict, and print it as JSON",
		Long: `Block until the reviewer submits a round or approves, then print the verdict as
JSON. Only exit 0 with "approved": true is approval. Exit 1 is no verdict, and
exit 3 means that the timeout came first. Until you say working or ready, every
wait prints the same round.`,
		Example: "  gloss wait\n  gloss wait --timeout 90s",
		Args:    cobra.NoArgs,
	}
	limit := timeout(client.Forever)
	command.Flags().Var(&limit, "timeout", "give up after `DURATION`, such as 90s or 5m, with exit 3")
	return onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		ctx, stop := untilHangup(cmd.Context(), cmd.OutOrStdout())
		defer stop()
		delivery, err := session.Wait(ctx, time.Duration(limit))
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		defer delivery.Release()
		if err := httpapi.WriteJSON(cmd.OutOrStdout(), delivery.Verdict); err != nil {
			return fmt.Errorf("cannot print the verdict (%w): run `gloss wait` again", err)
		}
		if err := delivery.Confirm(); err != nil {
			warn(cmd.ErrOrStderr(), fmt.Sprintf("cannot record that this verdict was collected (%v), so it may be given again", err))
		}
		return nil
	})
}

// timeout is a duration flag for which a bare number is seconds.
type timeout time.Duration

func (t *timeout) Type() string { return "duration" }

func (t *timeout) String() string { return "" }

func (t *timeout) Set(value string) error {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	duration, err := time.ParseDuration(value)
	if err != nil || duration < 0 {
		return errors.New("give a time such as 90s or 5m")
	}
	*t = timeout(min(duration, client.Forever))
	return nil
}

func workingCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "working [words...]",
		Short: "Tell the reviewer that you are working on the round",
		Long: `Tell the reviewer that you are working on the round. The words show in the bar;
say it again to replace them. Collect the round with gloss wait first.
A lone - reads the words from standard input.`,
		Example:           "  gloss working\n  gloss working tightening the header",
		Annotations:       map[string]string{proseAnnotation: proseOnly},
		ValidArgsFunction: cobra.NoFileCompletions,
	}, func(cmd *cobra.Command, session client.Session, words []string) error {
		message, err := text(cmd, words)
		if err == nil {
			err = session.Working(cmd.Context(), message)
		}
		return confirm(cmd, err, "Marked as working. Say `gloss ready` when the changes are in.")
	})
}

func readyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ready [words...]",
		Short: "Reload the page, and hand the review back with a summary",
		Long: `Hand the review back: every tab reloads and shows the words as your summary.
Collect the round with gloss wait first. A tab that shows the answer to a form
is left as it is, with a warning. A lone - reads the words from standard input.`,
		Example: `  gloss ready made the total bold
  gloss ready --no-reload "- bolder total"
  gloss ready - < summary.txt`,
		Annotations:       map[string]string{proseAnnotation: proseOnly},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	noReload := command.Flags().Bool("no-reload", false, "leave a hot-reloaded page as it is")
	return onSession(command, func(cmd *cobra.Command, session client.Session, words []string) error {
		summary, err := text(cmd, words)
		if err != nil {
			return err
		}
		result, err := session.Ready(cmd.Context(), summary, !*noReload)
		warn(cmd.ErrOrStderr(), result.Warnings()...)
		return confirm(cmd, err, "The reviewer has it. Run `gloss wait` for the next verdict.")
	})
}

func replyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reply <id> [words...]",
		Short: "Answer one comment",
		Long: `Put your answer under a sent comment and on its marker. Its id may be given as
c11 or 11. A lone - reads the words from standard input.`,
		Example: `  gloss reply c1 now bold
  gloss reply c2 --status question which blue?
  gloss reply c3 --status declined that text comes from the API
  gloss reply c4 --status answered it is the brand colour`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("reply takes a comment's id, as in `gloss reply c1 now bold` (a shell drops an unquoted #1)")
			}
			return nil
		},
		Annotations:       map[string]string{proseAnnotation: proseAfterID},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	status := choice(command, "status", "what you did", string(sessions.Done), string(sessions.Declined), string(sessions.Question), string(sessions.Answered))
	return onSession(command, func(cmd *cobra.Command, session client.Session, args []string) error {
		id := sessions.NormalizeCommentID(args[0])
		body, err := text(cmd, args[1:])
		if err == nil {
			err = session.Reply(cmd.Context(), id, sessions.Reply{Status: sessions.ReplyStatus(status.chosen), Body: body})
		}
		return confirm(cmd, err, "Replied to "+id+".")
	})
}
