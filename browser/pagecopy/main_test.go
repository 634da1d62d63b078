//go:build !nobrowser

package pagecopy

import (
	"context"
	"crypto/sha1"
	"encoding/base64"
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
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/browsertest"
	"gloss/browser/inspect/search"
	"gloss/browser/problems"
	"gloss/browser/recording"
)

var (
	program, profiles string
	reviewers         *browser.Chromium
	copies            *Browser
)

func TestMain(m *testing.M) {
	os.Exit(browsertest.Main(m, func(offline, folder string) (stop func(), err error) {
		program, profiles = offline, folder
		if reviewers, err = browser.Launch(context.Background(), browser.Options{Program: program, Profiles: profiles, Headless: true}); err == nil {
			copies, err = launch()
		}
		return func() {
			reviewers.Close()
			copies.chromium.Close()
		}, err
	}))
}

func launch() (*Browser, error) {
	chromium, err := browser.Launch(context.Background(), browser.Options{Program: program, Profiles: profiles, Headless: true, Windowless: &browser.Persona{UserAgent: "Reviewer/1", PixelRatio: 1, Mouse: true}})
	if err != nil {
		return nil, err
	}
	return Guard(context.Background(), chromium)
}

// fixture is a site, and a reviewer's recorded tab on it. It is that tab's [browser.Listener] and [browser.Project].
type fixture struct {
	t        *testing.T
	ctx      context.Context
	url      string
	recorder recording.Recorder
	tab      *browser.Tab
	page     *browsertest.Tab

	mu       sync.Mutex
	routes   routes
	requests []string // as "GET /path"
}

// routes have a text or an [http.HandlerFunc] for each path.
type routes map[string]any

// open shows the site's "/" in the reviewer's tab.
func open(t *testing.T, site routes) *fixture {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*browsertest.Patience)
	t.Cleanup(cancel)
	f := &fixture{t: t, ctx: ctx, routes: maps.Clone(site)}
	f.routes["/socket"] = http.HandlerFunc(f.socket)
	server := httptest.NewServer(f)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	f.url = server.URL
	hooks := f.recorder.Hooks()
	record := hooks.Prepare
	hooks.Prepare = func(target browser.DevToolsTarget) {
		if record(target); target.IsTab() {
			f.page = (&browsertest.Tab{Session: target.Session}).With(t)
		}
	}
	isolated, err := reviewers.NewContext(ctx, f, f, hooks)
	f.must(err)
	t.Cleanup(func() { f.must(isolated.Close(context.Background())) })
	f.tab, err = isolated.OpenWindow(ctx, true)
	f.must(err)
	f.visit("/")
	return f
}

func (f *fixture) visit(path string) {
	f.t.Helper()
	before := f.tab.Documents()
	f.must(f.page.Session.Call(f.ctx, proto.PageNavigate{URL: f.url + path}, nil))
	f.must(f.tab.AwaitParsed(f.ctx, before))
}

// copyAt loads a page with the reviewer's current cookies and storage.
func (f *fixture) copyAt(path string) *Copy {
	f.t.Helper()
	return f.load(copies, f.recorder.Play(f.recorder.Now(f.ctx, f.tab.ID(), f.url+path), false))
}

// copyFrom starts at one of the tab's checkpoints.
func (f *fixture) copyFrom(index int, withReads bool) *Copy {
	f.t.Helper()
	clip := f.recorder.Clip(f.tab.ID())
	return f.load(copies, f.recorder.Play(clip.Checkpoints[index], withReads, clip))
}

func (f *fixture) load(in *Browser, player *recording.Player) *Copy {
	f.t.Helper()
	emulation := browser.Emulation{ColorScheme: "dark", Screen: browser.Screen{Width: 400, Height: 300}}
	c, err := in.Open(f.ctx, f, Options{Player: player, Emulation: emulation, PixelRatio: 1})
	f.must(err)
	f.t.Cleanup(c.Close)
	f.must(c.Load(f.ctx))
	c.Wait(f.ctx, 0)
	return c
}

// in drives a copy's page as a test would any other.
func (f *fixture) in(c *Copy) *browsertest.Tab {
	return (&browsertest.Tab{Session: c.session}).With(f.t)
}

// press clicks the button that [button] makes, and lets a second pass.
func (f *fixture) press(c *Copy) {
	f.t.Helper()
	f.must(c.Click(f.ctx, 50, 50, "", 0))
	c.Wait(f.ctx, time.Second)
}

// button is a page with a button at its top left that runs a script.
func button(script string) string {
	return `<body style=margin:0><button id=go style="width:99px;height:99px">Go</button><script>go.onclick = async () => { ` + script + ` }</script>`
}

func (f *fixture) expectTitle(c *Copy, want string) {
	f.t.Helper()
	if got := f.in(c).Eval("document.title"); got != want {
		f.t.Errorf("the title is %q, not %q", got, want)
	}
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.note(r.Method + " " + r.URL.Path)
	f.mu.Lock()
	route := f.routes[r.URL.Path]
	f.mu.Unlock()
	w.Header().Set("Content-Type", "text/html")
	if strings.HasSuffix(r.URL.Path, ".js") {
		w.Header().Set("Content-Type", "text/javascript")
	} else if strings.HasPrefix(r.URL.Path, "/api") {
		w.Header().Set("Content-Type", "application/json")
	}
	switch route := route.(type) {
	case string:
		fmt.Fprint(w, route)
	case http.HandlerFunc:
		route(w, r)
	default:
		http.NotFound(w, r)
	}
}

// socket accepts a WebSocket, and notes each read from it as a request "MESSAGE /socket".
func (f *fixture) socket(w http.ResponseWriter, r *http.Request) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(conn, "HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n", base64.StdEncoding.EncodeToString(accept[:]))
	const textFrame = 0x81
	for frame := make([]byte, 1024); ; f.note("MESSAGE /socket") {
		if _, err := buffered.Read(frame); err != nil || frame[0] != textFrame {
			return
		}
	}
}

func (f *fixture) note(request string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.requests = append(f.requests, request)
}

func (f *fixture) set(path string, route any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.routes[path] = route
}

// writes are all that the server has had but GETs and preflights.
func (f *fixture) writes() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.requests), func(r string) bool { return strings.HasPrefix(r, "GET ") || strings.HasPrefix(r, "OPTIONS ") })
}

func (f *fixture) expectWrites(want ...string) {
	f.t.Helper()
	f.page.Eval("fetch('/').then(() => 0)") // It gives a copy's last requests time to arrive.
	if got := f.writes(); !slices.Equal(got, want) {
		f.t.Errorf("the server had %q, not %q", got, want)
	}
}

func (*fixture) TabOpened(*browser.Tab)                 {}
func (*fixture) TabClosed(*browser.Tab)                 {}
func (*fixture) Navigated(*browser.Tab)                 {}
func (*fixture) Message(*browser.Document, []byte)      {}
func (*fixture) Problem(*browser.Tab, problems.Problem) {}
func (*fixture) Dir() string                            { return "" }

func (*fixture) Search(context.Context, search.Query) (search.Answer, error) {
	return search.Answer{}, nil
}

func (*fixture) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}
