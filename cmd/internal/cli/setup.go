package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gloss/cmd/internal/setup"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

const notOnPath = "the plugin runs the gloss on PATH, which is not this one: put this program's folder first on PATH before you start the agent"

func setupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "setup [" + strings.Join(setup.Names, "|") + "]...",
		Short: "Connect Gloss to your coding agents",
		Long: `Connect Gloss to the agents that you name, or to each one that is installed. It
shows what it will change, permission rules included, and asks first. With no
terminal and no --yes it changes nothing. Run it again after an upgrade.`,
		Example:   "  gloss setup\n  gloss setup claude --yes\n  gloss setup --remove",
		ValidArgs: setup.Names,
	}
	yes := command.Flags().BoolP("yes", "y", false, "make the changes without asking")
	remove := command.Flags().Bool("remove", false, "disconnect Gloss instead")
	command.RunE = func(cmd *cobra.Command, names []string) error {
		agents, err := chooseAgents(names)
		if err != nil {
			return err
		}
		return runSetup(cmd, agents, *remove, *yes)
	}
	return command
}

func chooseAgents(names []string) ([]setup.Agent, error) {
	choices := strings.Join(setup.Names, ", ")
	for i, name := range names {
		if names[i] = strings.ToLower(name); !slices.Contains(setup.Names, names[i]) {
			return nil, usageError{fmt.Errorf("%q is not one of %s. Any other MCP client can be set to run `gloss mcp`", name, choices)}
		}
	}
	h, err := home.FromEnv()
	if err != nil {
		return nil, err
	}
	agents, err := setup.Agents(h)
	agents = slices.DeleteFunc(agents, func(a setup.Agent) bool {
		return !slices.Contains(names, a.Name) && (len(names) > 0 || !a.Installed())
	})
	if err == nil && len(agents) == 0 {
		err = fmt.Errorf("found none of %s: install one, or name it, as in `gloss setup cursor`", choices)
	}
	return agents, err
}

// runSetup continues with the other agents when one fails.
func runSetup(cmd *cobra.Command, agents []setup.Agent, remove, agreed bool) (failures error) {
	out := cmd.OutOrStdout()
	var plans []setup.Plan
	for _, agent := range agents {
		plan, err := agent.Plan(remove)
		switch {
		case err != nil:
			failures = errors.Join(failures, err)
			continue
		case !plan.Empty():
			fmt.Fprintf(out, "%s\n  %s\n\n", agent.Title, printableLines(plan.String(), "  "))
			plans = append(plans, plan)
		case !plan.Skipped:
			fmt.Fprintf(out, "%s: nothing to change.\n", agent.Title)
		}
		if plan.Skipped && remove {
			failures = errors.Join(failures, errors.New(skippedCommands(plan)))
		} else if plan.Skipped {
			warn(cmd.ErrOrStderr(), skippedCommands(plan))
		}
	}
	if len(plans) == 0 {
		return failures
	}
	if _, onPath := setup.Program(); !onPath && !remove && slices.ContainsFunc(plans, setup.Plan.UsesPlugin) {
		warn(cmd.ErrOrStderr(), notOnPath)
	}
	if !agreed {
		if err := askConsent(cmd); err != nil {
			return errors.Join(failures, err)
		}
	}
	for _, plan := range plans {
		outcome := plan.Title + " is connected. " + plan.Next
		if plan.Skipped {
			outcome = "Changed the settings of " + plan.Title + ", but could not run its plugin commands."
		} else if remove {
			outcome = plan.Title + " is disconnected."
		}
		warning, err := plan.Apply(cmd.Context())
		if warning != "" {
			warn(cmd.ErrOrStderr(), warning)
		}
		failures = errors.Join(failures, confirm(cmd, err, outcome))
	}
	return failures
}

func skippedCommands(plan setup.Plan) string {
	return fmt.Sprintf("%s is not on PATH, so its plugin commands cannot be run: add it, and %s", plan.Name, plan.Retry())
}

func askConsent(cmd *cobra.Command) error {
	if in, ok := cmd.InOrStdin().(*os.File); !ok || !term.IsTerminal(int(in.Fd())) {
		return errors.New("nothing was changed, because there is no terminal to ask in. The user can run this in a terminal, or agree with --yes")
	}
	fmt.Fprint(cmd.ErrOrStderr(), "Make these changes? [y/N] ")
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // A read error counts as "no".
	if agreed, _ := client.ParseBool(answer); !agreed {
		return errors.New("nothing was changed")
	}
	return nil
}

// checkAgents is doctor's check of the settings that setup writes. It never reports a failure, because `gloss open`
// needs no agent.
func checkAgents(h home.Home) (found []finding) {
	agents, err := setup.Agents(h)
	if err != nil {
		return []finding{levelWarn.finding("%v", err)}
	}
	_, onPath := setup.Program()
	for _, agent := range agents {
		if !agent.Installed() {
			continue
		}
		switch plan, err := agent.Plan(false); {
		case err != nil:
			found = append(found, levelWarn.finding("%s: %v", agent.Title, err))
		case !plan.Empty():
			found = append(found, levelWarn.finding("%s is not connected to this Gloss: run `gloss setup %s`", agent.Title, agent.Name))
		case plan.Skipped:
			found = append(found, levelWarn.finding("%s", skippedCommands(plan)))
		case agent.UsesPlugin() && !onPath:
			found = append(found, levelWarn.finding("%s is connected, but %s", agent.Title, notOnPath))
		default:
			found = append(found, levelOK.finding("%s is connected", agent.Title))
		}
	}
	return found
}
