package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gloss/cmd/internal/harness"
)

// serveIn serves a page from a socket that a process in dir also holds, and gives its address.
func serveIn(t *testing.T, dir string) string {
	t.Helper()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Orders</h1>") }))
	t.Cleanup(server.Close)
	socket, err := server.Listener.(*net.TCPListener).File()
	harness.Must(t, err)
	defer socket.Close()
	harness.Must(t, os.MkdirAll(dir, 0o700))
	holder := exec.CommandContext(t.Context(), "sleep", "3600")
	holder.Dir, holder.ExtraFiles = dir, []*os.File{socket}
	harness.Must(t, holder.Start())
	t.Cleanup(func() { _ = holder.Wait() }) // It is killed when the test ends.
	// Starting the child made the shared socket blocking. Close cannot interrupt a blocking accept, so undo that before the first one.
	harness.Must(t, syscall.SetNonblock(int(socket.Fd()), true))
	server.Start()
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1) + "/"
}

func TestOpenWithNoAddressFindsTheWorktreesServer(t *testing.T) {
	t.Parallel()
	world := harness.Shared(t)
	app, nested := world.Project(), "trees/feature"
	serveIn(t, world.Project().Dir)
	serveIn(t, filepath.Join(app.Dir, nested))
	world.Git(app.Dir, "init", nested)
	app.Gloss("open").Fails(1, "no web server")

	app.URL = serveIn(t, filepath.Join(app.Dir, "web"))
	connectMCP(t, app).says("open", nil, app.URL)
	app.FindTab()

	second := serveIn(t, app.Dir)
	app.Tab.Run("window.kept = true")
	app.OK("open")
	wantSame(t, "whether the page was left as it was", app.Tab.Eval("window.kept"), any(true))

	app.OK("close")
	several := app.Gloss("open")
	several.Fails(1, app.URL+" (sleep, in web)")
	several.Fails(1, second+" (sleep)")
}

func TestAPathIsOnTheLastSiteThatLoaded(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>", "/settings": "<h1>Settings</h1>"})
	app := harness.Shared(t).OpenURL(site.URL + "/")
	app.Gloss("open", fmt.Sprint(harness.FreePort(t))).Fails(1, "did not load")
	app.OK("open", "/settings")
	wantSame(t, "the page", app.Status().Page, site.URL+"/settings")
}

func TestOpenWithNoAddressKeepsAnUncollectedApproval(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, "<h1>Orders</h1>")
	agent := connectMCP(t, app)
	app.Approve()
	agent.says("open", mcpArgs{"live": true}, "a verdict is waiting")
	wantSame(t, "whether it is approved", app.Verdict().Approved, true)

	app.OK("open")
	wantSame(t, "the phase after the approval was collected", app.Status().Phase, "reviewing")
	app.Approve()
	app.Tab.Close()
	app.Ended()
	app.Gloss("open").Fails(1, "a verdict is waiting")
	wantSame(t, "whether the second review is approved", app.Verdict().Approved, true)
}
