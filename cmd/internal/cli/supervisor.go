package cli

import (
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"gloss/sessions/home"
	"gloss/supervisor"
)

func supervisorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "supervisor",
		Short: "Run the supervisor in the foreground",
		Long: `Run the process that holds every session, until it is told to stop. launchd, systemd
and Homebrew run this command. You do not need to: gloss open starts a supervisor.`,
		Example: "  gloss supervisor",
		Args:    cobra.NoArgs,
	}
	detached := command.Flags().Bool("detached", false, "leave when idle, and give way to a service")
	_ = command.Flags().MarkHidden("detached") // It was defined just above.
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := home.FromEnv()
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
		defer stop()
		return supervisor.Run(ctx, supervisor.Options{Home: h, Detached: *detached})
	}
	return command
}
