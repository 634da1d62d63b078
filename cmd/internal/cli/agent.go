package cli

// The commands that an agent runs during a round: wait, working and ready.

import (
	"cmp"
	"context"
	"fmt"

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
JSON. Only exit 0 with "approved": true is approval. Exit 1 means that there
is no verdict, and exit 3 that the timeout came first. Every wait prints the same
round until you run gloss working or gloss ready.`,
		Example: "  gloss wait\n  gloss wait --timeout 90s",
		Args:    cobra.NoArgs,
	}
	limit := client.Forever
	command.Flags().Func("timeout", "give up after `DURATION`, such as 90s or 5m, with exit 3", func(typed string) (err error) {
		limit, err = client.ParseDuration(typed)
		return err
	})
	return onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		ctx, stop := untilHangup(cmd.Context(), cmd.OutOrStdout())
		defer stop()
		delivery, err := session.Wait(ctx, min(limit, client.Forever))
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

func workingCommand() *cobra.Command {
	return onSession(&cobra.Command{
		Use:   "working [words...]",
		Short: "Tell the reviewer that you are working on the round",
		Long: `Tell the reviewer that you are working on the round. The words show in the bar;
run it again to replace them. Collect the round with gloss wait first.
A lone - reads the words from standard input.`,
		Example:           "  gloss working\n  gloss working tightening the header",
		Annotations:       map[string]string{proseAnnotation: proseOnly},
		ValidArgsFunction: cobra.NoFileCompletions,
	}, func(cmd *cobra.Command, session client.Session, words []string) error {
		message, err := text(cmd, words)
		if err == nil {
			err = session.Working(cmd.Context(), message)
		}
		return confirm(cmd, err, "Marked as working. Run `gloss ready` when the changes are done.")
	})
}

func readyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ready [words...]",
		Short: "Reload the page, and hand the review back with a summary",
		Long: `Hand the review back: every tab reloads and shows the words as your summary.
Collect the round with gloss wait first. A tab that shows a form's response
is not reloaded, and you get a warning. A lone - reads the words from standard input.`,
		Example: `  gloss ready made the total bold
  gloss ready --no-reload "- bolder total"
  gloss ready - < summary.txt`,
		Annotations:       map[string]string{proseAnnotation: proseOnly},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	noReload := command.Flags().Bool("no-reload", false, "do not reload the page, as when it has hot-reloaded already")
	return onSession(command, func(cmd *cobra.Command, session client.Session, words []string) error {
		summary, err := text(cmd, words)
		if err != nil {
			return err
		}
		result, err := session.Ready(cmd.Context(), summary, !*noReload)
		warn(cmd.ErrOrStderr(), result.Warnings()...)
		if result.Phase == sessions.Submitted {
			return confirm(cmd, err, "Handed back to the reviewer, who has already sent the next round. Run `gloss wait` to get it.")
		}
		return confirm(cmd, err, "Handed back to the reviewer. Run `gloss wait` for the next verdict.")
	})
}
