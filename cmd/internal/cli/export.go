package cli

// The commands for stored reviews and logins.

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

func exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export",
		Short: "Print the current or latest review",
		Long: `Print every round of this directory's current or latest review, with replies and
the paths of its pictures. The Markdown is ready to paste into a pull request.
A review in which nothing was written or approved is skipped.`,
		Example: "  gloss export > review.md\n  gloss export --format json",
		Args:    cobra.NoArgs,
	}
	format := choice(command, "format", "what to print", strings.NewReplacer("markdown", "md").Replace, "md", "json")
	return onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		record, warnings, err := session.Export()
		warn(cmd.ErrOrStderr(), warnings...)
		switch {
		case err != nil:
			return err
		case format.chosen == "json":
			return httpapi.WriteJSON(cmd.OutOrStdout(), record)
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), record.Markdown())
		return err
	})
}

func forgetCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "forget",
		Short: "Delete kept logins and past reviews",
		Long: `Delete this repository's kept logins, and stop keeping them. Delete this
directory's past reviews with their pictures. A running review is left alone.`,
		Example: "  gloss forget\n  gloss forget --all",
		Args:    cobra.NoArgs,
	}
	all := command.Flags().Bool("all", false, "delete the logins and past reviews of every repository and directory")
	onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		count, err := session.Forget()
		return confirm(cmd, err, fmt.Sprintf("Forgot this repository's logins, and %s.", plural(count, "past review")))
	})
	return withAllFlag(command, all, func(cmd *cobra.Command, h home.Home) error {
		count, err := client.ForgetAll(h)
		return confirm(cmd, err, fmt.Sprintf("Forgot all logins, and %s.", plural(count, "past review")))
	})
}
