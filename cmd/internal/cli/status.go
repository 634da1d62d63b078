package cli

// The commands that say what is running.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

func statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "status",
		Short:   "Show this directory's session",
		Long:    "Show this directory's session. If there is none, exit 1.",
		Example: "  gloss status\n  gloss status --json --name mobile",
		Args:    cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, `print JSON, which is {"running": false} with no session`)
	show := onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		status, err := session.Status(cmd.Context())
		switch {
		case err != nil:
			return err
		case *asJSON:
			return httpapi.WriteJSON(cmd.OutOrStdout(), status)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "page     %s\nphase    %s, round %d\nsession  %s (pid %d)\nstate    %s\n",
			printable(status.Page), status.Phase, status.Round, status.URL, status.PID, printable(status.StatePath))
		return err
	}).RunE
	// Print JSON after any error too, because scripts always parse the output.
	command.RunE = func(cmd *cobra.Command, args []string) error {
		err := show(cmd, args)
		if err != nil && *asJSON {
			return errors.Join(err, httpapi.WriteJSON(cmd.OutOrStdout(), map[string]bool{"running": false}))
		}
		return err
	}
	return command
}

func listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Short:   "List every session",
		Example: "  gloss list\n  gloss list --json",
		Args:    cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print a JSON array")
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := home.FromEnv()
		if err != nil {
			return err
		}
		list, err := client.List(cmd.Context(), h)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return httpapi.WriteJSON(cmd.OutOrStdout(), list)
		case len(list) == 0:
			return confirm(cmd, nil, "No Gloss session is running.")
		}
		return printSessions(cmd.OutOrStdout(), list)
	}
	return command
}

func printSessions(out io.Writer, list []httpapi.SessionSummary) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "DIRECTORY\tNAME\tPHASE\tROUND\tPAGE")
	for _, row := range list {
		if row.Machine != "" {
			row.Cwd = row.Machine + ":" + row.Cwd
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\n", printable(row.Cwd), printable(cmp.Or(row.Name, "-")), row.Phase, row.Round, printable(row.Page))
	}
	return table.Flush()
}
