//go:build !nobrowser

package problems_test

import (
	"context"
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/browsertest"
	"gloss/browser/devtools"
	"gloss/browser/inspect"
	"gloss/browser/inspect/search"
	"gloss/browser/problems"
)

var chromium *browsertest.Browser

func TestMain(m *testing.M) {
	var err error
	if chromium, err = browsertest.Start(); err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	chromium.Close()
	os.Exit(code)
}

// site serves the page in the query, and each way in which a request can end.
func site(t *testing.T) (url string) {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><body>") })
	mux.HandleFunc("/script.js", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, r.FormValue("code"))
	})
	mux.HandleFunc("/frame", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<!doctype html><img src=/%s.png><script>console.error(%[1]q)</script>", r.FormValue("name"))
	})
	mux.HandleFunc("/broken", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no", http.StatusInternalServerError) })
	mux.HandleFunc("/dropped", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/live", func(w http.ResponseWriter, r *http.Request) {
		accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
		maps.Copy(w.Header(), http.Header{
			"Upgrade": {"websocket"}, "Connection": {"Upgrade"}, "Sec-Websocket-Accept": {base64.StdEncoding.EncodeToString(accept[:])},
		})
		w.WriteHeader(http.StatusSwitchingProtocols)
		if socket, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = socket.Read(make([]byte, 1)) // Until the browser closes it.
			_ = socket.Close()
		}
	})
	mux.Handle("/moved", http.RedirectHandler("/missing", http.StatusFound))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

type watched struct {
	*browsertest.Tab
	t   *testing.T
	url string

	mu   sync.Mutex
	seen []problems.Problem
}

func watch(t *testing.T) *watched {
	w := &watched{url: site(t), Tab: chromium.NewTab(t), t: t}
	problems.Watch(w.Session, w.add)
	w.Do("Page.enable", nil)
	w.Do("Runtime.enable", nil)
	w.Navigate(w.url)
	return w
}

func (w *watched) add(p problems.Problem) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen = append(w.seen, p)
}

// take returns what has been reported since it was last called, a line each, sorted.
func (w *watched) take() (lines []string) {
	w.t.Helper()
	// Reports arrive in order, so a final marker shows that all the others have arrived.
	w.Eval("fetch('/').then(() => new Promise(setTimeout)).then(() => console.error('the end'))")
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range w.seen {
		if p.Text != "the end" {
			address, _, _ := strings.Cut(strings.TrimPrefix(p.URL, w.url), "?code=")
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s %s", p.Kind, p.Text, address)))
		}
	}
	w.seen = nil
	slices.Sort(lines)
	return lines
}

