package recording

import (
	"slices"
	"strconv"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
)

// watch gives the events of one request to a new watcher.
func watch(events ...browser.NetworkEvent) *exchangeWatcher {
	w := &exchangeWatcher{
		recorder: &Recorder{}, target: browser.DevToolsTarget{Tab: &browser.Tab{}}, open: map[proto.NetworkRequestID]*openRequest{},
	}
	for _, e := range events {
		e.RequestID = "1"
		w.onNetworkEvent(e)
	}
	return w
}

func sent(path string, redirectStatus int) browser.NetworkEvent {
	return browser.NetworkEvent{
		Name: "requestWillBeSent", Type: proto.NetworkResourceTypeFetch, Request: browser.NetworkRequest{Method: "POST", URL: site + path},
		RedirectResponse: browser.NetworkResponse{Status: redirectStatus},
	}
}

func rawHeaders(status int, setCookie string) browser.NetworkEvent {
	return browser.NetworkEvent{Name: "responseReceivedExtraInfo", StatusCode: status, Headers: map[string]string{"Set-Cookie": setCookie}}
}

var (
	noContent = browser.NetworkEvent{Name: "responseReceived", Response: browser.NetworkResponse{Status: 204}}
	finished  = browser.NetworkEvent{Name: "loadingFinished"}
)

func (w *exchangeWatcher) cookiesOfEachHop() (all []string) {
	for _, e := range w.recorder.exchanges {
		lines := ""
		if set := e.cookies.Load(); set != nil {
			lines = set.lines
		}
		all = append(all, lines)
	}
	return all
}

func TestCookiesAreRecordedWheneverChromiumReportsThem(t *testing.T) {
	events := []browser.NetworkEvent{sent("login", 0), sent("session", 307), noContent, finished}
	for first := range len(events) + 1 {
		for second := first; second <= len(events); second++ {
			w := watch(slices.Concat(
				events[:first], []browser.NetworkEvent{rawHeaders(307, "state=1")},
				events[first:second], []browser.NetworkEvent{rawHeaders(204, "sid=7")}, events[second:],
			)...)
			if got := w.cookiesOfEachHop(); !slices.Equal(got, []string{"state=1", "sid=7"}) || len(w.open) > 0 {
				t.Errorf("reported after %d and %d events: the cookies are %q, and %d requests are open", first, second, got, len(w.open))
			}
		}
	}
}

func TestRedirectsWithTheSameStatusKeepTheirOwnCookies(t *testing.T) {
	w := watch(
		sent("login", 0), rawHeaders(307, ""), sent("check", 307), sent("session", 307), rawHeaders(307, "sid=7"), noContent, finished,
	)
	if got := w.cookiesOfEachHop(); !slices.Equal(got, []string{"", "sid=7", ""}) {
		t.Errorf("the cookies are %q", got)
	}
}

func TestEarlyCookiesOfRedirectsWithTheSameStatusKeepTheirOrder(t *testing.T) {
	w := watch(
		sent("login", 0), rawHeaders(307, "sid=7"), rawHeaders(307, ""), sent("check", 307), sent("session", 307), noContent, finished,
	)
	if got := w.cookiesOfEachHop(); !slices.Equal(got, []string{"sid=7", "", ""}) {
		t.Errorf("the cookies are %q", got)
	}
}

func TestAResponseThatWasNotModifiedKeepsItsCookie(t *testing.T) {
	for _, status := range []int{200, 304} {
		response := browser.NetworkEvent{
			Name: "responseReceived", Response: browser.NetworkResponse{Status: status, Headers: map[string]string{"Content-Length": "0"}},
		}
		early := watch(sent("session", 0), rawHeaders(304, "sid=7"), response, finished)
		late := watch(sent("session", 0), response, finished, rawHeaders(304, "sid=7"))
		if got := append(early.cookiesOfEachHop(), late.cookiesOfEachHop()...); !slices.Equal(got, []string{"sid=7", "sid=7"}) {
			t.Errorf("reported to the page as %d: the cookies are %q", status, got)
		}
	}
}

func TestLateCookiesOfUnrecordedRequestsDoNotDisplaceARequestInFlight(t *testing.T) {
	w := watch(sent("save", 0))
	for i := range 2 * maxOpen {
		late := rawHeaders(200, "sid=7")
		late.RequestID = proto.NetworkRequestID("image " + strconv.Itoa(i))
		w.onNetworkEvent(late)
	}
	if w.open["1"] == nil || len(w.open) > maxOpen {
		t.Errorf("%d requests are open, and the one in flight is %v", len(w.open), w.open["1"])
	}
}
