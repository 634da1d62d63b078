//go:build !nobrowser

package browser

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/picture"
)

// preview shows one of the site's pages in a preview of 400 by 300 pixels.
func (f *fixture) preview(path string) *Preview {
	f.t.Helper()
	p, err := f.context.OpenPreview(f.ctx, PreviewOptions{Width: 400, Height: 300, Scale: 1, Dark: true, From: f.tab})
	f.must(err)
	f.must(p.Load(f.ctx, f.url+path))
	p.AwaitQuiet(f.ctx)
	return p
}

// evalIn runs a script in our world of a preview.
func (f *fixture) evalIn(p *Preview, script string) (value any) {
	f.t.Helper()
	f.must(p.Replay(f.ctx, "eval", script, &value))
	return value
}

func (f *fixture) decode(shot picture.Shot, err error) image.Image {
	f.t.Helper()
	f.must(err)
	decoded, err := png.Decode(bytes.NewReader(shot.PNG))
	f.must(err)
	return decoded
}

func TestAPreviewIsLoggedInAndNoneOfTheReviewersTabs(t *testing.T) {
	t.Parallel()
	f := open(t, routes{
		"/": `<script>document.cookie = 'colour=blue'; sessionStorage.height = 50000</script>`,
		"/me": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			colour, _ := r.Cookie("colour")
			_, _ = w.Write([]byte(`<style>@media (prefers-color-scheme: dark) { html { background: ` + colour.Value + ` } }</style>
				<body><script>document.body.style.height = sessionStorage.height + 'px'; console.error('its own')</script>`))
		}),
	})
	p := f.preview("/me")
	shown := f.decode(p.Capture(f.ctx))
	if r, _, b, _ := shown.At(9, 9).RGBA(); r != 0 || b != 0xffff || shown.Bounds().Size() != image.Pt(400, 300) {
		t.Errorf("it shows %v in %v", shown.At(9, 9), shown.Bounds())
	}
	if size := f.decode(p.CaptureFull(f.ctx)).Bounds().Size(); size != image.Pt(400, maxFullPixels) {
		t.Errorf("the whole page is %v", size)
	}
	if health := p.Health(f.ctx); health != (Health{Status: 200}) {
		t.Errorf("health: %+v", health)
	}
	if len(f.context.Tabs()) != 1 || f.heard("hello") != 1 || len(f.reported()) != 0 || len(p.Problems()) != 1 {
		t.Errorf("%d tabs, %d hellos, the reviewer's problems %v, its own %v", len(f.context.Tabs()), f.heard("hello"), f.reported(), p.Problems())
	}
	if err := p.Replay(f.ctx, "eval", "throw new Error('no such pin')", nil); err == nil || err.Error() != "no such pin" {
		t.Errorf("an exception gave %v", err)
	}
	f.tab.context.chromium.root.Send(proto.TargetCloseTarget{TargetID: f.tab.target})
	f.until("the preview to close with the last tab", func() bool { return p.tab.session.Context().Err() != nil })
}

