//go:build !nobrowser

package browser

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

func TestReloadGetsPastAServiceWorker(t *testing.T) {
	t.Parallel()
	const mock = `onactivate = (e) => e.waitUntil(clients.claim())
		onfetch = (e) => e.respondWith(e.request.url.endsWith('/api') ? new Response('mocked') : answer(e.request));`
	for name, worker := range map[string]string{
		"that serves only what it precached": `oninstall = (e) => e.waitUntil(caches.open('v1').then((c) => c.addAll(['/', '/app.js'])))
			const answer = (request) => caches.match(request)`,
		"that caches as it goes": `const answer = async (request) => {
			const cache = await caches.open('v1')
			if (!await cache.match(request)) await cache.add(request)
			return cache.match(request)
		}`,
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, responses{"/": "<script src=/app.js></script>", "/app.js": "version = 'old'", "/sw.js": mock + worker})
			f.installWorker()
			second, err := f.context.OpenWindow(f.ctx, false)
			f.must(err)
			f.must(second.Navigate(f.ctx, f.url+"/"))

			for _, version := range []string{"new", "newer"} {
				f.set("/app.js", "version = '"+version+"'")
				f.must(f.context.ClearCache(f.ctx))
				var reloads sync.WaitGroup
				for _, tab := range f.context.Tabs() {
					reloads.Go(func() {
						if err := tab.Reload(f.ctx); err != nil {
							t.Error(err)
						}
					})
				}
				reloads.Wait()
				for _, f.tab = range f.context.Tabs() {
					if got := f.page().Eval("fetch('/api').then(async (r) => version + ' ' + await r.text())"); got != version+" mocked" {
						t.Errorf("a tab has %q, not %q", got, version+" mocked")
					}
				}
			}
		})
	}
}

func served(contentType string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		fmt.Fprint(w, "0")
	}
}

func TestReloadDropsOnlyCachedCode(t *testing.T) {
	t.Parallel()
	f := open(t, responses{
		"/": "<h1>Notes</h1>", "/sw.js": "onactivate = (e) => e.waitUntil(clients.claim()); onfetch = () => {}",
		"/app.js": "0", "/style": served("text/css; charset=utf-8"), "/app.wasm": served("application/wasm"),
		"/varies": served("text/html", "Vary", "Accept"), "/index.html": redirect(http.StatusFound, "/"),
		"/kept.json": served("application/json"), "/kept.mp3": served("audio/mpeg"),
	})
	f.installWorker()
	f.page().Run(`caches.open('mixed').then(async (cache) => {
		await cache.addAll(['/', '/app.js', '/style', '/app.wasm', '/kept.json', '/kept.mp3', new Request('/varies', {headers: {Accept: 'text/html'}})])
		for (const path of ['/app.js', '/kept.mp3']) {
			const elsewhere = location.origin.replace('127.0.0.1', 'localhost') + path
			await cache.put(elsewhere, await fetch(elsewhere, {mode: 'no-cors'}))
		}
		const redirected = await fetch('/index.html') // Workbox precaches a copy of such a response.
		await cache.put('/index.html', new Response(redirected.body, redirected))
		await cache.put('/kept/note', Response.json('only copy'))
		await cache.put('/kept/draft.html', new Response('<p>Only copy', {headers: {'Content-Type': 'text/html', Date: new Date().toUTCString()}}))
	})`)
	f.must(f.context.ClearCache(f.ctx))
	f.must(f.tab.Reload(f.ctx))
	const want = "/kept.json /kept.mp3 /kept.mp3 /kept/draft.html /kept/note"
	if got := f.page().Eval(`caches.open('mixed').then((cache) => cache.keys()).then((all) => all.map(({url}) => new URL(url).pathname).sort().join(' '))`); got != want {
		t.Errorf("the cache has %q, not %q", got, want)
	}
}

func TestPagesThatWereSavedForReadingOfflineStay(t *testing.T) {
	t.Parallel()
	f := open(t, responses{"/": "<p>Home", "/article": served("text/html"), "/sw.js": "onactivate = (e) => e.waitUntil(clients.claim())"})
	f.installWorker()
	f.page().Run("caches.open('reading-list').then((cache) => cache.addAll(['/', '/article']))")
	f.must(f.context.ClearCache(f.ctx))
	f.must(f.tab.Reload(f.ctx))
	if got := f.page().Eval("caches.open('reading-list').then((cache) => cache.keys()).then((all) => all.map(({url}) => new URL(url).pathname).join())"); got != "/article" {
		t.Errorf("the cache has %q, and should have the saved article without the page that is shown", got)
	}
}

func TestReloadDropsCachedCodeWhenThePageCannotAnswer(t *testing.T) {
	t.Parallel()
	for name, disable := range map[string]func(*fixture){
		"a dialog": func(f *fixture) {
			f.page().Run("setTimeout(() => alert('Saved'))")
			f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.dialog }))
		},
		"a crash": func(f *fixture) {
			f.tab.session.Send(proto.PageCrash{})
			f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.crashed }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, responses{"/": "<script src=/app.js></script>", "/app.js": "version = 'old'", "/sw.js": `
				onactivate = (e) => e.waitUntil(clients.claim())
				onfetch = (e) => e.respondWith(caches.match(e.request).then((cached) => cached ?? fetch(e.request)))`})
			f.installWorker()
			f.page().Run("caches.open('v1').then((cache) => cache.add('/app.js'))")
			f.set("/app.js", "version = 'new'")
			f.must(f.context.ClearCache(f.ctx))
			disable(f)
			f.must(f.tab.Reload(f.ctx))
			if got := f.page().Eval("version"); got != "new" {
				t.Errorf("the tab has the %s code", got)
			}
		})
	}
}
