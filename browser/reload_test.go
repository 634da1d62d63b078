//go:build !nobrowser

package browser

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func redirect(status int, to string) http.HandlerFunc {
	return http.RedirectHandler(to, status).ServeHTTP
}

var shop = responses{
	"/":      "<form method=post action=/order></form>",
	"/order": "<h1>Ordered</h1>",
	"/done":  "<h1>Done</h1>",
	"/303":   redirect(http.StatusSeeOther, "/done"),
	"/307":   redirect(http.StatusTemporaryRedirect, "/order"),
	"/self": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			http.Redirect(w, r, "/self", http.StatusSeeOther)
		}
	}),
	"/frame": "<form method=post target=_top></form><script>document.forms[0].action = location.hash.slice(1); onmessage = () => document.forms[0].submit()</script>",
	"/sw.js": "onactivate = (e) => e.waitUntil(clients.claim()); onfetch = (e) => e.respondWith(fetch(e.request))",
}

// post submits the page's form, and waits for the page that it leads to.
func (f *fixture) post(action, leadsTo string) {
	f.t.Helper()
	f.page().Run("document.forms[0].action = '" + action + "'; document.forms[0].submit()")
	f.awaitPage(leadsTo)
}

func (f *fixture) awaitPage(path string) {
	f.t.Helper()
	f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.url == f.url+path && !s.busy }))
}

func (f *fixture) installWorker() {
	f.t.Helper()
	f.page().Run("navigator.serviceWorker.register('/sw.js')")
	f.page().WaitFor("navigator.serviceWorker.controller")
}

func TestReloadSkipsAPageThatAnsweredAPost(t *testing.T) {
	for name, order := range map[string]func(*fixture){
		"a form":                   func(f *fixture) { f.post("/order", "/order") },
		"a redirect that keeps it": func(f *fixture) { f.post("/307", "/order") },
		"a link to a fragment": func(f *fixture) {
			f.post("/order", "/order")
			f.page().Run("location.hash = 'receipt'")
			f.awaitPage("/order#receipt")
		},
		"Back": func(f *fixture) {
			f.post("/order", "/order")
			f.must(f.tab.Navigate(f.ctx, f.url+"/done"))
			f.page().Run("history.back()")
			f.awaitPage("/order")
		},
		"a service worker": func(f *fixture) {
			f.installWorker()
			f.post("/order", "/order")
		},
		"a new tab": func(f *fixture) {
			f.page().Run("document.forms[0].target = '_blank'; document.forms[0].submit()")
			f.until("the new tab", func() bool { return len(f.context.Tabs()) == 2 })
			f.tab = f.context.Tabs()[1]
			f.awaitPage("/order")
		},
		"a cross-site frame": func(f *fixture) {
			frame := strings.Replace(f.url, "127.0.0.1", "localhost", 1) + "/frame#" + f.url + "/order"
			f.page().Run(`new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'),
				{src: '` + frame + `', sandbox: 'allow-scripts allow-forms allow-top-navigation allow-same-origin', onload})))`)
			f.page().Run("frames[0].postMessage('', '*')")
			f.awaitPage("/order")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, shop)
			order(f)
			f.page().Run("window.kept = true")
			if err := f.tab.Reload(f.ctx); !errors.Is(err, ErrNotRepeatable) {
				t.Errorf("Reload returned %v", err)
			}
			f.echo("still there")
			if kept, posts, gets := f.page().Eval("window.kept"), f.hits("POST /order"), f.hits("GET /order"); kept != true || posts != 1 || gets != 0 {
				t.Errorf("page kept: %v, after %d POSTs and %d GETs", kept, posts, gets)
			}
		})
	}
}

func TestReloadAfterAPostThatRedirected(t *testing.T) {
	for action, page := range map[string]string{"/303": "/done", "/303#total": "/done#total", "/self": "/self"} {
		t.Run(action, func(t *testing.T) {
			f := open(t, shop)
			f.post(action, page)
			f.page().Run("window.stale = true; history.replaceState('kept', ''); onbeforeunload = (e) => e.preventDefault()")
			f.must(f.tab.Reload(f.ctx))
			action, _, _ = strings.Cut(action, "#")
			page, _, _ = strings.Cut(page, "#")
			if posts, gets := f.hits("POST "+action), f.hits("GET "+page); posts != 1 || gets != 2 {
				t.Errorf("%d POSTs and %d GETs", posts, gets)
			}
			if f.page().Eval("!window.stale && history.state") != "kept" {
				t.Error("that was no reload")
			}
		})
	}
}

