// Package mcpserver owns the MCP tools for the review loop. Like the CLI, it keeps no session state, so an agent can
// use both in one review.
package mcpserver

import (
	"context"
	_ "embed" // for the instructions
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/httpapi"
	"gloss/packaging"
	"gloss/supervisor/client"
	"gloss/supervisor/sandbox"
	"gloss/supervisor/service"
)

const progressEvery = 5 * time.Second

//go:embed instructions.md
var instructions string

// Serve serves one client until the client closes in. Sessions keep running afterwards.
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

func (a sessionArgs) choice() sessionArgs { return a }

// arguments is implemented by each tool's argument struct, which embeds [sessionArgs].
type arguments interface{ choice() sessionArgs }

// addTool registers a tool. It returns no structured result, because some clients drop the pictures when there is one.
func addTool[Args arguments](server *mcp.Server, tool *mcp.Tool, run func(context.Context, client.Session, Args) ([]mcp.Content, error)) {
	server.AddReceivingMiddleware(coerceArguments[Args](tool.Name))
	mcp.AddTool(server, tool, func(ctx context.Context, request *mcp.CallToolRequest, args Args) (*mcp.CallToolResult, any, error) {
		defer reportProgress(ctx, request)()
		ctx = context.WithValue(ctx, clientNameKey{}, clientName(request.ClientInfo()))
		var result mcp.CallToolResult
		chosen := args.choice()
		session, err := client.At(chosen.Directory, chosen.Name)
		if err == nil {
			result.Content, err = run(ctx, session, args)
		}
		if err != nil {
			result = mcp.CallToolResult{IsError: true, Content: text(sandbox.Explain(session.Home, err).Error())}
		}
		if chosen.Directory == "" && isNoProject(session.Who.Dir) {
			result.Content = append(result.Content, text("Warning: no directory was given, and this server was started in "+session.Who.Dir+
				", so every project would share one session. Give the project's absolute path as directory in every call.")...)
		}
		return &result, nil, nil
	})
}

// isNoProject reports whether dir is a client's fallback directory for servers: the root or the user's home.
func isNoProject(dir string) bool {
	userHome, _ := os.UserHomeDir() // On failure it is "", which matches no directory.
	return dir == "/" || service.SameFile(dir, userHome)
}

// reportProgress sends progress notifications until stop is called, if the client asked for them. Clients time out a
// silent call.
func reportProgress(ctx context.Context, request *mcp.CallToolRequest) (stop func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var reporting sync.WaitGroup
	reporting.Go(func() {
		for waited := progressEvery; ; waited += progressEvery {
			select {
			case <-ctx.Done():
				return
			case <-time.After(progressEvery):
			}
			// If the client has gone, the call ends anyway.
			_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: token, Progress: waited.Seconds(), Message: "Waiting for Gloss, " + waited.String() + " so far",
			})
		}
	})
	return func() {
		cancel()
		reporting.Wait()
	}
}

// text builds a text result, truncated to the budget because a message can quote a page.
func text(lines ...string) []mcp.Content {
	return []mcp.Content{&mcp.TextContent{Text: clip(strings.Join(lines, "\n"), resultBudget*bytesPerToken)}}
}

// jsonText is what the command would print.
func jsonText(value any) ([]mcp.Content, error) {
	var printed strings.Builder
	err := httpapi.WriteJSON(&printed, value)
	return text(printed.String()), err
}
