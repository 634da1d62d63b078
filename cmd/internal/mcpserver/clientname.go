package mcpserver

import (
	"cmp"
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/supervisor/client"
)

// productNames holds display names for clients that send no title. The key is the first word of the client's name.
var productNames = map[string]string{"claude": "Claude", "codex": "Codex", "cursor": "Cursor", "gemini": "Gemini"}

// clientNameKey is the context's key for the [clientName] of the client that made a call.
type clientNameKey struct{}

// clientName is what the bar should call a client, or "" if it gave no name that fits there.
func clientName(info *mcp.Implementation) string {
	if info == nil {
		return ""
	}
	first, _, _ := strings.Cut(strings.ToLower(info.Name), "-")
	title, _ := client.AgentName(info.Title) // A title that is too long gives "".
	name, _ := client.AgentName(strings.TrimSuffix(info.Name, "-mcp-client"))
	return cmp.Or(title, productNames[first], name)
}

func callerName(ctx context.Context) string {
	name, _ := ctx.Value(clientNameKey{}).(string)
	return name
}
