//go:build !nobrowser

package supervisor

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"testing"

	"go.uber.org/goleak"

	"gloss/browser/browsertest"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

func descriptors(t *testing.T) int {
	dir, err := os.Open("/dev/fd")
	must(t, err)
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	must(t, err)
	return len(names)
}

func TestOpeningAndClosingLeavesNothingBehind(t *testing.T) {
	const cycles = 14 // The counts are exact, so one leak shows. Each of the seven names is used again.
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	chromium, err := browsertest.Offline(t.TempDir())
	must(t, err)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	port := free.Addr().(*net.TCPAddr).Port
	must(t, free.Close())
	t.Setenv("GLOSS_CHROMIUM", chromium)
	t.Setenv("GLOSS_HEADLESS", "1")
	t.Setenv("GLOSS_CDP_PORT", strconv.Itoa(port))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><h1>Hello</h1>") }))
	defer site.Close()
	site.Config.SetKeepAlivesEnabled(false)
	h := home.Home(t.TempDir())
	defer supervise(t, h)()

	cycle := func(n int) {
		who, err := home.Identify(string(h), strconv.Itoa(n%7))
		must(t, err)
		session := client.Session{Home: h, Who: who}
		opened, err := session.Open(t.Context(), client.Destination{URL: site.URL}, client.OpenOptions{})
		must(t, err)
		closed, err := session.Close(t.Context())
		if err != nil || !closed || opened.Reused || len(opened.Warnings) > 0 {
			t.Fatalf("cycle %d: opened %+v; closed %v, %v", n, opened, closed, err)
		}
	}
	cycle(0) // This starts the browser, which stays.
	browser, err := browsertest.Dial(port)
	must(t, err)
	defer browser.Close()
	contexts := func() int {
		var all struct{ BrowserContextIDs []string }
		must(t, browser.Call("Target.getBrowserContexts", nil, &all))
		return len(all.BrowserContextIDs)
	}
	browsertest.Until(t, "the spare context", func() bool { return contexts() == 1 })
	goroutines, files, before := goleak.IgnoreCurrent(), descriptors(t), contexts()

	for n := range cycles {
		cycle(n)
	}
	browsertest.Eventually(t, "everything to be as it was", func() error {
		if descriptors(t) > files || contexts() > before {
			return fmt.Errorf("descriptors went from %d to %d, and contexts from %d to %d", files, descriptors(t), before, contexts())
		}
		return goleak.Find(goroutines)
	})
}
