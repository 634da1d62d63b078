//go:build !nobrowser

package browser

import (
	"sync"
	"testing"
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
			f := open(t, routes{"/": "<script src=/app.js></script>", "/app.js": "version = 'old'", "/sw.js": mock + worker})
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
