package supervisor

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"gloss/browser/browsertest"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/client"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// supervise runs a supervisor in this process, and gives a function that stops it.
func supervise(t *testing.T, h home.Home) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- Run(ctx, Options{Home: h}) }()
	browsertest.Until(t, "the supervisor to serve", func() bool { _, ok := h.Supervisor(); return ok })
	return func() {
		cancel()
		must(t, <-done)
	}
}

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
		opened, err := session.Open(t.Context(), site.URL, client.OpenOptions{})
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

// keep leaves a session as an interrupted supervisor would have, in another boot so that it gets no window.
func keep(t *testing.T, h home.Home, name string, port int) home.SessionRecord {
	kept := home.SessionRecord{Identity: home.Identity{Dir: string(h), Name: name}, Port: port, Token: home.NewToken(), Page: "http://localhost/", Boot: "another"}
	must(t, h.NextReview(kept.ID()).Save(sessions.New(name, 0)))
	must(t, h.SaveRecord(kept))
	must(t, h.WriteHeartbeat())
	return kept
}

func TestTheHundredAndFirstSessionIsRefused(t *testing.T) {
	h := home.Home(t.TempDir())
	taken, err := httpapi.Listen(0)
	must(t, err)
	defer taken.Close()
	var first home.SessionRecord
	for n := range sessions.MaxSessions {
		first = keep(t, h, strconv.Itoa(n), taken.Port())
	}
	defer supervise(t, h)()

	state, err := h.ReadState(first.ID())
	if err != nil || state.Port == first.Port || state.Token == first.Token {
		shown, _ := json.Marshal(state)
		t.Errorf("a session whose port was taken must get a new port and token: %s, %v", shown, err)
	}
	t.Setenv("GLOSS_CHROMIUM", "sh")
	t.Setenv("GLOSS_HEADLESS", "1")
	_, err = client.Session{Home: h, Who: home.Identity{Dir: string(h)}}.Open(t.Context(), "http://localhost/", client.OpenOptions{})
	if err == nil || !strings.Contains(err.Error(), "100 sessions are open") {
		t.Errorf("one more gave %v", err)
	}
	if count, err := client.CloseAll(t.Context(), h); count != sessions.MaxSessions || err != nil || len(h.StateIDs()) > 0 {
		t.Errorf("closed %d, %v; left %v", count, err, h.StateIDs())
	}
}
