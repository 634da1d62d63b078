//go:build !nobrowser

package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gloss/browser/browsertest"
	"gloss/browser/inspect/search"
	"gloss/browser/problems"
)

// testScript replaces the bar: it says hello, and echoes what it is sent. A child frame sends its message to its
// parent, which echoes it.
const testScript = `if (globalThis.glossSend && !Object.hasOwn(globalThis, 'gloss')) {
	const send = (kind, body) => glossSend(JSON.stringify({kind, body}))
	globalThis.gloss = {replay: async (name, script) => (0, eval)(script), receive: ({kind, body}) => ['app', 'child'].includes(kind) && send('app', body)}
	send('connect')
	if (window === top) send('app', 'hello')
	else send('parent', 'frame'), addEventListener('message', ({data}) => send('parent', data))
}`

var chromium *Chromium

func TestMain(m *testing.M) {
	os.Exit(browsertest.Main(m, func(program, profiles string) (stop func(), err error) {
		chromium, err = Launch(context.Background(), Options{Program: program, Profiles: profiles, Headless: true, MainScript: testScript, FrameScript: testScript})
		return func() { chromium.Close() }, err
	}))
}

// fixture is a context with one tab, and the site that it shows. It is the context's [Listener] and [Project].
type fixture struct {
	t       *testing.T
	ctx     context.Context
	url     string
	dir     string
	context *Context
	tab     *Tab

	mu        sync.Mutex
	responses responses
	requests  []string // as "GET /path"
	messages  []string
	problems  []problems.Problem
}

// responses holds a body or an [http.HandlerFunc] for each path.
type responses map[string]any

// open shows the site's "/".
func open(t *testing.T, site responses) *fixture {
	t.Helper()
	f := openBlank(t, site)
	f.must(f.tab.Navigate(f.ctx, f.url+"/"))
	return f
}

func openBlank(t *testing.T, site responses) *fixture {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*browsertest.Patience)
	t.Cleanup(cancel)
	f := &fixture{t: t, ctx: ctx, responses: maps.Clone(site)}
	server := httptest.NewServer(f)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	f.url = server.URL
	var err error
	f.context, err = chromium.NewContext(ctx, f, f, Hooks{})
	f.must(err)
	t.Cleanup(func() { f.must(f.context.Close(context.Background())) })
	f.tab, err = f.context.OpenWindow(ctx, true)
	f.must(err)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	f.requests = append(f.requests, r.Method+" "+r.URL.Path)
	response := f.responses[r.URL.Path]
	f.mu.Unlock()
	w.Header().Set("Content-Type", "text/html")
	if strings.HasSuffix(r.URL.Path, ".js") {
		w.Header().Set("Content-Type", "text/javascript")
	}
	switch response := response.(type) {
	case string:
		fmt.Fprint(w, response)
	case http.HandlerFunc:
		response(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (f *fixture) set(path string, response any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.responses[path] = response
}

func (f *fixture) count(list *[]string, wanted string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(*list), func(item string) bool { return item != wanted }))
}

func (f *fixture) hits(request string) int  { return f.count(&f.requests, request) }
func (f *fixture) heard(message string) int { return f.count(&f.messages, message) }

func (f *fixture) until(what string, holds func() bool) {
	f.t.Helper()
	browsertest.Until(f.t, what, holds)
}

// page drives the tab as a test would any other.
func (f *fixture) page() *browsertest.Tab {
	return (&browsertest.Tab{Session: f.tab.session}).With(f.t)
}

// echo waits for the script in the tab's page to answer a message.
func (f *fixture) echo(message string) {
	f.t.Helper()
	f.tab.document(f.tab.topFrame()).Send(message)
	f.until("the echo of "+message, func() bool { return f.heard(message) > 0 })
}

func (*fixture) TabOpened(*Tab) {}
func (*fixture) TabClosed(*Tab) {}
func (*fixture) Navigated(*Tab) {}

func (f *fixture) Dir() string { return f.dir }

func (*fixture) Search(context.Context, search.Query) (search.Answer, error) {
	return search.Answer{}, nil
}

func (*fixture) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}

func (f *fixture) Message(from *Document, body []byte) {
	var message string
	_ = json.Unmarshal(body, &message) // The script sends only strings.
	f.mu.Lock()
	defer f.mu.Unlock()
	f.messages = append(f.messages, message)
	if message == "hello" {
		go from.SendReady(f.ctx, "ready") //nolint:errcheck // The page may have gone.
	}
}

func (f *fixture) Problem(_ *Tab, problem problems.Problem) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.problems = append(f.problems, problem)
}

func (f *fixture) reported() []problems.Problem {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.problems)
}
