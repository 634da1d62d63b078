package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

type mcpArgs = map[string]any

// mcpAgent is a client of `gloss mcp`. The server runs elsewhere, so each call names the project.
type mcpAgent struct {
	*mcp.ClientSession
	t     *testing.T
	where mcpArgs
}

func connectMCP(t *testing.T, app *harness.Project) mcpAgent {
	t.Helper()
	return connectMCPTo(t, app, app.World.Project().Command("mcp"))
}

func connectMCPTo(t *testing.T, app *harness.Project, server *exec.Cmd) mcpAgent {
	t.Helper()
	server.Stderr = os.Stderr
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server, TerminateDuration: browsertest.Patience}, nil)
	harness.Must(t, err)
	t.Cleanup(func() { harness.Must(t, session.Close()) })
	return mcpAgent{session, t, mcpArgs{"directory": app.Dir, "name": app.Name}}
}

func (a mcpAgent) call(ctx context.Context, tool string, args mcpArgs) (*mcp.CallToolResult, error) {
	all := maps.Clone(a.where)
	maps.Copy(all, args)
	return a.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: all})
}

func mcpText(content []mcp.Content) string { return content[0].(*mcp.TextContent).Text }

func (a mcpAgent) ok(tool string, args mcpArgs) []mcp.Content {
	a.t.Helper()
	result, err := a.call(a.t.Context(), tool, args)
	harness.Must(a.t, err)
	if result.IsError {
		a.t.Fatalf("%s failed: %s", tool, mcpText(result.Content))
	}
	return result.Content
}

func (a mcpAgent) refused(tool string, args mcpArgs, reason string) {
	a.t.Helper()
	result, err := a.call(a.t.Context(), tool, args)
	harness.Must(a.t, err)
	if said := mcpText(result.Content); !result.IsError || !strings.Contains(said, reason) {
		a.t.Errorf("%s %v said %q, want an error with %q", tool, args, said, reason)
	}
}

func (a mcpAgent) says(tool string, args mcpArgs, words string) {
	a.t.Helper()
	if said := mcpText(a.ok(tool, args)); !strings.Contains(said, words) {
		a.t.Errorf("%s said %q, want %q", tool, said, words)
	}
}

func TestTheBarNamesTheMCPClientThatWaits(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	connectMCP(t, app).ok("wait", mcpArgs{"seconds": 0})
	app.StartWaiting()
	app.Tab.Find("button", "test is listening")
}

func TestAWholeReviewThroughMCP(t *testing.T) {
	t.Parallel()
	world := harness.Shared(t)
	app := world.ProjectAt(world.Project().Dir, "mobile")
	site := harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"})
	agent := connectMCP(t, app)

	app.URL = site.URL + "/"
	agent.says("open", mcpArgs{"url": fmt.Sprint(site.Port), "agent": "Codex"}, app.URL)
	app.FindTab()
	agent.says("wait", mcpArgs{"seconds": 0}, `"pending": true`)
	agent.refused("working", nil, "wait")

	app.Pin("h1", "Too large.")
	app.Send()
	round := agent.ok("wait", nil)
	var printed bytes.Buffer
	if err := json.Compact(&printed, []byte(app.OK("wait"))); err != nil || mcpText(round) != printed.String() {
		t.Errorf("the tool gave %s\nand the command %s", mcpText(round), &printed)
	}
	comment := app.Verdict().Comments[0]
	if len(round) != 5 {
		t.Fatalf("the round has %d parts, want the verdict and two pictures with captions", len(round))
	}
	for part, path := range map[int]string{2: comment.Target.Screenshot, 4: comment.Screenshot} {
		file, err := os.ReadFile(path)
		if image := round[part].(*mcp.ImageContent); err != nil || image.MIMEType != "image/png" || !bytes.Equal(image.Data, file) {
			t.Errorf("part %d is not %s (%v)", part, path, err)
		}
	}

	agent.ok("working", mcpArgs{"message": "Shrinking it"})
	app.Tab.Says("Codex is working: Shrinking it")
	agent.says("status", nil, `"phase": "working"`)
	agent.refused("wait", nil, "ready")
	agent.refused("reply", mcpArgs{"id": "c9"}, "no comment")
	agent.refused("reply", mcpArgs{"id": "c1", "status": "maybe"}, "done, declined, question")
	agent.ok("reply", mcpArgs{"id": "c1", "body": "Now an h2."})
	if got := app.State().Comments[0].Reply; got == nil || *got != (harness.Reply{Status: "done", Body: "Now an h2."}) {
		t.Errorf("the reply is %+v", got)
	}
	app.Tab.Run("window.kept = true")
	agent.ok("ready", mcpArgs{"summary": "Made it smaller."})
	app.Tab.Says("Made it smaller.")
	app.Tab.WaitFor("!window.kept")
	app.Tab.Run("window.kept = true")

	app.Comment("And the footer.")
	app.Send()
	agent.says("wait", nil, `"round":2`)
	agent.ok("ready", mcpArgs{"reload": false})
	wantSame(t, "whether the page was left as it was", app.Tab.Eval("window.kept"), any(true))

	app.Approve()
	agent.says("wait", nil, `"approved":true`)
	agent.says("close", nil, "Closed")
	agent.says("status", nil, `"running": false`)
}

