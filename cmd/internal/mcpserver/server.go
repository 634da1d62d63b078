// Package mcpserver owns the MCP tools for the review loop. Like the commands
// it keeps no session's state, so the two can be mixed in one review.
package mcpserver

import (
	"context"
	_ "embed" // for the instructions
	"errors"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/httpapi"
	"gloss/packaging"
	"gloss/supervisor/client"
)

//go:embed instructions.md
var instructions string

// Serve answers one client until it closes in. Sessions outlive it.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	server := mcp.NewServer(
		&mcp.Implementation{Name: "gloss", Title: "Gloss", Version: packaging.Version()},
		&mcp.ServerOptions{Instructions: instructions},
	)
	toClient := newOutput(out)
	addTools(server, toClient)
	err := server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: toClient})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// sessionArgs is the part of every tool's arguments that chooses the session.
type sessionArgs struct {
	Directory string `json:"directory,omitempty" jsonschema:"Absolute path of the project. The default is where this server was started."`
	Name      string `json:"name,omitempty" jsonschema:"Tells several sessions in one directory apart."`
}

func (a sessionArgs) session() (client.Session, error) { return client.At(a.Directory, a.Name) }

// arguments are a tool's: a struct that embeds [sessionArgs].
type arguments interface {
	session() (client.Session, error)
}

// addTool gives a tool no structured result, because clients that get one may drop the pictures beside it.
func addTool[Args arguments](server *mcp.Server, tool *mcp.Tool, run func(context.Context, client.Session, Args) ([]mcp.Content, error)) {
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, args Args) (*mcp.CallToolResult, any, error) {
		session, err := args.session()
		if err != nil {
			return nil, nil, err
		}
		content, err := run(ctx, session, args)
		return &mcp.CallToolResult{Content: content}, nil, err
	})
}

func text(lines ...string) []mcp.Content {
	return []mcp.Content{&mcp.TextContent{Text: strings.Join(lines, "\n")}}
}

// jsonText is what the command would print.
func jsonText(value any) ([]mcp.Content, error) {
	var printed strings.Builder
	err := httpapi.WriteJSON(&printed, value)
	return text(printed.String()), err
}