func TestReloadLetsAPostFinish(t *testing.T) {
	f := open(t, shop)
	answer := make(chan struct{})
	f.set("/order", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-answer }))
	f.page().Run("document.forms[0].submit()")
	f.until("the order", func() bool { return f.hits("POST /order") == 1 && f.tab.state().posting })
	if err := f.tab.Reload(f.ctx); !errors.Is(err, ErrNotRepeatable) {
		t.Errorf("Reload returned %v", err)
	}
	close(answer)
	f.awaitPage("/order")
}

func TestReloadDoesNotRepeatAPostInAFrame(t *testing.T) {
	f := open(t, shop)
	f.set("/", "<form method=post action=/order target=inner></form><iframe name=inner src=/done></iframe>")
	f.must(f.tab.Reload(f.ctx))
	f.page().Run("document.forms[0].submit()")
	f.page().WaitFor("frames[0].document.body.textContent === 'Ordered'")
	f.must(f.tab.Reload(f.ctx))
	f.page().WaitFor("frames[0].document.body.textContent === 'Done'")
	if posts := f.hits("POST /order"); posts != 1 {
		t.Errorf("%d POSTs", posts)
	}
}

// slowRequest blocks the page's main thread until /slow has responded.
const slowRequest = `const request = new XMLHttpRequest(); request.open('GET', '/slow', false); request.send()`

func TestLeavingAPageWhoseDialogsComeSlowly(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	var iterations atomic.Int32
	f.set("/slow", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		iterations.Add(1)
		time.Sleep(2*frozenAfter + time.Second)
	}))
	f.page().Run(`window.stale = true; setTimeout(() => { for (;;) { alert("Again"); ` + slowRequest + `} })`)
	f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.dialog }))
	f.must(f.tab.Reload(f.ctx))
	if f.page().Eval("window.stale") != nil {
		t.Error("the page has stayed")
	}
	if got := iterations.Load(); got > 2 {
		t.Errorf("the loop started %d iterations, but only two fit in a command's time limit", got)
	}
}

func TestAPageThatIsSlowAfterADialogIsNotCrashed(t *testing.T) {
	t.Parallel()
	// Each script starts with a dialog. Its requests then take these times.
	for script, pauses := range map[string][]time.Duration{
		`alert("Saved"); REQUEST`:                           {2*frozenAfter + time.Second},
		`confirm("Save?") || alert("Cancelled"); REQUEST`:   {2*frozenAfter + time.Second},
		`confirm("Save?"); REQUEST; alert("Done"); REQUEST`: {frozenAfter * 3 / 2, frozenAfter * 3 / 5},
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			f := open(t, shop)
			var requests atomic.Int32
			f.set("/slow", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(pauses[requests.Add(1)-1]) }))
			f.post("/order", "/order")
			f.page().Run(`window.kept = true; setTimeout(() => {` + strings.ReplaceAll(script, "REQUEST", "{"+slowRequest+"}") + `})`)
			f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.dialog }))
			if err := f.tab.Reload(f.ctx); !errors.Is(err, ErrNotRepeatable) {
				t.Errorf("Reload returned %v", err)
			}
			if f.page().Eval("window.kept") != true {
				t.Error("the response to the POST is gone")
			}
		})
	}
}

func TestLeavingAPageFullOfDialogs(t *testing.T) {
	t.Parallel()
	for _, script := range []string{"for (let n = 0; n < 20; n++) alert(n)", "while (!confirm('Sure?'));", "setInterval(() => prompt('Name?'))"} {
		t.Run(script, func(t *testing.T) {
			f := open(t, shop)
			for _, leave := range []func() error{
				func() error { return f.tab.Reload(f.ctx) },
				func() error { return f.tab.Navigate(f.ctx, f.url+"/done") },
			} {
				f.page().Run("window.stale = true; setTimeout(() => {" + script + "})")
				f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.dialog }))
				f.must(leave())
				if f.page().Eval("window.stale") != nil {
					t.Error("the page has stayed")
				}
			}
		})
	}
}

func TestTheNextPagesDialogStaysOpen(t *testing.T) {
	f := open(t, shop)
	f.set("/", "<script>alert('Welcome')</script>")
	f.must(f.tab.Reload(f.ctx))
	f.page().Do("Page.handleJavaScriptDialog", map[string]any{"accept": true}) // It fails if there is none.
}

func TestAPageThatStaysGetsItsDialogsBack(t *testing.T) {
	f := open(t, shop)
	f.post("/order", "/order")
	f.page().Run("window.original = confirm; setTimeout(() => alert('Thank you'))")
	f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.dialog }))
	if err := f.tab.Reload(f.ctx); !errors.Is(err, ErrNotRepeatable) {
		t.Errorf("Reload returned %v", err)
	}
	f.page().WaitFor("confirm === original")
}
