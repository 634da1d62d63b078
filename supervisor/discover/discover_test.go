package discover

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gloss/sessions/home"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func candidateOf(l net.Listener) candidate {
	return newCandidate(listener{address: netip.MustParseAddrPort(l.Addr().String())}, false)
}

func serve(t *testing.T, secure bool, handler http.HandlerFunc) candidate {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if secure {
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(server.Close)
	return candidateOf(server.Listener)
}

func respond(status int, kind, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = strings.Fields(kind)
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func redirect(to string, then http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		then(w, r)
	}
}

func TestAWebServerIsOneThatAnswersWithAPage(t *testing.T) {
	page, api := respond(200, "text/html", "<h1>App</h1>"), respond(200, "application/json", "{}")
	slow := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer silent.Close()
	secure := serve(t, true, page)
	cases := []struct {
		name      string
		candidate candidate
		scheme    string
		want      Answer
	}{
		{"a page", serve(t, false, page), "http", Page},
		{"https", secure, "https", Page},
		{"a redirect to that", serve(t, false, redirect("https://"+secure.host, nil)), "http", Other},
		{"no content type", serve(t, false, respond(200, "", "<h1>App</h1>")), "http", Page},
		{"a broken app", serve(t, false, respond(500, "text/html", "<h1>Error</h1>")), "http", ErrorPage},
		{"a refusal", serve(t, false, respond(401, "text/html", "Unauthorized")), "http", ErrorPage},
		{"a fragment", serve(t, false, respond(200, "", "<main>Hello</main>")), "http", Text},
		{"a word", serve(t, false, respond(200, "", "Hello")), "http", Text},
		{"JSON with no content type", serve(t, false, respond(200, "", `{"ok":true}`)), "http", Data},
		{"a login", serve(t, false, redirect("/login", page)), "http", Page},
		{"a login elsewhere", serve(t, false, redirect("https://login.invalid/", nil)), "http", Page},
		{"a redirect that needs cookies", serve(t, false, redirect("/", nil)), "http", Page},
		{"a slow first request", serve(t, false, slow), "http", Page},
		{"a slow first request over https", serve(t, true, slow), "https", Page},
		{"an API", serve(t, false, api), "http", Data},
		{"a redirect to an API", serve(t, false, redirect("/v1", api)), "http", Data},
		{"Express with no route", serve(t, false, respond(404, "text/html", "<pre>Cannot GET /</pre>")), "http", NotFound},
		{"a hot reload socket", serve(t, false, respond(426, "text/plain", "Upgrade Required")), "http", Data},
		{"Node's inspector", serve(t, false, respond(400, "text/html", "WebSockets request was expected")), "http", Other},
		{"another protocol", candidateOf(silent), "http", Silent},
	}
	var candidates []candidate
	for _, c := range cases {
		candidates = append(candidates, c.candidate)
	}
	for i, got := range probeAll(t.Context(), candidates) {
		if c := cases[i]; got.Answer != c.want || got.URL != c.scheme+"://"+c.candidate.host+"/" {
			t.Errorf("%s: got %+v, want answer %d over %s", c.name, got, c.want, c.scheme)
		}
	}
}

func TestALoneSlowServerIsJudgedByItsAnswer(t *testing.T) {
	// The server responds only after briefWait, when the probe opens more connections to test for HTTP.
	var connections atomic.Int32
	late := make(chan struct{})
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-late
		respond(200, "application/json", "{}")(w, r)
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed && connections.Add(1) == 2 {
			close(late)
		}
	}
	server.Start()
	defer server.Close()
	if got := probeAll(t.Context(), []candidate{candidateOf(server.Listener)}); got[0].Answer != Data {
		t.Errorf("got %+v", got)
	}
}

func TestLocalhostIsUsedUnlessAnotherProcessHasThePort(t *testing.T) {
	for address, want := range map[string][2]string{
		"127.0.0.1:3000": {"localhost:3000", "127.0.0.1:3000"},
		"0.0.0.0:3000":   {"localhost:3000", "127.0.0.1:3000"},
		"[::1]:3000":     {"localhost:3000", "[::1]:3000"},
		"[::]:3000":      {"localhost:3000", "[::1]:3000"},
		"127.0.0.2:3000": {"127.0.0.2:3000", "127.0.0.2:3000"},
	} {
		l := listener{address: netip.MustParseAddrPort(address)}
		if got := [2]string{newCandidate(l, false).host, newCandidate(l, true).host}; got != want {
			t.Errorf("%s is %q, want %q", address, got, want)
		}
	}
}

func TestAWorktreeHasItsFoldersAndSubmodules(t *testing.T) {
	who, err := home.Identify(t.TempDir(), "")
	must(t, err)
	root := filepath.Join(who.Dir, "app")
	for dir, c := range map[string]struct {
		gitFile string
		want    bool
	}{
		"app":               {"gitdir: /main/.git/worktrees/app", true},
		"app/web/src":       {"", true},
		"app/theme":         {"gitdir: ../.git/modules/theme\n", true},
		"app/trees/feature": {"gitdir: /modules/main/.git/worktrees/feature\n", false},
		"app-feature":       {"", false},
		".":                 {"", false},
	} {
		dir = filepath.Join(who.Dir, dir)
		must(t, os.MkdirAll(dir, 0o700))
		if c.gitFile != "" {
			must(t, os.WriteFile(filepath.Join(dir, ".git"), []byte(c.gitFile), 0o600))
		}
		if got := isInWorktree(root, dir); got != c.want {
			t.Errorf("%s: got %v", dir, got)
		}
	}
}

func TestDatabasesAndDebuggersAreNotProbed(t *testing.T) {
	for program, want := range map[string]bool{"postgres": true, "redis-server": true, "dlv": true, "chromium": true, "node": false, "chromatic": false} {
		if got := (listener{program: program}).isOffLimits(); got != want {
			t.Errorf("%s: got %v", program, got)
		}
	}
}

func TestLsofOutputIsJoinedByProcess(t *testing.T) {
	sockets := parseLsof("p7\ncnode\nf20\ntIPv6\nn*:3000\nf21\ntIPv4\nn127.0.0.1:9229\np8\ncruby\nf5\ntIPv6\nn[::1]:4000\n")
	dirs := parseLsof("p7\ncnode\nfcwd\ntDIR\nn/caf\\xc3\\xa9 app\np8\ncruby\nfcwd\ntDIR\nn/other\n")
	got := lsofListeners(sockets, dirs, func(dir string) bool { return dir == "/café app" })
	want := []listener{
		{netip.MustParseAddrPort("[::]:3000"), 7, "node", "/café app"},
		{netip.MustParseAddrPort("127.0.0.1:9229"), 7, "node", "/café app"},
		{address: netip.MustParseAddrPort("[::1]:4000")},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
