package supervisor

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"testing"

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

// keep saves a session record as an interrupted supervisor would. The record is from another boot, so the session
// resumes without a window.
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
	_, err = client.Session{Home: h, Who: home.Identity{Dir: string(h)}}.Open(t.Context(), client.Destination{URL: "http://localhost/"}, client.OpenOptions{})
	if err == nil || !strings.Contains(err.Error(), "100 sessions are open") {
		t.Errorf("one more gave %v", err)
	}
	if count, err := client.CloseAll(t.Context(), h); count != sessions.MaxSessions || err != nil || len(h.StateIDs()) > 0 {
		t.Errorf("closed %d, %v; left %v", count, err, h.StateIDs())
	}
}
