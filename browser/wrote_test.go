//go:build !nobrowser

package browser

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/browser/writes"
)

// socket accepts a WebSocket, and counts each read from it as a request "MESSAGE /socket".
func (f *fixture) socket(w http.ResponseWriter, r *http.Request) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(conn, "HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n", base64.StdEncoding.EncodeToString(accept[:]))
	const textFrame = 0x81
	for frame := make([]byte, 1024); ; {
		if _, err := buffered.Read(frame); err != nil || frame[0] != textFrame {
			return
		}
		f.mu.Lock()
		f.requests = append(f.requests, "MESSAGE /socket")
		f.mu.Unlock()
	}
}

// actionSite has a page whose button runs the script in its URL's fragment, with a socket, a worker, frames and a database at hand.
func actionSite(t *testing.T) *fixture {
	f := openBlank(t, routes{
		"/write": "{}", "/graphql": "{}", "/collect": "{}",
		"/login":     http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", "sid=1; HttpOnly") }),
		"/worker.js": `onmessage = () => fetch('/write', {method: 'POST'}); postMessage('up')`,
		"/frame":     `<script>onmessage = ({origin}) => fetch(origin + '/write', {method: 'POST', mode: 'no-cors'})</script>`,
		"/": `<body style=margin:0><button style="width:99px;height:99px">Go</button><form id=form method=post action=/write></form><iframe id=frame></iframe><script>
			const other = location.origin.replace('127.0.0.1', 'localhost'), post = (url, body) => fetch(url, {method: 'POST', body, mode: 'no-cors'})
			const socket = new WebSocket('/socket'), worker = new Worker('/worker.js'), opening = indexedDB.open('shop')
			opening.onupgradeneeded = () => opening.result.createObjectStore('cart')
			frame.src = other + '/frame'
			const once = (target, type) => new Promise((done) => target.addEventListener(type, done))
			Promise.all([once(socket, 'open'), once(worker, 'message'), once(opening, 'success'), once(frame, 'load')]).then(() => document.title = 'ready')
			document.querySelector('button').onclick = async () => { await eval(decodeURIComponent(location.hash.slice(1))); document.title = 'done' }
		</script>`,
	})
	f.set("/socket", http.HandlerFunc(f.socket))
	return f
}

var writingActions = []struct{ script, what string }{
	{"fetch('/write',{method:'DELETE'})", writes.SentRequest},
	{"navigator.sendBeacon('/write')", writes.SentRequest},
	{"form.submit()", writes.SentRequest},
	{"frame.contentWindow.postMessage(0,'*')", writes.SentRequest},
	{"worker.postMessage(0)", writes.SentRequest},
	{"socket.send('delete')", writes.SentMessage},
	{"document.cookie='theme=dark'", writes.ChangedCookie},
	{"localStorage.setItem('a',1)", writes.ChangedStorage},
	{"localStorage.b=1", writes.ChangedStorage},
	{"opening.result.transaction('cart','readwrite').objectStore('cart').put(1,1)", writes.ChangedStorage},
}

const readingActions = `sessionStorage.scrollY=1;localStorage.setItem('probe',1);localStorage.removeItem('probe');document.cookie='_ga=1';socket.send('ping');` +
	`navigator.sendBeacon(other+'/collect');Promise.all([post(other+'/collect'),post('/graphql','{"query":"{a}"}'),fetch('/write')])`

// takeWrites gives those reported since it was last called.
func (f *fixture) takeWrites() (taken []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	taken, f.writes = f.writes, nil
	return taken
}

// clickToRun loads the site's page only if the tab is elsewhere.
func (f *fixture) clickToRun(script string) {
	f.t.Helper()
	f.must(f.tab.Navigate(f.ctx, f.url+"/#"+script))
	f.page().WaitFor("document.title")
	f.takeWrites()
	f.page().Click(browsertest.Point{X: 50, Y: 50})
}