func (w *watched) expect(what string, want ...string) {
	w.t.Helper()
	if got := w.take(); !slices.Equal(got, want) {
		w.t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

const helpers = `
	const load = (tag, properties) => new Promise((done) =>
		document.body.append(Object.assign(document.createElement(tag), properties, {onload: done, onerror: done})))
	const script = (code) => load('script', {src: '/script.js?code=' + encodeURIComponent(code)})
	const quietly = (promise) => promise.catch(() => {})`

func (w *watched) run(script string) {
	w.t.Helper()
	w.Eval("(async () => {" + helpers + "\n" + script + "})()")
}

func TestEachProblemIsReportedOnce(t *testing.T) {
	w := watch(t)
	other := strings.Replace(w.url, "127.0.0.1", "localhost", 1)
	for script, want := range map[string][]string{
		`await script('null.total')`:                        {"exception: Uncaught TypeError: Cannot read properties of null (reading 'total') /script.js"},
		`await script('throw "plain"')`:                     {"exception: Uncaught plain /script.js"},
		`await script('let = = 1')`:                         {"exception: Uncaught SyntaxError: Unexpected token '=' /script.js"},
		`await script('Promise.reject(RangeError("big"))')`: {"exception: Uncaught (in promise) RangeError: big /script.js"},
		`await script('Promise.reject({status: 500})')`:     {"exception: Uncaught (in promise) {status: 500} /script.js"},

		`await script('console.error("empty")')`:                                     {"console: empty /script.js"},
		`console.error('a'); console.error('a')`:                                     {"console: a", "console: a"},
		`console.error('%c%s has %d items, 100%% %o', 'color:red', 'cart', 2.5, 1)`:  {"console: cart has 2 items, 100% 1"},
		`console.error({a: 'b', c: {}}, [1, 2], null, undefined, true, NaN, 1n)`:     {"console: {a: 'b', c: {…}} [1, 2] null undefined true NaN 1n"},
		`console.error('Failed:', Error('two\nlines'))`:                              {"console: Failed: Error: two lines"},
		`console.assert(false, 'no total'); console.assert(true)`:                    {"console: Assertion failed: no total"},
		`console.error('x'.repeat(1e6))`:                                             {"console: " + strings.Repeat("x", 297) + "…"},
		`console.error({headers: 'Bearer abcdef123', password: 'pw'})`:               {"console: {headers: 'Bearer ***', password: '***'}"},
		`console.error('Refused sk_live_madeup1234 at http://me:madeup@db/')`:        {"console: Refused *** at http://***@db/"},
		`console.log(Error('a')); console.warn('b'); console.info('"type":"error"')`: nil,

		`await fetch('/missing?token=abc&page=2')`:                        {"request: 404 Not Found /missing?token=***&page=2"},
		`await fetch('/broken', {method: 'POST'})`:                        {"request: 500 Internal Server Error /broken"},
		`await fetch('/moved')`:                                           {"request: 404 Not Found /missing"},
		`await quietly(fetch('/dropped'))`:                                {"request: net::ERR_EMPTY_RESPONSE /dropped"},
		`await load('img', {src: '/a.png'})`:                              {"request: 404 Not Found /a.png"},
		`await load('script', {src: '/a.js'})`:                            {"request: 404 Not Found /a.js"},
		`await load('script', {src: '/b.js', type: 'module'})`:            {"request: 404 Not Found /b.js"},
		`await load('link', {href: '/a.css', rel: 'stylesheet'})`:         {"request: its MIME type ('text/plain') is not a supported stylesheet MIME type /a.css"},
		`await load('iframe', {src: '/a.html'})`:                          {"request: 404 Not Found /a.html"},
		`await quietly(fetch('/slow', {signal: AbortSignal.timeout(1)}))`: nil,

		`await quietly(fetch('` + other + `/'))`: {"request: blocked by CORS policy: No 'Access-Control-Allow-Origin' header is present on the requested resource. " + other + "/"},
		`await new Promise((done) => { new WebSocket('/socket?token=abc').onclose = done })`: {
			"request: Error during WebSocket handshake: Unexpected response code: 404 ws" + w.url[len("http"):] + "/socket?token=***",
		},
		`await new Promise((done) => { new Worker('/script.js?code=console.error("inside"),postMessage(0)').onmessage = done })`: {"console: inside /script.js"},
		`await new Promise((done) => { new Worker('/script.js?code=null.a').onerror = done })`: {
			"exception: Uncaught TypeError: Cannot read properties of null (reading 'a') /script.js",
		},
	} {
		w.run(script)
		// A worker reports on its own thread and session, so its problem can arrive after the page's marker.
		browsertest.Until(t, "the problems of "+script, func() bool {
			w.mu.Lock()
			defer w.mu.Unlock()
			return len(w.seen) >= len(want)
		})
		w.expect(script, want...)
	}
}

func TestTheBarsWorldIsIgnored(t *testing.T) {
	w := watch(t)
	var world proto.PageCreateIsolatedWorldResult
	if err := w.Call("Page.createIsolatedWorld", browsertest.Params{"frameId": w.ID, "worldName": "gloss"}, &world); err != nil {
		t.Fatal(err)
	}
	w.Do("Runtime.evaluate", browsertest.Params{
		"contextId":  world.ExecutionContextID,
		"expression": "console.error('ours'); Promise.reject(Error('ours')); queueMicrotask(() => null.ours)",
	})
	w.expect("the bar's errors")
}

func TestNavigationRepeatsNothing(t *testing.T) {
	w := watch(t)
	w.run("window.kept = true; console.error('once'); await fetch('/missing'); await script('throw 1')")
	w.expect("the first page", "console: once", "exception: Uncaught 1 /script.js", "request: 404 Not Found /missing")

	for _, next := range []string{w.url + "/?next", strings.Replace(w.url, "127.0.0.1", "localhost", 1)} {
		w.Navigate(next)
		// The page may be gone before it answers.
		w.Session.Send(proto.RuntimeEvaluate{Expression: "history.back()"})
		w.WaitFor("window.kept") // From the back-forward cache.
		w.expect("coming back from " + next)
	}

	w.Navigate(w.url + "/broken")
	w.expect("a page that fails", "request: 500 Internal Server Error /broken")
}

func TestASocketClosedByLeavingIsNoProblem(t *testing.T) {
	w := watch(t)
	w.run("window.kept = true; await new Promise((onopen) => { window.socket = Object.assign(new WebSocket('/live'), {onopen}) })")
	w.Navigate(w.url + "/?next")
	w.Session.Send(proto.RuntimeEvaluate{Expression: "history.back()"})
	w.WaitFor("window.kept && socket.readyState === WebSocket.CLOSED") // From the back-forward cache.
	w.expect("coming back")
}

func TestInspectingRepeatsNothing(t *testing.T) {
	w := watch(t)
	w.run("await load('link', {href: '/dropped', rel: 'stylesheet'}); await load('link', {href: '/a.css', rel: 'stylesheet'})")
	if failures := w.take(); len(failures) != 2 {
		t.Fatalf("two sheets failed as %q", failures)
	}
	var body proto.RuntimeEvaluateResult
	if err := w.Call("Runtime.evaluate", browsertest.Params{"expression": "document.body"}, &body); err != nil {
		t.Fatal(err)
	}
	nothing := func(context.Context, search.Query) (search.Answer, error) { return search.Answer{}, nil }
	inspect.Element(t.Context(), inspect.Request{Session: w.Session, Object: body.Result.ObjectID, Search: nothing})
	w.expect("after an inspection")
}

func TestFramesInAnotherProcess(t *testing.T) {
	w := watch(t)
	w.Session.Listen(func(event devtools.Event) {
		var attached proto.TargetAttachedToTarget
		if event.Decode(&attached) {
			frame := w.Session.Child(attached.SessionID)
			problems.Watch(frame, w.add)
			frame.Send(proto.RuntimeEnable{}, proto.RuntimeRunIfWaitingForDebugger{})
		}
	})
	w.Do("Target.setAutoAttach", browsertest.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})

	other := strings.Replace(w.url, "127.0.0.1", "localhost", 1)
	for _, name := range []string{"first", "second"} {
		w.run("await load('iframe', {src: '" + other + "/frame?name=" + name + "'})")
		browsertest.Until(t, "the frame's reports", func() bool {
			w.mu.Lock()
			defer w.mu.Unlock()
			return slices.ContainsFunc(w.seen, func(p problems.Problem) bool { return p.URL == other+"/"+name+".png" })
		})
		w.expect("the "+name+" frame", "console: "+name+" "+other+"/frame?name="+name, "request: 404 Not Found "+other+"/"+name+".png")
	}
}

func TestLoggedObjectsAreReleased(t *testing.T) {
	w := watch(t)
	// Chromium itself keeps the last thousand messages.
	w.Run("{ const first = {}; window.logged = new WeakRef(first); console.log(first) } for (let i = 0; i < 2000; i++) console.log(i)")
	browsertest.Until(t, "the first object to be collected", func() bool {
		w.Do("HeapProfiler.collectGarbage", nil)
		return w.Eval("!logged.deref()") == true
	})
}
