// Package cli owns the gloss command line: its flags, its output and its exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"gloss/packaging"
	"gloss/sessions/home"
	"gloss/supervisor/client"
	"gloss/supervisor/link"
	"gloss/supervisor/relay"
	"gloss/supervisor/sandbox"
)

// Exit codes.
const (
	exitFailed  = 1
	exitUsage   = 2
	exitTimeout = 3
	exitBroken  = 4
	// exitWake is not 2, the code that clients expect from a hook, because an older gloss without the hook command
	// would exit 2 on every turn.
	exitWake = 5
)

// usageError is a mistake in the command line that cobra cannot detect.
type usageError struct{ error }

// Run executes a command line, and returns its exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := Root()
	root.SetOut(stdout)
	refuseUnknownTopics(root)
	parsed := false
	root.PersistentPreRun = func(*cobra.Command, []string) { parsed = true }
	root.SetIn(stdin)
	root.SetErr(stderr)

	command, args, err := arrange(root, args)
	if err == nil {
		root.SetArgs(args)
		command, err = root.ExecuteC()
	}
	if err == nil {
		return 0
	}
	if h, homeErr := home.FromEnv(); homeErr == nil {
		err = sandbox.Explain(h, err)
	}
	warn(stderr, err.Error())
	if _, misused := errors.AsType[usageError](err); misused || !parsed {
		fmt.Fprintf(stderr, "Run `%s --help` for usage.\n", command.CommandPath())
		return exitUsage
	}
	if _, unfinished := errors.AsType[unfinishedError](err); unfinished || errors.Is(err, client.ErrPending) {
		return exitTimeout
	}
	if _, broken := errors.AsType[brokenError](err); broken {
		return exitBroken
	}
	if _, wake := errors.AsType[wakeError](err); wake {
		return exitWake
	}
	if errors.Is(err, relay.ErrReplaced) {
		return link.ExitReplaced
	}
	return exitFailed
}

// Root is the tree of commands.
func Root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "gloss",
		Short: "Review a running web page, and hand the comments to a coding agent",
		Long: `Gloss shows your running web app with a feedback bar across the top. You pin
comments to it and submit them as a round; a coding agent collects the round,
changes the code and says it is ready. That repeats until you approve.`,
		Example: `  gloss open localhost:3000       # the reviewer gets a window
  gloss wait                      # blocks, then prints the round as JSON
  gloss working fixing the header
  gloss look                      # see the fix as the reviewer will
  gloss ready header is fixed     # the page reloads; wait again
  gloss close                     # once a verdict says "approved": true`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	// This flag only documents -v: arrange turns it into the version command.
	root.Flags().BoolP("version", "v", false, "print the version")
	addGroup(root, "The review loop:", openCommand(), waitCommand(), workingCommand(), lookCommand(), replyCommand(), readyCommand(), closeCommand())
	addGroup(root, "Sessions and past reviews:", statusCommand(), listCommand(), exportCommand(), forgetCommand())
	addGroup(root, "When the code is on another machine:", attachCommand(), relayCommand())
	addGroup(root, "Setting up:", setupCommand(), doctorCommand(), installChromiumCommand(), mcpCommand(), hookCommand(), serviceCommand(), supervisorCommand())
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), packaging.Version()) },
	})
	acceptYesAndNo(root)
	return root
}

// refuseUnknownTopics makes cobra's own commands fail on a word that they don't know, as ours do.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			command.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() } // cobra checks arguments only if there is a RunE.
		}
	}
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// onSession makes a command act on the session that --dir and --name choose.
func onSession(command *cobra.Command, run func(cmd *cobra.Command, session client.Session, args []string) error) *cobra.Command {
	name := command.Flags().String("name", "", "use the session called `NAME`, to have several in one directory")
	dir := command.Flags().String("dir", "", "act as if run in `DIR`")
	_ = command.MarkFlagDirname("dir") // It was defined just above.
	command.RunE = func(cmd *cobra.Command, args []string) error {
		session, err := client.At(*dir, *name)
		if err != nil {
			return err
		}
		return run(cmd, session, args)
	}
	return command
}
