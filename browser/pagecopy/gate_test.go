//go:build !nobrowser

package pagecopy

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/browsertest"
	"gloss/browser/devtools"
	"gloss/browser/recording"
)

// writerScript posts, and sends a socket message, when it is told to. It runs in a frame and in each kind of worker.
const writerScript = `const socket = new WebSocket('/socket'), open = new Promise((done) => socket.onopen = done)
	const serve = async (port, message) => {
		await open
		if (message.data == 'write') { fetch('/api/write', {method: 'POST'}); socket.send('delete') }
		port.postMessage('done', {targetOrigin: '*'})
	}
	self.onmessage = (message) => serve(message.source ?? self, message)
	self.onconnect = ({ports: [port]}) => port.onmessage = (message) => serve(port, message)`

const writersPage = `<form id=form method=post action=/api/write></form><a id=link href=#x ping=/api/write></a><iframe id=frame></iframe><script type=module>
	const other = location.origin.replace('127.0.0.1', 'localhost'), socket = new WebSocket('/socket')
	const once = (target, type) => new Promise((done) => target.addEventListener(type, done, {once: true}))
	frame.src = other + '/frame'
	await Promise.all([once(socket, 'open'), once(frame, 'load'), navigator.serviceWorker.register('/writer.js')])
	const dedicated = new Worker('/writer.js'), shared = new SharedWorker('/writer.js').port, {active} = await navigator.serviceWorker.ready
	shared.start(); navigator.serviceWorker.startMessages()
	const tellAll = (word) => Promise.all([[dedicated, dedicated], [shared, shared], [active, navigator.serviceWorker], [frame.contentWindow, window]].map(([to, from]) => {
		to.postMessage(word, {targetOrigin: '*'})
		return once(from, 'message')
	}))
	window.writeEverything = async () => {
		fetch('/api/write', {method: 'DELETE'}).finally(() => document.title = 'answered')
		fetch(other + '/api/write', {method: 'PUT', headers: {authorization: 'x'}, credentials: 'include'}).finally(() => document.title = 'answered')
		const old = new XMLHttpRequest(); old.open('POST', '/api/write'); old.onloadend = () => document.title = 'answered'; old.send()
		navigator.sendBeacon('/api/write'); fetchLater('/api/write', {method: 'POST'}); socket.send('delete'); link.click(); form.submit()
		onpagehide = () => fetch('/api/write', {method: 'POST', keepalive: true})
		await tellAll('write')
		window.wrote = true
	}
	await tellAll('hello')
	document.title = 'ready'
</script>`

func openWriters(t *testing.T, in *Browser) (*fixture, *Copy) {
	f := open(t, routes{
		"/": "", "/writers": button("writeEverything()") + writersPage, "/writer.js": writerScript, "/frame": "<script src=/writer.js></script>",
		"/api/write": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			for name, value := range map[string]string{"Origin": r.Header.Get("Origin"), "Credentials": "true", "Methods": "PUT", "Headers": "authorization"} {
				w.Header().Set("Access-Control-Allow-"+name, value)
			}
		}),
	})
	c := f.load(in, f.recorder.Play(f.recorder.Now(f.ctx, f.tab.ID(), f.url+"/writers"), false))
	f.in(c).WaitFor("document.title == 'ready'")
	f.press(c)
	f.in(c).WaitFor("window.wrote")
	c.Wait(f.ctx, time.Second)
	return f, c
}

func TestNoKindOfWriteReachesTheServerOrGetsAnAnswer(t *testing.T) {
	t.Parallel()
	f, c := openWriters(t, copies)
	f.expectTitle(c, "ready")
	if what := c.TakeUnanswered(); !strings.HasSuffix(what, " /api/write") || c.Recorded() {
		t.Errorf("unanswered: %q; recorded: %v", what, c.Recorded())
	}
	if list := c.Problems(); len(list) > 0 {
		t.Errorf("the gate caused %+v", list)
	}
	c.Close()
	<-c.session.Context().Done()
	f.expectWrites()
}

func TestNoWriteGetsOutWhenTheBrowserLosesItsGate(t *testing.T) {
	t.Parallel()
	own, err := launch()
	if err != nil {
		t.Fatal(err)
	}
	defer own.chromium.Close()
	f, c := openWriters(t, own)
	// Chromium then sends on whatever is paused, as it does when its client dies.
	f.must(own.chromium.DevTools().Call(f.ctx, proto.FetchDisable{}, nil))
	f.in(c).WaitFor("document.title == 'answered'")
	f.expectWrites()
}

func TestSocketMessagesAreSentOnlyWhileThePageConnects(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "", "/page": button(`socket.send('delete')`) + `<script>const socket = new WebSocket('/socket'); socket.onopen = () => socket.send('subscribe')
		setInterval(() => socket.send('an old draft'), 3000)</script>`})
	c := f.copyAt("/page")
	browsertest.Until(t, "the subscription", func() bool { return len(f.writes()) == 1 })
	c.Wait(f.ctx, time.Minute)
	f.press(c)
	if what := c.TakeUnanswered(); what != "a socket message" {
		t.Errorf("unanswered: %q", what)
	}
	f.expectWrites("MESSAGE /socket")
}

// awaitRecording waits until the reviewer's tab's answer to a request has been fetched from the browser.
func (f *fixture) awaitRecording(method, path string) {
	f.t.Helper()
	browsertest.Until(f.t, "the answer to be recorded", func() bool {
		clip := f.recorder.Clip(f.tab.ID())
		return f.recorder.Play(clip.Checkpoints[0], true, clip).Answer(recording.Request{Method: method, URL: f.url + path}).Response != nil
	})
}

