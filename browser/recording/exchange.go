package recording

// Recording a target's requests and their responses.

import (
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unique"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/internal/lazyregexp"
)

const (
	// unreadAfter is the delay after which a body is read even though Chromium has not reported it complete. Chromium never reports
	// that if the page ignores the body.
	unreadAfter = 500 * time.Millisecond
	// maxOpen limits how many requests are tracked at once.
	maxOpen = 500
)

// exchange is a request, or a dialog, and the answer that it got.
type exchange struct {
	Request
	number        int // in the order of recording
	tab           string
	at            int64 // in Unix milliseconds, like every time in this package
	key, endpoint string
	isRead        bool
	requestID     proto.NetworkRequestID // shared by the hops of a redirect chain

	status   atomic.Int64               // the [pageStatus] of the HTTP response, or 0 if there is none
	endedAt  atomic.Int64               // when the response's headers came, or the request failed
	response atomic.Pointer[Response]   // nil if none is recorded
	cookies  atomic.Pointer[setCookies] // nil until reported; empty for a redirect that sets none
}

// Response is a recorded answer.
type Response struct {
	// Status is 0 for a request that failed, and for a dialog that was dismissed.
	Status  int
	Headers map[string]string // a header with several values has one on each line
	body    unique.Handle[string]
}

// Body is decoded: it has no content encoding.
func (r Response) Body() string {
	if r.body == (unique.Handle[string]{}) {
		return ""
	}
	return r.body.Value()
}

func newExchange(tab string, request Request) *exchange {
	return &exchange{Request: request, tab: tab, at: time.Now().UnixMilli(), key: request.Key(), endpoint: request.Endpoint(), isRead: request.IsRead()}
}

func (e *exchange) size() int {
	const headers = 2 << 10 // roughly the size of the request and response headers
	size := headers + 3*len(e.URL) + len(e.PostData)
	if response := e.response.Load(); response != nil {
		size += len(response.Body())
	}
	return size
}

// codeOrMedia matches the media types that a copy always gets from the server, so that it shows edits to those files.
var codeOrMedia = lazyregexp.New(`html|script|css|wasm|x-component|event-stream|^(image|font|audio|video)/`)

// isData reports whether the response to a read is worth recording. A response with Last-Modified is treated as a static file.
func isData(response browser.NetworkResponse) bool {
	return !codeOrMedia().MatchString(response.MimeType) && Header(response.Headers, "Last-Modified") == ""
}

// exchangeWatcher watches one DevTools target. Only the dispatcher goroutine touches its fields.
type exchangeWatcher struct {
	recorder *Recorder
	target   browser.DevToolsTarget
	open     map[proto.NetworkRequestID]*openRequest
	dialog   *exchange
	bodies   *bodyStore
}

// openRequest is a request that has not ended.
type openRequest struct {
	hops         []*exchange          // one for each address that it was sent to, and nil for those that are not recorded
	isWaiting    bool                 // the last hop has no answer yet
	earlyCookies map[int][]setCookies // reported before their responses: a queue for each status
	readBody     func(finished bool)
}

func (r *Recorder) watchExchanges(target browser.DevToolsTarget) {
	w := &exchangeWatcher{recorder: r, target: target, open: map[proto.NetworkRequestID]*openRequest{}, bodies: keepBodies(target)}
	target.Session.Listen(w.onEvent)
}

func (w *exchangeWatcher) onEvent(event devtools.Event) {
	var opened proto.PageJavascriptDialogOpening
	var closed proto.PageJavascriptDialogClosed
	switch e, ok := browser.DecodeNetworkEvent(event); {
	case ok:
		w.onNetworkEvent(e)
	case event.Decode(&opened):
		w.dialog = newExchange(w.target.Tab.ID(), dialogRequest(opened.Message))
		w.recorder.add(w.dialog)
	case event.Decode(&closed) && w.dialog != nil:
		answer := Response{body: unique.Make(closed.UserInput)}
		if closed.Result {
			answer.Status = http.StatusOK
		}
		w.recorder.respond(w.dialog, answer)
	}
}

func dialogRequest(message string) Request { return Request{Method: "DIALOG", PostData: message} }

func (w *exchangeWatcher) onNetworkEvent(e browser.NetworkEvent) {
	open := w.open[e.RequestID]
	switch {
	case e.Name == "requestWillBeSentExtraInfo":
		w.recorder.noteCredentials(e)
	case e.Name == "responseReceivedExtraInfo":
		w.recordCookies(e)
	case e.Name == "requestWillBeSent":
		w.recorder.noteCredentials(e)
		w.begin(open, e)
	case open == nil || len(open.hops) == 0:
		if e.Name != "responseReceived" {
			delete(w.open, e.RequestID)
		}
	case e.Name == "responseReceived":
		w.answer(open, e)
	default:
		w.end(open, e)
	}
}

