package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

func openCommand() *cobra.Command {
	var agent string
	var keepLogin, live bool
	command := &cobra.Command{
		Use:   "open [url]",
		Short: "Show a page in a window with the feedback bar",
		Long: `Show a page in a window with the feedback bar, and return once the bar appears.
If this directory's session is open already, navigate its window; a path such
as /settings is then enough. After an approval, start a new review.

With no URL, raise the session's window. If there is none, open the web server
that is running in this worktree.`,
		Example: `  gloss open
  gloss open 3000
  gloss open localhost:3000/cart --name mobile
  gloss open https://localhost:5173 --keep-login --agent Codex`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if len(args) > 1 {
				return errors.New("open takes one URL, as in `gloss open localhost:3000`")
			}
			return checkAddress(args[0])
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.Flags().StringVar(&agent, "agent", "", "call the agent `NAME` in the bar (default Claude)")
	command.Flags().BoolVar(&keepLogin, "keep-login", false, "stay logged in from one session to the next, in all of this repository's worktrees")
	command.Flags().BoolVar(&live, "live", false, "send each comment as the reviewer adds it, without Submit")
	return onSession(command, func(cmd *cobra.Command, session client.Session, args []string) (err error) {
		var options client.OpenOptions
		if options.Agent, err = client.AgentName(agent); err != nil {
			return usageError{fmt.Errorf("--agent: %w", err)}
		}
		if cmd.Flags().Changed("keep-login") {
			options.KeepLogin = &keepLogin
		}
		if cmd.Flags().Changed("live") {
			options.Live = &live
		}
		session, to, err := session.Resolve(cmd.Context(), strings.Join(args, ""))
		if errors.Is(err, client.ErrPathNeedsSession) {
			return usageError{err}
		} else if err != nil {
			return err
		}
		opened, err := session.Open(cmd.Context(), to, options)
		if err != nil {
			return err
		}
		warn(cmd.ErrOrStderr(), opened.Warnings...)
		headline := "Opened %s in a Gloss window.\n"
		if opened.Reused {
			headline = "Showing %s in the Gloss window that was already open.\n"
		}
		fmt.Fprintf(cmd.OutOrStdout(), headline+"session  %s (pid %d)\n", to.URL, httpapi.BaseURL(opened.Port), opened.PID)
		return nil
	})
}

// checkAddress validates a typed address. It also checks whether a file of that name exists, because "docs/report.pdf"
// would otherwise parse as a host and a path.
func checkAddress(typed string) error {
	if info, err := os.Stat(typed); err == nil && info.Mode().IsRegular() && strings.Contains(typed, ".") {
		if !strings.HasPrefix(typed, "/") {
			typed = "./" + strings.TrimPrefix(typed, "./")
		}
	} else if sessions.IsSitePath(typed) {
		return nil
	}
	_, err := sessions.NormalizeURL(typed)
	return err
}

func closeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "close",
		Short: "End the session and close its window",
		Long: `End the session and close its window. Comments that no agent collected are
offered again by the next session here. With no session, it still exits 0.`,
		Example: "  gloss close\n  gloss close --all",
		Args:    cobra.NoArgs,
	}
	all := command.Flags().Bool("all", false, "close every session, in every directory")
	onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		closed, err := session.Close(cmd.Context())
		switch {
		case err != nil:
			return err
		case closed:
			fmt.Fprintln(cmd.OutOrStdout(), "Closed the Gloss session.")
		default:
			fmt.Fprintln(cmd.OutOrStdout(), "No Gloss session was running here.")
		}
		return nil
	})
	here := command.RunE
	command.RunE = func(cmd *cobra.Command, args []string) error {
		err := here(cmd, args)
		if errors.Is(err, home.ErrNoDirectory) {
			return confirm(cmd, nil, "The directory is gone, and with it any Gloss session.")
		}
		return err
	}
	return withAllFlag(command, all, func(cmd *cobra.Command, h home.Home) error {
		count, err := client.CloseAll(cmd.Context(), h)
		fmt.Fprintf(cmd.OutOrStdout(), "Closed %s.\n", plural(count, "session"))
		return err
	})
}

// withAllFlag makes a session command call run instead when --all is set.
func withAllFlag(command *cobra.Command, all *bool, run func(*cobra.Command, home.Home) error) *cobra.Command {
	here := command.RunE
	command.RunE = func(cmd *cobra.Command, args []string) error {
		if !*all {
			return here(cmd, args)
		}
		if cmd.Flags().Changed("name") || cmd.Flags().Changed("dir") {
			return usageError{errors.New("--all means every session: it cannot be combined with --name or --dir")}
		}
		h, err := home.FromEnv()
		if err != nil {
			return err
		}
		return run(cmd, h)
	}
	return command
}
