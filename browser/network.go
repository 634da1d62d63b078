package browser

// Follows the requests and sockets of a tab's frames and workers.

import (
	"bytes"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/writes"
)

// maxFollowedBody is enough for a GraphQL query. A longer body is not sent to us, and counts as a write.
const maxFollowedBody = 64 << 10

// watchNetwork prepares a paused session. The browser keeps no response bodies for it.
func (t *Tab) watchNetwork(session *devtools.Session, isWorker bool) {
	w := &networkWatcher{tab: t, session: session, isWorker: isWorker, sockets: map[proto.NetworkRequestID]string{}}
	session.Listen(w.onEvent)
	session.Send(proto.NetworkEnable{MaxTotalBufferSize: new(1), MaxResourceBufferSize: new(1), MaxPostDataSize: new(maxFollowedBody)})
	if t.preview != nil {
		session.Send(proto.NetworkSetCacheDisabled{CacheDisabled: true})
	}
}

// admitNetwork is a [devtools.Filter] that drops the Network events which nobody reads.
func admitNetwork(method string, event []byte) bool {
	name, isNetwork := strings.CutPrefix(method, "Network.")
	switch name {
	case "requestWillBeSent", "responseReceived", "loadingFinished", "loadingFailed", "webSocketCreated", "webSocketClosed", "webSocketFrameSent":
		return true
	case "responseReceivedExtraInfo":
		return bytes.Contains(event, []byte(`"set-cookie"`)) || bytes.Contains(event, []byte(`"Set-Cookie"`))
	}
	return !isNetwork
}

// networkWatcher reads one session's events, on the dispatcher.
type networkWatcher struct {
	tab      *Tab
	session  *devtools.Session
	isWorker bool
	sockets  map[proto.NetworkRequestID]string // their addresses
}

// networkEvent has the few fields that we read, of every Network event.
type networkEvent struct {
	RequestID proto.NetworkRequestID
	FrameID   proto.PageFrameID
	Type      proto.NetworkResourceType
	URL       string
	Headers   map[string]string
	Request   networkRequest
	Response  struct {
		URL, MimeType, PayloadData string
		Status                     int
	}
	ErrorText string
	Canceled  bool
}

type networkRequest struct {
	Method, URL, PostData string
	Headers               map[string]string
}

func (r networkRequest) as(kind proto.NetworkResourceType) writes.Request {
	return writes.Request{
		Method: r.Method, URL: r.URL, Body: r.PostData, Headers: r.Headers,
		Beacon: kind == proto.NetworkResourceTypePing, Navigation: kind == proto.NetworkResourceTypeDocument,
	}
}

func (w *networkWatcher) onEvent(event devtools.Event) {
	name, isNetwork := strings.CutPrefix(event.Method, "Network.")
	var e networkEvent
	if !isNetwork || !event.DecodeParams(&e) {
		return
	}
	t := w.tab
	isPage := e.Type == proto.NetworkResourceTypeDocument && e.FrameID == t.topFrame()
	switch name {
	case "requestWillBeSent":
		t.traffic.begin(w.session, e)
		if isPage {
			t.update(func(s *loadState) {
				s.coming = pageResponse{request: e.RequestID, url: e.Request.URL, posted: !writes.IsSafeMethod(e.Request.Method)}
			})
		}
		if e.Type != proto.NetworkResourceTypeCSPViolationReport {
			t.onRequest(e.Request.as(e.Type), w.isWorker)
		}
	case "responseReceived":
		t.traffic.respond(e)
		if isPage {
			t.update(func(s *loadState) {
				s.coming.status = e.Response.Status
				if s.response.request == e.RequestID { // The page's process reports it after the commit.
					s.response.status = e.Response.Status
				}
			})
			t.retryIfBroken()
		}
	case "loadingFinished", "loadingFailed":
		t.traffic.end(e)
		if e.Type == proto.NetworkResourceTypeDocument && !e.Canceled && e.RequestID == t.state().coming.request {
			t.update(func(s *loadState) { s.coming.failure = e.ErrorText })
		}
	case "responseReceivedExtraInfo":
		t.onSetCookie(e.Headers["set-cookie"] + e.Headers["Set-Cookie"])
	case "webSocketCreated":
		w.sockets[e.RequestID] = e.URL
	case "webSocketClosed":
		delete(w.sockets, e.RequestID)
	case "webSocketFrameSent":
		t.onSocketMessage(w.sockets[e.RequestID], e.Response.PayloadData)
	}
}

// watchWorker prepares a paused dedicated worker, and lets it run.
func (t *Tab) watchWorker(session *devtools.Session) {
	session.SetFilter(admitNetwork)
	t.watchNetwork(session, true)
	if t.preview != nil {
		t.preview.confineWorker(session)
	}
	session.Send(proto.RuntimeRunIfWaitingForDebugger{})
}
