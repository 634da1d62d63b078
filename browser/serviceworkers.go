package browser

// Makes a reload fetch new code despite a service worker's cache. Bypassing the worker would break an app that uses it
// to mock an API, so the worker is reinstalled instead.

import (
	"context"
	"net/url"
	"sync"

	"github.com/go-rod/rod/lib/proto"
)

// serviceWorkers tracks which of a context's origins have a service worker.
type serviceWorkers struct {
	// reinstalling is a lock that one tab holds at a time, because the setting that forces an update applies to the
	// whole context.
	reinstalling chan struct{}

	mu    sync.Mutex
	stale map[string]bool // by origin: whether its worker may hold old code
}

// add notes the origin of a worker's script.
func (w *serviceWorkers) add(scriptURL string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	origin := OriginOf(scriptURL)
	w.stale = setKey(w.stale, origin, w.stale[origin])
}

func (w *serviceWorkers) markStale() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for origin := range w.stale {
		w.stale[origin] = true
	}
}

func (w *serviceWorkers) has(origin string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, found := w.stale[origin]
	return found
}

func (w *serviceWorkers) isStale(origin string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stale[origin]
}

func (w *serviceWorkers) markFresh(origin string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stale[origin] = false
}

// reinstallOnLoad deletes the code that a stale service worker of the tab's origin has cached. Until restore is called,
// loading the page first reinstalls the worker, which refills its precache. The origin's other tabs block here until
// then. stillStale is true if the tab's page could not delete the code, for example because it has crashed.
func (w *serviceWorkers) reinstallOnLoad(ctx context.Context, tab *Tab, page string) (restore func(), stillStale bool, err error) {
	origin := OriginOf(page)
	if !w.has(origin) {
		return func() {}, false, nil
	}
	select {
	case w.reinstalling <- struct{}{}:
	case <-ctx.Done():
		return nil, false, ctx.Err()
	}
	if stale := w.isStale(origin); !stale || tab.dropCachedCode(ctx) != nil {
		<-w.reinstalling
		return func() {}, stale, ctx.Err()
	}
	w.markFresh(origin)
	tab.session.Send(proto.ServiceWorkerEnable{}, proto.ServiceWorkerSetForceUpdateOnPageLoad{ForceUpdateOnPageLoad: true})
	return func() {
		tab.session.Send(proto.ServiceWorkerSetForceUpdateOnPageLoad{}, proto.ServiceWorkerDisable{})
		<-w.reinstalling
	}, false, nil
}

// OriginOf returns a URL's origin, or "" if address is not a URL.
func OriginOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}