func TestASignInIsAnsweredFromTheRecordingWithItsCookie(t *testing.T) {
	t.Parallel()
	signIn := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Set-Cookie"] = []string{"sid=7; HttpOnly; Path=/", "name=kim; Path=/"}
		if r.URL.Path == "/form" {
			http.Redirect(w, r, "/home", http.StatusFound)
		}
		fmt.Fprint(w, `{"next": "/home"}`)
	})
	for path, page := range map[string]string{
		"/api/login": button(`location = (await (await fetch('/api/login', {method: 'POST', body: Math.random()})).json()).next`),
		"/form":      button(`form.submit()`) + `<form id=form method=post action=/form></form>`,
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			f := open(t, routes{"/": page, path: signIn, "/home": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				fmt.Fprintf(w, "<title>%s</title>", r.Header.Get("Cookie"))
			})})
			f.page.Click(browsertest.Point{X: 50, Y: 50})
			f.page.WaitFor("document.title")
			f.awaitRecording("POST", path)

			c := f.copyFrom(0, false)
			if cookies := f.in(c).Eval("document.cookie"); cookies != "" {
				t.Errorf("it started with %q", cookies)
			}
			f.press(c)
			f.in(c).WaitFor("document.title")
			if f.expectTitle(c, "sid=7; name=kim"); !c.Recorded() {
				t.Error("the recorded answer was not declared")
			}
			f.expectWrites("POST " + path)
		})
	}
}

func TestAnswersAreStillRecordedAfterAnotherDebuggerHasLeft(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": button(`fetch('/api/save', {method: 'POST'})`), "/api/save": "{}"})
	root := reviewers.DevTools()
	var second proto.TargetAttachToBrowserTargetResult
	f.must(root.Call(f.ctx, proto.TargetAttachToBrowserTarget{}, &second))
	f.must(root.Child(second.SessionID).Call(f.ctx, proto.TargetAttachToTarget{TargetID: proto.TargetTargetID(f.tab.ID()), Flatten: true}, nil))
	f.must(root.Call(f.ctx, proto.TargetDetachFromTarget{SessionID: second.SessionID}, nil))
	f.page.Key("Shift")
	f.page.Eval("0")
	f.page.Click(browsertest.Point{X: 50, Y: 50})
	f.awaitRecording("POST", "/api/save")
}

func TestAWriteThatPassesThroughAServiceWorkerIsRecordedAndAnswered(t *testing.T) {
	t.Parallel()
	f := open(t, routes{
		"/api/save": `"saved"`, "/sw.js": `onactivate = (e) => e.waitUntil(clients.claim()); onfetch = (e) => e.respondWith(fetch(e.request))`,
		"/": button(`document.title = await (await fetch('/api/save', {method: 'POST'})).json()`) + `<script>navigator.serviceWorker.register('/sw.js')</script>`,
	})
	f.page.WaitFor("navigator.serviceWorker.controller")
	f.page.Click(browsertest.Point{X: 50, Y: 50})
	f.awaitRecording("POST", "/api/save")
	c := f.copyFrom(0, false)
	f.in(c).WaitFor("navigator.serviceWorker.controller")
	f.press(c)
	f.expectTitle(c, "saved")
	f.expectWrites("POST /api/save")
}

func TestDataIsLiveUnlessRecordedReadsAreAskedForAndCodeAlwaysIs(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/api/orders": `"3 orders"`, "/part": "old code", "/": `<script>
		Promise.all(['/api/orders', '/part'].map(async (path) => (await fetch(path)).text())).then((texts) => document.title = texts.join())</script>`})
	f.awaitRecording("GET", "/api/orders")
	f.set("/api/orders", `"2 orders"`)
	f.set("/part", "new code")
	for withReads, want := range map[bool]string{false: `"2 orders",new code`, true: `"3 orders",new code`} {
		c := f.copyFrom(0, withReads)
		if f.expectTitle(c, want); c.Recorded() != withReads {
			t.Errorf("recorded is %v", c.Recorded())
		}
	}
}

func TestAConfirmationIsAnsweredAsTheReviewerAnsweredIt(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": button(`document.title = [confirm('Delete it?'), prompt('Why?'), confirm('Tell Kim?')].join()`)})
	f.page.Session.Listen(func(event devtools.Event) {
		if dialog := (proto.PageJavascriptDialogOpening{}); event.Decode(&dialog) {
			f.page.Session.Send(proto.PageHandleJavaScriptDialog{Accept: dialog.Message != "Tell Kim?", PromptText: "old"})
		}
	})
	f.page.Run("go.click()")
	c := f.copyFrom(0, false)
	f.press(c)
	f.expectTitle(c, "true,old,false")
}

func TestACopyPassesBasicAuthentication(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "", "/staging": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); password != "made:up" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			fmt.Fprintf(w, "<title>%s</title>", user)
		}
	})})
	before := f.tab.Documents()
	f.must(f.page.Session.Call(f.ctx, proto.PageNavigate{URL: strings.Replace(f.url, "//", "//kim:made%3Aup@", 1) + "/staging"}, nil))
	f.must(f.tab.AwaitParsed(f.ctx, before))
	f.expectTitle(f.copyAt("/staging"), "kim")
}
