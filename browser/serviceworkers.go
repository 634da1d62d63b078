package browser

// Gets new code past a service worker's cache. Bypassing the worker would break
// an app that mocks its API in one, so it is installed afresh instead.

import (
	"context"
	"net/url"
	"sync"

	"github.com/go-rod/rod/lib/proto"
)

// serviceWorkers knows which of a context's origins have one.
type serviceWorkers struct {
	// reinstalling is held by one tab at a time: the setting that forces an update is the whole context's.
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

// reinstallOnLoad drops the code that a stale worker of the tab's origin has cached. Until restore is called, loading
// the page first installs that worker again, which refills what it precaches. The origin's other tabs wait here for that.
// stillStale says that the tab's page, a crashed one for example, could not drop the code.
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

// OriginOf is "" for what is not a URL.
func OriginOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}
