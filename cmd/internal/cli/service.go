package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"gloss/sessions/home"
	"gloss/supervisor/launch"
	"gloss/supervisor/service"
)

func serviceCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "service",
		Short: "Control the supervisor, or have it started at login",
		Long: `One supervisor holds all of your sessions. gloss open starts it when it is needed;
as a systemd or launchd service it also starts at login, and straight after a crash.
start, stop, restart and status work with or without a service.`,
		Example: "  gloss service install\n  gloss service restart   # after an upgrade",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("service takes install, uninstall, start, stop, restart or status")}
		},
	}
	command.AddCommand(
		onHome(&cobra.Command{Use: "install", Short: "Start the supervisor now and at every login"}, installService),
		onHome(&cobra.Command{Use: "uninstall", Short: "Stop the service and remove it; reviews are kept"}, uninstallService),
		onHome(&cobra.Command{Use: "start", Short: "Start the supervisor"}, startSupervisor),
		onHome(&cobra.Command{Use: "stop", Short: "Stop the supervisor and its browser; reviews are kept"}, stopSupervisor),
		onHome(&cobra.Command{Use: "restart", Short: "Restart the supervisor; open sessions continue"}, restartSupervisor),
		onHome(&cobra.Command{Use: "status", Short: "Show the supervisor and the service; exit 1 if it is not running"}, showSupervisor),
	)
	return command
}

// onHome makes a command that takes no arguments act on GLOSS_HOME.
func onHome(command *cobra.Command, run func(*cobra.Command, home.Home) error) *cobra.Command {
	command.Args, command.ValidArgsFunction = cobra.NoArgs, cobra.NoFileCompletions
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := home.FromEnv()
		if err != nil {
			return err
		}
		return run(cmd, h)
	}
	return command
}

func installService(cmd *cobra.Command, h home.Home) error {
	running, err := launch.InstallService(cmd.Context(), h)
	if errors.Is(err, service.ErrNoManager) {
		return fmt.Errorf("%w. `gloss open` works anyway: it starts the supervisor by itself", err)
	}
	return confirm(cmd, err, fmt.Sprintf("The service is installed and running (pid %d), and will start at login.", running.PID))
}

func uninstallService(cmd *cobra.Command, h home.Home) error {
	removed, err := launch.UninstallService(cmd.Context(), h)
	if !removed {
		return confirm(cmd, err, "No service was installed.")
	}
	return confirm(cmd, err, "Removed the service. `gloss open` still works, and brings back a review that was open.")
}

func startSupervisor(cmd *cobra.Command, h home.Home) error {
	running, err := launch.Ensure(cmd.Context(), h)
	return confirm(cmd, err, fmt.Sprintf("The supervisor is running (pid %d).", running.PID))
}

func stopSupervisor(cmd *cobra.Command, h home.Home) error {
	wasRunning, err := launch.StopService(cmd.Context(), h)
	if !wasRunning {
		return confirm(cmd, err, "No supervisor was running.")
	}
	return confirm(cmd, err, "Stopped the supervisor.")
}

func restartSupervisor(cmd *cobra.Command, h home.Home) error {
	if _, err := launch.StopService(cmd.Context(), h); err != nil {
		return err
	}
	return startSupervisor(cmd, h)
}

func showSupervisor(cmd *cobra.Command, h home.Home) error {
	supervisor := checkSupervisor(cmd.Context(), h)
	fmt.Fprintf(cmd.OutOrStdout(), "supervisor  %s\nservice     %s\nlog         %s\n",
		printable(supervisor.text), printable(checkService(h).text), printable(h.LogPath("supervisor")))
	if _, running := h.Supervisor(); !running {
		return errors.New("no supervisor is running: `gloss service start` or `gloss open` starts one")
	}
	if supervisor.level == levelFail {
		return errors.New(supervisor.text)
	}
	return nil
}
