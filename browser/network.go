package browser

// Tracks the requests for a tab's documents and scripts.

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// maxReportedBody is how much of a request's body the events carry. It is enough for a GraphQL query.
const maxReportedBody = 64 << 10

// EnableNetwork returns the request that enables a session's Network domain. The page's process keeps up to buffer
// bytes of response bodies.
func EnableNetwork(buffer int) devtools.Request {
	return proto.NetworkEnable{MaxTotalBufferSize: &buffer, MaxResourceBufferSize: &buffer, MaxPostDataSize: new(maxReportedBody)}
}

// watchNetwork subscribes to the network events of a paused session.
func (t *Tab) watchNetwork(session *devtools.Session) {
	session.Listen(t.onNetworkEvent)
	session.Send(EnableNetwork(1))
}

// admitNetwork is a [devtools.Filter] that drops the Network events which neither this package nor any [Hooks] read.
func (c *Chromium) admitNetwork(method string, event []byte) bool {
	name, isNetwork := strings.CutPrefix(method, "Network.")
	switch name {
	case "requestWillBeSent", "responseReceived", "loadingFinished", "loadingFailed", "webSocketHandshakeResponseReceived":
		return true
	case "dataReceived":
		return c.options.Windowless != nil
	case "requestWillBeSentExtraInfo":
		return bytes.Contains(event, []byte(`uthorization":"Basic `))
	case "responseReceivedExtraInfo":
		// Admit redirects without cookies too. Otherwise a later hop's cookie could be assigned to such a redirect.
		lower := bytes.ToLower(event)
		return bytes.Contains(lower, []byte(`"set-cookie":`)) || bytes.Contains(lower, []byte(`"location":`))
	}
	return !isNetwork
}

// NetworkEvent has the fields that Gloss reads, of every event of the Network domain. Rod's types are slow to decode.
type NetworkEvent struct {
	// Name is the event's method, without the "Network." prefix.
	Name      string `json:"-"`
	RequestID proto.NetworkRequestID
	FrameID   proto.PageFrameID
	Type      proto.NetworkResourceType
	Request   NetworkRequest
	// RedirectResponse is the redirect that led to this request. Its status is 0 if there was none.
	Response, RedirectResponse NetworkResponse
	// Headers and StatusCode are those of an ExtraInfo event.
	Headers    map[string]string
	StatusCode int
	ErrorText  string
	Canceled   bool
}

// NetworkRequest is a request as DevTools describes it.
type NetworkRequest struct {
	Method, URL string
	PostData    string // empty if it is not text, or too long
	Headers     map[string]string
}

// NetworkResponse is a response as DevTools describes it.
type NetworkResponse struct {
	URL, MimeType string
	Status        int
	Headers       map[string]string
}

// DecodeNetworkEvent reports false for an event of any other domain.
func DecodeNetworkEvent(event devtools.Event) (e NetworkEvent, ok bool) {
	e.Name, ok = strings.CutPrefix(event.Method, "Network.")
	ok = ok && event.DecodeParams(&e)
	return e, ok
}

func (t *Tab) onNetworkEvent(event devtools.Event) {
	e, ok := DecodeNetworkEvent(event)
	t.trackRequest(e)
	isPage := e.Type == proto.NetworkResourceTypeDocument && e.FrameID == t.topFrame()
	switch {
	case !ok:
	case e.Name == "requestWillBeSent" && isPage:
		t.update(func(s *loadState) {
			s.nextResponse = pageResponse{request: e.RequestID, url: e.Request.URL, posted: e.Request.Method != http.MethodGet}
		})
	case e.Name == "responseReceived" && isPage:
		t.update(func(s *loadState) {
			s.nextResponse.status = e.Response.Status
			if s.response.request == e.RequestID { // The page's process reports the response after the commit.
				s.response.status = e.Response.Status
			}
		})
		t.retryIfBroken()
	case e.Type == proto.NetworkResourceTypeScript && e.Response.Status == http.StatusInternalServerError:
		t.update(func(s *loadState) { s.brokenScript = cmp.Or(s.brokenScript, e.Response.URL) })
	case e.Name == "webSocketHandshakeResponseReceived":
		t.askViteForError(e.Response)
	case e.Name == "loadingFailed" && !e.Canceled && e.RequestID == t.state().nextResponse.request:
		t.update(func(s *loadState) { s.nextResponse.failure = e.ErrorText })
	}
}

// openRequests are a document's pending requests for scripts and data.
type openRequests struct {
	ids       map[proto.NetworkRequestID]bool
	changedAt time.Time
}

func (t *Tab) trackRequest(e NetworkEvent) {
	const maxTracked = 1000 // The end of a request is not always reported.
	t.mu.Lock()
	defer t.mu.Unlock()
	switch open := &t.requests; e.Type {
	case proto.NetworkResourceTypeScript, proto.NetworkResourceTypeXHR, proto.NetworkResourceTypeFetch:
		if open.changedAt = time.Now(); e.Name == "requestWillBeSent" && len(open.ids) < maxTracked {
			open.ids = setKey(open.ids, e.RequestID, true)
		} else {
			delete(open.ids, e.RequestID)
		}
	}
}

// AwaitQuiet waits until the page has no pending requests for scripts or data and has had a moment to use the
// responses, or until ctx ends.
func (t *Tab) AwaitQuiet(ctx context.Context) {
	const moment = 150 * time.Millisecond
	isBusy := func() bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		return len(t.requests.ids) > 0 || time.Since(t.requests.changedAt) < moment
	}
	for isBusy() && sleep(ctx, moment/5) == nil {
		_ = t.session.Call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil) // Waits for a busy page, which may be about to make another request.
	}
}