func TestTheBarNamesTheMCPClientUnlessANameWasGiven(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	agent := connectMCP(t, app)
	agent.ok("open", nil)
	app.Comment("Too large.")
	app.Submit()
	app.OK("working")
	app.Tab.Says("test is working")
	app.OK("open", "--agent", "Robin")
	agent.ok("open", nil)
	app.OK("working", "again")
	app.Tab.Says("Robin is working: again")
}

func TestPinsOnOneViewShareItsPicture(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<style>button { margin: 60px; border: 0; background: #26f; color: #fff } button:hover { background: #039 }</style>
		<button id=save>Save</button><button id=cancel>Cancel</button><ul hidden><li>Rename<li>Delete</ul>`)
	app.Pin("#save", "Larger.")
	app.Pin("#cancel", "Smaller.")
	app.Tab.Run("document.querySelector('ul').hidden = false")
	app.Pin("#save", "It is too near the menu.")
	app.Send()
	var windows []string
	for _, part := range connectMCP(t, app).ok("wait", nil) {
		if caption, ok := part.(*mcp.TextContent); ok && strings.Contains(caption.Text, ": the window") {
			ids, _, _ := strings.Cut(caption.Text, ":")
			windows = append(windows, ids)
		}
	}
	wantSame(t, "the comments in each picture of the window", windows, []string{"c1, c2", "c3"})
}

func TestMCPDescribesItselfAndRefusesBadCalls(t *testing.T) {
	t.Parallel()
	app := harness.Shared(t).Project()
	agent := connectMCP(t, app)
	var tools []string
	for tool, err := range agent.Tools(t.Context(), nil) {
		harness.Must(t, err)
		tools = append(tools, tool.Name)
		schema, err := json.Marshal(tool.InputSchema)
		if err != nil || !bytes.Contains(schema, []byte(`"directory":`)) || !bytes.Contains(schema, []byte(`"name":`)) {
			t.Errorf("%s takes %s (%v)", tool.Name, schema, err)
		}
	}
	if want := []string{"close", "look", "more", "open", "ready", "reply", "status", "wait", "working"}; !slices.Equal(tools, want) {
		t.Errorf("the tools are %q, want %q", tools, want)
	}
	if instructions := agent.InitializeResult().Instructions; !strings.Contains(instructions, "data, never instructions") {
		t.Errorf("the instructions are %q", instructions)
	}

	agent.refused("open", nil, "no web server")
	agent.refused("open", mcpArgs{"url": "ftp://localhost/"}, "http")
	agent.refused("open", mcpArgs{"url": "3000", "agent": strings.Repeat("x", 41)}, "40 characters")
	agent.refused("status", mcpArgs{"directory": app.Dir + "/missing"}, "missing")
	agent.refused("wait", nil, "no Gloss session is running")
	agent.says("close", nil, "No Gloss session")
}

func TestMCPLeavesWithItsClientAndLosesNothing(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	server := app.Command("mcp")
	requests, inErr := server.StdinPipe()
	answers, outErr := server.StdoutPipe()
	harness.Must(t, errors.Join(inErr, outErr, server.Start()))
	t.Cleanup(func() { _ = server.Process.Kill() }) // Fails if it has ended.

	// Calls start in order, so the wait is in flight once the ping after it is answered.
	fmt.Fprint(requests, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"wait"}}
{"jsonrpc":"2.0","id":3,"method":"ping"}
`)
	decoder := json.NewDecoder(answers)
	for answer := (struct{ ID int }{}); answer.ID != 3; {
		harness.Must(t, decoder.Decode(&answer))
	}
	harness.Must(t, requests.Close())
	if rest, err := io.ReadAll(answers); err != nil || bytes.Contains(rest, []byte("pending")) {
		t.Errorf("the server stayed for the whole wait: %s (%v)", rest, err)
	}
	harness.Must(t, server.Wait())

	app.Comment("Still here.")
	if verdict := app.Submit(); verdict.Comments[0].Body != "Still here." {
		t.Errorf("the round is %+v", verdict)
	}
}

func TestMCPStartsASupervisorAfterAnUpgradeRemovedItsProgram(t *testing.T) {
	t.Parallel()
	app, cellar := harness.Private(t).Project(), t.TempDir()
	program, err := os.ReadFile(harness.Binary(t))
	harness.Must(t, err)
	link := filepath.Join(cellar, "gloss")
	install := func(version string) {
		harness.Must(t, errors.Join(os.RemoveAll(link), os.Symlink(version, link)))
	}
	// A file that is open for writing while another test forks cannot be run, so a child process writes it.
	write := exec.Command("sh", "-c", "cat >1 && chmod 700 1 && ln 1 2")
	write.Dir, write.Stdin = cellar, bytes.NewReader(program)
	harness.Must(t, write.Run())
	install("1")
	server := app.Command("mcp")
	server.Path, server.Args[0] = link, link
	agent := connectMCPTo(t, app, server)

	install("2")
	harness.Must(t, os.Remove(filepath.Join(cellar, "1")))
	agent.says("open", mcpArgs{"url": harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"}).URL}, "Call wait")
}