func TestAPreviewTakesRealInput(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<input id=a value=old style="position:fixed;inset:0;width:99px;height:99px"><input id=b><script>
		onkeydown = (e) => { if (e.ctrlKey && e.isTrusted) document.title = e.code }</script>`})
	p := f.preview("/")
	f.must(p.Click(f.ctx, 9, 50, "", 2))
	if f.evalIn(p, "a.matches('input:hover')") != true {
		t.Error("the field is not hovered")
	}
	f.must(p.Type(f.ctx, "né w+"))
	f.must(p.Press(f.ctx, "Tab"))
	f.must(p.Press(f.ctx, "Control+k"))
	if got := f.evalIn(p, "[a.value, document.activeElement.id, document.title].join()"); got != "né w+,b,KeyK" {
		t.Errorf("got %v", got)
	}
}

func TestAPreviewWaitsForDataButNotForStreamsOrPolls(t *testing.T) {
	t.Parallel()
	hang := func(contentType string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if contentType != "" {
				w.Header().Set("Content-Type", contentType)
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		}
	}
	f := open(t, routes{
		"/": "", "/events": hang("text/event-stream"), "/poll": hang(""), "/status": "{}",
		"/slow": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(time.Second) }),
		"/page": `<script>new EventSource('/events'); fetch('/events'); fetch('/poll');
			(async () => { for (;;) await (await fetch('/status?' + Date.now())).text() })()
			const first = new AbortController(); fetch('/slow?1', {signal: first.signal}).catch(() => {})
			new Promise((done) => setTimeout(done, 20)).then(() => { first.abort(); return fetch('/slow?1') }).then(() => fetch('/slow?2')).then(() => document.title = 'data')</script>`,
	})
	p := f.preview("/page")
	if title := f.evalIn(p, "document.title"); title != "data" || f.ctx.Err() != nil {
		t.Errorf("it was quiet with the title %q", title)
	}
	p.tab.traffic.mu.Lock()
	defer p.tab.traffic.mu.Unlock()
	for _, r := range p.tab.traffic.inFlight {
		if !r.poll || strings.HasSuffix(r.key, "/events ") {
			t.Errorf("%s was awaited", r.key)
		}
	}
}

func TestAPreviewShowsNewCodePastEveryCache(t *testing.T) {
	t.Parallel()
	script := func(title string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "max-age=3600")
			fmt.Fprintf(w, "fetch('/api').then((r) => r.text()).then((api) => document.title = '%s ' + api)", title)
		}
	}
	f := open(t, routes{"/": `<script src=/app.js></script>`, "/api": "real", "/app.js": script("old"),
		"/sw.js": `oninstall = (e) => e.waitUntil(caches.open('app').then((c) => c.addAll(['/', '/app.js'])))
			onactivate = (e) => e.waitUntil(clients.claim())
			onfetch = (e) => e.respondWith(e.request.url.endsWith('/api') ? new Response('mock') : caches.match(e.request).then((r) => r ?? fetch(e.request)))`})
	expect := func(title string) {
		p := f.preview("/")
		defer p.Close()
		if got := f.evalIn(p, "document.title"); got != title {
			t.Errorf("the title is %q, not %q", got, title)
		}
	}
	f.set("/app.js", script("new"))
	expect("new real")
	f.page().Eval("navigator.serviceWorker.register('/sw.js').then(() => 0)")
	f.page().WaitFor("navigator.serviceWorker.controller")
	f.page().Run("navigator.serviceWorker.oncontrollerchange = () => window.disturbed = true")
	f.set("/app.js", script("newer"))
	expect("newer mock")
	if f.page().Eval("window.disturbed") != nil {
		t.Error("the reviewer's page got a new worker")
	}
}

func TestAPreviewOfUnchangedCodeLeavesWhatAWorkerHasJustCached(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "<title>old</title>", "/sw.js": `oninstall = (e) => e.waitUntil(caches.open('app').then((c) => c.add('/')).then(() => skipWaiting()))
		onactivate = (e) => e.waitUntil(clients.claim())
		onfetch = (e) => e.request.mode == 'navigate' && e.respondWith(caches.match('/'))`})
	f.page().Eval("navigator.serviceWorker.register('/sw.js').then(() => 0)")
	f.page().WaitFor("navigator.serviceWorker.controller")
	f.set("/", "<title>new</title>")
	f.must(f.context.ClearCache(f.ctx))
	f.must(f.tab.Reload(f.ctx))

	p, err := f.context.OpenPreview(f.ctx, PreviewOptions{Width: 400, Height: 300, CodeIsUnchanged: true})
	f.must(err)
	f.must(p.Load(f.ctx, f.url+"/"))
	if title, kept := f.evalIn(p, "document.title"), f.page().Eval("caches.match('/').then(Boolean)"); title != "new" || kept != true {
		t.Errorf("the title is %q, and the reviewer's page is cached: %v", title, kept)
	}
}

func TestAPreviewSavesNothingAsItIsLeft(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "", "/page": `<script>for (const type of ['beforeunload', 'pagehide', 'visibilitychange'])
		addEventListener(type, () => localStorage.setItem(type, 1))
		onunload = () => { navigator.sendBeacon('/left?beacon'); fetch('/left?fetch', {method: 'POST', keepalive: true}) }
		fetchLater('/left', {method: 'POST'})</script>`})
	p := f.preview("/page")
	f.must(p.Load(f.ctx, f.url+"/page"))
	p.Close()
	f.until("the preview to close", func() bool { return p.tab.session.Context().Err() != nil })
	if saved := f.page().Eval("Object.keys(localStorage).join()"); saved != "" {
		t.Errorf("it saved at %s", saved)
	}
	f.page().Eval("fetch('/').then(() => 0)") // It gives the preview's last requests time to arrive.
	if sent := f.hits("POST /left"); sent > 0 {
		t.Errorf("it sent %d requests: %v", sent, f.requests)
	}
}

// disturbingPage does at a click all that would reach the reviewer, and then sets its title.
const disturbingPage = `<body style=margin:0><button style="width:99px;height:99px">Go</button><base target=_blank><a id=link href=/popup></a><a id=file href=/popup download></a>
	<form id=form action=/popup target=_blank></form><script>
	window.heard = []
	for (const type of ['resize', 'blur', 'visibilitychange']) addEventListener(type, () => heard.push(type))
	document.querySelector('button').onclick = () => {
		form.submit(); open('/popup'); link.click(); file.click(); focus(); alert('hello'); location = '/export'
		document.title = 'confirmed ' + confirm('sure?')
	}</script>`

func (f *fixture) expectUndisturbedByAPreview() {
	f.t.Helper()
	f.set("/export", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Disposition", "attachment") }))
	f.page().Run("heard.length = 0")
	p := f.preview("/")
	var downloads atomic.Int32
	p.tab.session.Listen(func(event devtools.Event) {
		if event.Decode(&proto.PageDownloadWillBegin{}) {
			downloads.Add(1)
		}
	})
	f.must(p.Click(f.ctx, 50, 50, "right", 0))
	f.must(p.Click(f.ctx, 50, 50, "", 0))
	p.AwaitQuiet(f.ctx)
	if title := f.evalIn(p, "document.title"); title != "confirmed false" {
		f.t.Errorf("the title is %q", title)
	}
	if size := f.decode(p.Capture(f.ctx)).Bounds().Size(); size != image.Pt(400, 300) {
		f.t.Errorf("the picture is %v", size)
	}
	f.decode(p.CaptureFull(f.ctx))
	p.Close()
	f.until("the preview to close", func() bool { return p.tab.session.Context().Err() != nil })
	if heard := f.page().Eval("heard.join()"); heard != "" || len(f.context.Tabs()) != 1 || f.hits("GET /popup") > 0 || downloads.Load() > 0 {
		f.t.Errorf("the reviewer heard %q and has %d tabs; %d popups, %d downloads", heard, len(f.context.Tabs()), f.hits("GET /popup"), downloads.Load())
	}
}

func TestAPreviewDoesNotDisturbTheReviewer(t *testing.T) {
	t.Parallel()
	open(t, routes{"/": disturbingPage}).expectUndisturbedByAPreview()
}

func TestAPopupThatGetsOutOfAPreviewIsClosed(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": ""})
	p := f.preview("/")
	f.must(p.Click(f.ctx, 9, 9, "", 0))
	f.evalIn(p, "globalThis.popup = open('/popup'); 0") // Our world still has the real one.
	f.until("the popup to close", func() bool { return f.evalIn(p, "popup.closed") == true })
	if len(f.context.Tabs()) != 1 || f.heard("hello") != 1 {
		t.Errorf("%d tabs, %d hellos", len(f.context.Tabs()), f.heard("hello"))
	}
}

func TestAPreviewThatCrashesKeepsNobodyWaiting(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "<h1>Orders</h1>"})
	p := f.preview("/")
	p.tab.session.Send(proto.PageCrash{})
	f.until("the crash", func() bool { return p.tab.state().crashed })
	if _, err := p.Capture(f.ctx); !errors.Is(err, devtools.ErrGone) {
		t.Errorf("a picture gave %v", err)
	}
	if err := p.Load(f.ctx, f.url); err == nil || err.Error() != pageCrashed {
		t.Errorf("a load gave %v", err)
	}
	if health := p.Health(f.ctx); health.LoadError != pageCrashed {
		t.Errorf("health: %+v", health)
	}
}
