//go:build !nobrowser

package pagecopy

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"net/http"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/browsertest"
	"gloss/browser/devtools"
	"gloss/browser/picture"
)

func (f *fixture) decode(shot picture.Shot, err error) image.Image {
	f.t.Helper()
	f.must(err)
	decoded, err := png.Decode(bytes.NewReader(shot.PNG))
	f.must(err)
	return decoded
}

// storingPage shows all that it has stored as its title. store() changes all of it.
const storingPage = `<script>
	const opening = indexedDB.open('app'), notes = (mode) => opening.result.transaction('notes', mode).objectStore('notes')
	opening.onupgradeneeded = () => opening.result.createObjectStore('notes')
	const show = opening.onsuccess = () => notes().get(1).onsuccess = ({target}) =>
		document.title = [document.cookie, localStorage.a, sessionStorage.a, history.state?.a, target.result].join()
	const store = (a, path) => new Promise((done) => {
		document.cookie = 'a=' + (localStorage.a = sessionStorage.a = a)
		notes('readwrite').put(a, 1).transaction.oncomplete = () => done(show(history.pushState({a}, '', path)) && 0)
	})
</script>`

func TestACopyStartsWithWhatWasStoredAtItsCheckpointAndKeepsItsOwnChanges(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": storingPage, "/first": storingPage, "/second": storingPage})
	for _, name := range []string{"first", "second"} {
		f.page.WaitFor("document.title")
		f.page.Eval("store('" + name + "', '/" + name + "')")
		checkpoints := f.recorder.Clip(f.tab.ID()).Checkpoints
		if lacks := checkpoints[len(checkpoints)-1].Lacks(); lacks != "" {
			t.Errorf("it lacks %s", lacks)
		}
	}
	c := f.copyFrom(1, false)
	f.in(c).WaitFor("document.title")
	f.expectTitle(c, "a=first,first,first,first,first")

	f.in(c).Eval("store('copy', '/first')")
	f.page.Run("document.title = ''; show()")
	f.page.WaitFor("document.title == 'a=second,second,second,second,second'")
}

func TestACheckpointNamesTheStorageThatItCannotCopy(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": storingPage})
	f.page.WaitFor("document.title")
	f.page.Eval("new Promise((done) => notes('readwrite').put(new Blob(['x']), 1).transaction.oncomplete = () => done(0))")
	f.page.Eval("navigator.storage.getDirectory().then((root) => root.getFileHandle('db', {create: true})).then(() => 0)")
	browsertest.Until(t, "both to be named", func() bool {
		return f.recorder.Now(f.ctx, f.tab.ID(), f.url).Lacks() == `the database "app" and the app's private files`
	})
}

func TestACopyLooksLikeTheReviewersBrowser(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<style>@media (prefers-color-scheme: dark) and (hover: hover) { html { background: blue } }</style>
		<body style=height:50000px><script>document.title = navigator.userAgent + ' ' + document.hasFocus(); console.error('its own')</script>`})
	c := f.copyAt("/")
	f.expectTitle(c, "Reviewer/1 true")
	shown := f.decode(c.Capture(f.ctx))
	if r, _, b, _ := shown.At(9, 9).RGBA(); r != 0 || b != 0xffff || shown.Bounds().Size() != image.Pt(400, 300) {
		t.Errorf("it shows %v in %v", shown.At(9, 9), shown.Bounds())
	}
	if size := f.decode(c.CaptureFull(f.ctx, picture.Box{})).Bounds().Size(); size != image.Pt(400, maxFullPixels) {
		t.Errorf("the whole page is %v", size)
	}
	if health, list := c.Health(f.ctx), c.Problems(); health.Status != http.StatusOK || len(list) != 1 {
		t.Errorf("its health is %+v, and its problems %v", health, list)
	}
}

func TestACopyTakesRealInput(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": `<input id=a value=old style="position:fixed;inset:0;width:99px;height:99px"><input id=b><script>
		onkeydown = (e) => { if (e.ctrlKey && e.isTrusted) document.title = e.code }</script>`})
	c := f.copyAt("/")
	f.must(c.Click(f.ctx, 9, 50, "", 2))
	f.must(c.Type(f.ctx, "né w+"))
	f.must(c.Press(f.ctx, "Tab"))
	f.must(c.Press(f.ctx, "Control+k"))
	if got := f.in(c).Eval("[a.matches('input:hover'), a.value, document.activeElement.id, document.title].join()"); got != "true,né w+,b,KeyK" {
		t.Errorf("got %v", got)
	}
}

func TestACopyClosesItsPopupsAndSavesNoDownload(t *testing.T) {
	t.Parallel()
	f := open(t, routes{
		"/":       button(`window.popup = open('/popup'); location = '/export'`),
		"/popup":  `<script>fetch('/api/write', {method: 'POST'})</script>`,
		"/export": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Disposition", "attachment") }),
	})
	c := f.copyAt("/")
	ended := make(chan proto.PageDownloadProgressState, 8)
	c.session.Listen(func(event devtools.Event) {
		if progress := (proto.PageDownloadProgress{}); event.Decode(&progress) && progress.State != proto.PageDownloadProgressStateInProgress {
			ended <- progress.State
		}
	})
	f.press(c)
	f.in(c).WaitFor("popup.closed")
	if state := <-ended; state != proto.PageDownloadProgressStateCanceled {
		t.Errorf("the download was %s", state)
	}
	f.expectWrites()
}

func TestACopyThatCrashesKeepsNobodyWaiting(t *testing.T) {
	t.Parallel()
	f := open(t, routes{"/": "<h1>Orders</h1>"})
	c := f.copyAt("/")
	c.session.Send(proto.PageCrash{})
	browsertest.Until(t, "the crash", c.Crashed)
	if _, err := c.Capture(f.ctx); !errors.Is(err, devtools.ErrGone) {
		t.Errorf("a picture gave %v", err)
	}
	c.Wait(f.ctx, time.Hour)
	if health := c.Health(f.ctx); health.LoadError != "the page crashed" {
		t.Errorf("health: %+v", health)
	}
}