// recordCookies gives a Set-Cookie header to its exchange. The header comes from the network process and the other events from the
// page's process, so it can arrive at any time, even before the request has begun or after it has ended.
func (w *exchangeWatcher) recordCookies(e browser.NetworkEvent) {
	set := w.recorder.noteCookies(Header(e.Headers, "Set-Cookie"))
	status := pageStatus(e.StatusCode)
	if hop := w.recorder.firstHopWithoutCookies(e.RequestID, status); hop != nil {
		hop.cookies.Store(&set)
	} else {
		early := w.follow(e.RequestID).earlyCookies
		early[status] = append(early[status], set)
	}
}

// pageStatus returns the status that the page sees. For a 304, it gets the cached response with status 200.
func pageStatus(status int) int {
	if status == http.StatusNotModified {
		return http.StatusOK
	}
	return status
}

func (w *exchangeWatcher) follow(id proto.NetworkRequestID) *openRequest {
	if w.open[id] == nil {
		if len(w.open) >= maxOpen { // Late cookies of unrecorded requests leave entries that have no hops.
			maps.DeleteFunc(w.open, func(_ proto.NetworkRequestID, o *openRequest) bool { return len(o.hops) == 0 })
		}
		if len(w.open) >= maxOpen { // The end of a request is not always reported.
			clear(w.open)
		}
		w.open[id] = &openRequest{earlyCookies: map[int][]setCookies{}}
	}
	return w.open[id]
}

// begin records fetch and XHR requests, and form submissions other than GET.
func (w *exchangeWatcher) begin(open *openRequest, e browser.NetworkEvent) {
	if redirect := e.RedirectResponse; redirect.Status != 0 && open != nil && open.isWaiting {
		if hop := open.answered(redirect.Status); hop != nil && !hop.isRead {
			w.recorder.respond(hop, Response{Status: redirect.Status, Headers: redirect.Headers})
		}
	}
	byScript := e.Type == proto.NetworkResourceTypeXHR || e.Type == proto.NetworkResourceTypeFetch
	isForm := e.Type == proto.NetworkResourceTypeDocument && e.Request.Method != http.MethodGet
	if (byScript || isForm) && strings.HasPrefix(e.Request.URL, "http") {
		hop := newExchange(w.target.Tab.ID(), Request(e.Request))
		hop.requestID = e.RequestID
		open = w.follow(e.RequestID)
		open.hops, open.isWaiting = append(open.hops, hop), true
		w.recorder.add(hop)
	} else if open != nil && len(open.hops) > 0 {
		open.hops, open.isWaiting = append(open.hops, nil), true
	}
}

// answered gives the last hop its status and any cookies that were reported early. It returns that hop.
func (o *openRequest) answered(status int) *exchange {
	o.isWaiting = false
	hop := o.hops[len(o.hops)-1]
	if hop == nil {
		return nil
	}
	hop.status.Store(int64(status))
	hop.endedAt.Store(time.Now().UnixMilli())
	if early := o.earlyCookies[status]; len(early) > 0 {
		o.earlyCookies[status] = early[1:]
		hop.cookies.Store(&early[0])
	}
	return hop
}

func (w *exchangeWatcher) answer(open *openRequest, e browser.NetworkEvent) {
	response := Response{Status: pageStatus(e.Response.Status), Headers: e.Response.Headers}
	hop := open.answered(response.Status)
	// The page returned for a form contains old code, so it is never replayed to a copy.
	if hop == nil || e.Type == proto.NetworkResourceTypeDocument || hop.isRead && !isData(e.Response) {
		return
	}
	if response.Status == http.StatusNoContent || Header(response.Headers, "Content-Length") == "0" {
		w.recorder.respond(hop, response)
		return
	}
	var reading sync.Mutex // so that a part of the body never replaces the whole
	var done bool
	read := func(finished bool) {
		reading.Lock()
		defer reading.Unlock()
		if done {
			return
		}
		body, err := w.bodies.read(e.RequestID)
		response.body, done = unique.Make(body), finished
		switch {
		case err == nil, !finished && !hop.isRead && hop.response.Load() == nil: // If the page ignores a write's body, none is needed.
			w.recorder.respond(hop, response)
		case finished:
			hop.response.Store(nil)
		}
	}
	open.readBody = read
	time.AfterFunc(unreadAfter, func() { read(false) })
}

func (w *exchangeWatcher) end(open *openRequest, e browser.NetworkEvent) {
	delete(w.open, e.RequestID)
	if open.readBody != nil {
		go open.readBody(e.Name == "loadingFinished") // The goroutine ends no later than the session.
	} else if open.isWaiting {
		if hop := open.answered(0); hop != nil && !hop.isRead && !e.Canceled {
			w.recorder.respond(hop, Response{})
		}
	}
}
