package cli

import (
	"github.com/spf13/cobra"

	"gloss/cmd/internal/mcpserver"
)

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the review loop to an MCP client",
		Long: `Serve the commands of the review loop, and status, as MCP tools over standard
input and output, until the client disconnects. An agent starts this from its
settings. It shares sessions with the other commands, and they outlive it.`,
		Example: `  gloss setup                                       # adds it to your agents' settings
  claude mcp add --scope user gloss -- gloss mcp    # the server alone, by hand`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcpserver.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
