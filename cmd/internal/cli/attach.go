package cli

// The two ends of a link between a desktop and another machine.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gloss/sessions/home"
	"gloss/supervisor/attach"
	"gloss/supervisor/client"
	"gloss/supervisor/relay"
	"gloss/supervisor/sandbox"
)

func attachCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "attach <ssh host>",
		Short: "Show another machine's reviews on this desktop",
		Long: `Link this desktop to the machine or container where the code and the agent are,
until you stop it. On that machine, every gloss command then works with no browser
or display, and gloss open shows its pages in a window here. If the link drops,
it reconnects and loses nothing. Gloss must be installed on both machines.`,
		Example: `  gloss attach devbox
  gloss attach --exec 'docker exec -i web gloss relay'`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	shell := command.Flags().String("exec", "", "reach gloss relay by running `COMMAND`, in place of ssh")
	name := command.Flags().String("as", "", "call the machine `NAME` in the bar and in gloss list")
	var transport attach.Transport
	command.Args = func(_ *cobra.Command, args []string) (err error) {
		switch {
		case len(args) == 1 && *shell == "":
			transport, err = attach.OverSSH(args[0])
		case len(args) == 0 && strings.TrimSpace(*shell) != "":
			transport = attach.OverShell(*shell)
		default:
			err = errors.New("attach takes either an SSH host, as in `gloss attach devbox`, or a command in quotes after --exec")
		}
		transport.Name = cmp.Or(strings.TrimSpace(*name), transport.Name)
		return err
	}
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := home.FromEnv()
		if err != nil {
			return err
		}
		settings, err := client.LaunchFromEnv(h)
		if err != nil {
			return cmp.Or(sandbox.Check(h), fmt.Errorf("%w. Run attach on the desktop, where the windows are to open", err))
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
		defer stop()
		return attach.Run(ctx, attach.Options{
			Home: h, Launch: settings, Transport: transport,
			Say:  func(text string) { fmt.Fprintln(cmd.OutOrStdout(), printable(text)) },
			Warn: func(text string) { warn(cmd.ErrOrStderr(), text) },
		})
	}
	return command
}

func relayCommand() *cobra.Command {
	return onHome(&cobra.Command{
		Use:   "relay",
		Short: "Run this machine's end of gloss attach",
		Long: `Talk to a desktop over standard input and output. You do not need to run this
yourself: gloss attach runs it, through ssh or the command that you give it.`,
		Example: "  gloss attach --exec 'docker exec -i web gloss relay'",
	}, func(cmd *cobra.Command, h home.Home) error {
		if in, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(in.Fd())) {
			return errors.New("relay needs a pipe, not a terminal: run `gloss attach` on the desktop, and do not pass -t to ssh or docker")
		}
		// Unless SIGPIPE is caught, a dead link would end the process before it had removed its state files.
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGPIPE)
		defer stop()
		return relay.Run(ctx, h, cmd.InOrStdin(), cmd.OutOrStdout())
	})
}