func TestAClicksWritesAreReported(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	for _, action := range append(writingActions, []struct{ script, what string }{
		{"fetch('/login')", writes.ChangedCookie}, {"sessionStorage.step=2", writes.ChangedStorage},
	}...) {
		f.clickToRun(action.script)
		f.until(action.script+" to be reported", func() bool { return slices.Contains(f.takeWrites(), action.what) })
	}

	// A write comes last, and is reported after any mistake before it.
	f.clickToRun(readingActions + ".then(()=>fetch('/login')).then(()=>setTimeout(()=>socket.send('delete'),200))")
	f.until("the last message", func() bool { return f.count(&f.writes, writes.SentMessage) > 0 })
	if got := f.takeWrites(); len(got) != 1 {
		t.Errorf("reading gave %q", got)
	}
}

func TestAClicksWriteIsReportedWhileAPreviewLoads(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	f.clickToRun("0")
	f.preview("/")
	f.clickToRun("localStorage.a=1")
	f.until("the write to be reported", func() bool { return slices.Contains(f.takeWrites(), writes.ChangedStorage) })
}

func (f *fixture) clickGuarded(p *Preview, script string) *WriteGuard {
	f.t.Helper()
	f.until("the page", func() bool { return f.evalIn(p, "document.title") != "" })
	f.evalIn(p, fmt.Sprintf("location.hash = %q; document.title = 'ready'", script))
	guard, err := p.GuardWrites(f.ctx)
	f.must(err)
	f.must(p.Click(f.ctx, 50, 50, "", 0))
	return guard
}

func TestAGuardedPreviewChangesNothing(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	f.must(f.tab.Navigate(f.ctx, f.url+"/"))
	p := f.preview("/")
	for _, action := range writingActions {
		guard := f.clickGuarded(p, action.script)
		f.until(action.script+" to be refused", func() bool { return guard.Refused() == action.what })
		p.AwaitQuiet(f.ctx)
		if len(p.Problems()) > 0 {
			t.Errorf("%s gave %v", action.script, p.Problems())
		}
	}
	sent := f.hits("POST /write") + f.hits("DELETE /write") + f.hits("MESSAGE /socket")
	kept := f.page().Eval(`new Promise((done) => opening.result.transaction('cart').objectStore('cart').count().onsuccess =
		({target}) => done([document.cookie, localStorage.length, target.result].join()))`)
	if sent != 0 || kept != ",0,0" {
		t.Errorf("the server got %d writes, and the reviewer has %q", sent, kept)
	}

	guard := f.clickGuarded(p, readingActions)
	f.until("the reads", func() bool { return f.evalIn(p, "document.title") == "done" && f.hits("MESSAGE /socket") == 1 })
	if guard.Refused() != "" || f.hits("POST /graphql") != 1 || f.hits("POST /collect") != 0 || len(p.Problems()) > 0 {
		t.Errorf("refused %q, problems %v, requests %v", guard.Refused(), p.Problems(), f.requests)
	}
}

func TestAGuardedPreviewChangesNoFile(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	f.clickToRun("0")
	const directory = "navigator.storage.getDirectory().then((d) => %s)"
	f.page().Eval(fmt.Sprintf(directory, "d.getFileHandle('kept', {create: true}).then(() => 0)"))
	p := f.preview("/")
	for _, script := range []string{
		"d.getFileHandle('new', {create: true})", "d.removeEntry('kept')", "d.getFileHandle('kept').then((file) => file.createWritable())",
	} {
		guard := f.clickGuarded(p, fmt.Sprintf(directory, script))
		f.until(script+" to be refused", func() bool { return guard.Refused() == writes.ChangedStorage })
	}
	if files := f.page().Eval(fmt.Sprintf(directory, "Array.fromAsync(d.keys()).then(String)")); files != "kept" {
		t.Errorf("the reviewer has the files %q", files)
	}
}

func TestAGuardReachesPastAServiceWorker(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	f.set("/sw.js", `onactivate = (e) => e.waitUntil(clients.claim()); onfetch = (e) => e.respondWith(fetch(e.request))`)
	f.clickToRun("navigator.serviceWorker.register('/sw.js')")
	f.page().WaitFor("navigator.serviceWorker.controller")
	p := f.preview("/")
	for _, action := range writingActions[:5] {
		guard := f.clickGuarded(p, action.script)
		f.until(action.script+" to be refused", func() bool { return guard.Refused() == action.what })
	}
	guard, err := f.tab.GuardWrites(f.ctx)
	f.must(err)
	defer guard.Release()
	f.page().Eval("post('/write').catch(() => {})")
	if sent := f.hits("POST /write") + f.hits("DELETE /write"); sent != 0 || guard.Refused() == "" {
		t.Errorf("the server got %d writes, and the reviewer's guard refused %q", sent, guard.Refused())
	}
}

