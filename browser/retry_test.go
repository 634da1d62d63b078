//go:build !nobrowser

package browser

import (
	"errors"
	"net/http"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="staging"`)
		w.WriteHeader(code)
	}
}

var dropConnection http.HandlerFunc = func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestWhichErrorPagesAreTriedAgain(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		response http.HandlerFunc
		retried  bool
	}{
		"a login prompt":       {status(http.StatusUnauthorized), false},
		"a proxy with no app":  {status(http.StatusBadGateway), true},
		"a dropped connection": {dropConnection, true},
	} {
		t.Run(name, func(t *testing.T) {
			f := openBlank(t, responses{"/": c.response})
			if _, failed := errors.AsType[*LoadError](f.tab.Navigate(f.ctx, f.url+"/")); !failed {
				t.Fatal("the page loaded")
			}
			f.must(f.tab.await(f.ctx, func(s loadState) bool { return s.failed && !s.busy }))
			if !c.retried {
				if !f.tab.state().awaitsReviewer() {
					t.Error("it would be tried again")
				}
				return
			}
			f.set("/", "<h1>Up</h1>")
			f.page().WaitFor("document.body.textContent === 'Up'")
		})
	}
}

func TestACrashedPostResponseIsReloadedWithGet(t *testing.T) {
	f := open(t, shop)
	f.post("/order#receipt", "/order#receipt")
	f.tab.session.Send(proto.PageCrash{})
	f.until("the page to come back", func() bool { return f.heard("hello") == 3 })
	if posts := f.hits("POST /order"); posts != 1 {
		t.Errorf("%d POSTs", posts)
	}
}

func TestAFailedPostIsNotSentAgain(t *testing.T) {
	f := open(t, shop)
	f.set("/order", status(http.StatusBadGateway))
	f.post("/order", "/order")
	f.until("a retry", func() bool { return f.hits("HEAD /order") > 0 })
	f.set("/order", "<h1>Up</h1>")
	f.must(f.tab.Reload(f.ctx))
	f.page().WaitFor("document.body.textContent === 'Up'")
	if posts := f.hits("POST /order"); posts != 1 {
		t.Errorf("%d POSTs", posts)
	}
}

var badGateway http.HandlerFunc = func(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "no upstream", http.StatusServiceUnavailable)
}

func TestAProxysOwnErrorPageIsLoadedAgainOnlyOnceTheAppAnswers(t *testing.T) {
	t.Parallel()
	f := openBlank(t, responses{"/": badGateway})
	f.must(f.tab.Navigate(f.ctx, f.url+"/#cart"))
	f.until("some probes", func() bool { return f.hits("HEAD /") >= 2 })
	if health := f.tab.Health(f.ctx); health != (Health{Status: 503}) || f.hits("GET /") != 1 {
		t.Errorf("%+v after %d loads", health, f.hits("GET /"))
	}
	f.set("/", "<h1>Up</h1>")
	f.page().WaitFor("document.body.textContent === 'Up' && location.hash === '#cart'")
}

func TestAPostThatFailedAtAProxyIsRetriedWithGet(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	f.set("/order", badGateway)
	f.post("/order#receipt", "/order#receipt")
	if !f.tab.AnswersForm() {
		t.Error("it is not known to answer a form")
	}
	f.set("/order", "<h1>Up</h1>")
	f.page().WaitFor("document.body.textContent === 'Up'")
	if posts := f.hits("POST /order"); posts != 1 || f.tab.AnswersForm() {
		t.Errorf("%d POSTs, and AnswersForm is %v", posts, f.tab.AnswersForm())
	}
}

func TestHealthSaysWhyAPageDidNotLoad(t *testing.T) {
	t.Parallel()
	f := open(t, responses{"/": "", "/dropped": dropConnection, "/empty": status(http.StatusInternalServerError)})
	for path, want := range map[string]Health{
		"/dropped": {LoadError: "net::ERR_EMPTY_RESPONSE"},
		"/empty":   {Status: 500, LoadError: "net::ERR_HTTP_RESPONSE_CODE_FAILURE"},
		"/missing": {Status: 404},
	} {
		_, failed := errors.AsType[*LoadError](f.tab.Navigate(f.ctx, f.url+path))
		f.until("its page", func() bool { return f.tab.URL() == f.url+path })
		if got := f.tab.Health(f.ctx); got != want || failed != (want.LoadError != "") {
			t.Errorf("%s: %+v, and Navigate failed: %v", path, got, failed)
		}
	}
}