func TestTheReviewersTabIsGuardedUntilReleased(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	for _, action := range writingActions[:4] {
		// Without a click between them, two equal writes could pass for a heartbeat. The click must not end the next guard.
		f.clickToRun("0")
		f.echo("after the click for " + action.script)
		guard, err := f.tab.GuardWrites(f.ctx)
		f.must(err)
		f.page().Run("void (" + action.script + ")")
		f.until(action.script+" to be refused", func() bool { return guard.Refused() == action.what })
		guard.Release()
	}
	f.page().Eval("post('/write')")
	if sent := f.hits("POST /write") + f.hits("DELETE /write"); sent != 1 || len(f.reported()) > 0 {
		t.Errorf("the server got %d writes, with problems %v", sent, f.reported())
	}
}

func TestAGuardEndsWhenTheReviewerUsesOrLeavesThePage(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	f.clickToRun("0")
	guard := func() {
		_, err := f.tab.GuardWrites(f.ctx)
		f.must(err)
	}
	guard()
	f.page().Key("Alt")
	f.page().Eval("document.body.appendChild(Object.assign(document.createElement('input'), {type: 'checkbox'})).click(); post('/write').catch(() => {})")
	if f.hits("POST /write") != 0 {
		t.Fatal("a modifier or a simulated click ended the guard")
	}
	f.page().Run("location.hash = `post('/write')`")
	f.page().ClickOn("document.querySelector('button')")
	f.until("the reviewer's write", func() bool { return f.hits("POST /write") == 1 })

	guard()
	f.set("/next", "<script>fetch('/write', {method: 'POST'})</script>")
	f.must(f.tab.Navigate(f.ctx, f.url+"/next"))
	f.until("the next page's write", func() bool { return f.hits("POST /write") == 2 })
}

func TestAPreviewStaysConfinedThroughAFlood(t *testing.T) {
	t.Parallel()
	f := actionSite(t)
	f.clickToRun("0")
	f.set("/writer", "<script>localStorage.fromFrame = 1; parent.document.title = 'written'</script>")
	p := f.preview("/")
	f.clickGuarded(p, "for (let i = 0; i < 1500; i++) console.error(i)")
	f.until("the cut-off", p.tab.flood.Load().isDisabled)
	f.evalIn(p, "document.body.append(Object.assign(document.createElement('iframe'), {src: '/writer'}))")
	f.until("the new frame", func() bool { return f.evalIn(p, "document.title") == "written" })

	f.must(p.Load(f.ctx, f.url+"/"))
	guard := f.clickGuarded(p, "localStorage.fromNextPage = 1")
	f.until("the refusal", func() bool { return guard.Refused() == writes.ChangedStorage })
	if kept := f.page().Eval("Object.keys(localStorage).join()"); kept != "" {
		t.Errorf("the reviewer's storage has %q", kept)
	}
}

func TestAHeartbeatIsNeitherReportedNorARefusal(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/seen": "{}", "/": `<script>let n = 0;
		setInterval(() => fetch('/seen', {method: 'POST', body: Date.now()}).then((r) => r.json()).then(() => document.title += '.'), 100)</script>`})
	f.until("some beats", func() bool { return f.hits("POST /seen") > 4 })
	f.takeWrites()
	p := f.preview("/")
	guard, err := p.GuardWrites(f.ctx)
	f.must(err)
	f.evalIn(p, "document.title = ''")
	f.until("more beats", func() bool { return strings.HasPrefix(f.evalIn(p, "document.title").(string), "...") })
	if got := f.takeWrites(); len(got) > 0 || guard.Refused() != "" || len(p.Problems()) > 0 {
		t.Errorf("reported %q, refused %q, problems %v", got, guard.Refused(), p.Problems())
	}
}
