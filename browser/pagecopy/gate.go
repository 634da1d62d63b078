// Package pagecopy loads copies of a page in a windowless browser, where a reviewer's steps can be repeated without
// harm. A copy has cookies and storage of its own, a gate that lets no write reach a server, and a clock that stands
// still until it is told to skip.
package pagecopy

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/recording"
	"gloss/browser/redact"
)

// heldPath is where a write with no recorded response is redirected, as a GET that is never answered. The write is not left
// paused, because Chromium sends paused requests if its pipe closes. The pipe closes only if both the supervisor and
// the watchdog (browser/watchdog.go) are killed.
const heldPath = "/.gloss-held"

// gated lists the resource types that can use any HTTP method. Scripts, styles, images, fonts and media always use GET.
var gated = []proto.NetworkResourceType{
	proto.NetworkResourceTypeDocument, proto.NetworkResourceTypeXHR, proto.NetworkResourceTypeFetch,
	proto.NetworkResourceTypePing, proto.NetworkResourceTypeCSPViolationReport, proto.NetworkResourceTypeOther,
}

// Browser is a windowless Chromium whose requests all pass through the gate. Any number of sessions can share it.
type Browser struct {
	chromium *browser.Chromium

	mu     sync.Mutex
	copies map[string]*Copy // by the id of each of their frames and workers
	spares []*spare         // oldest first
	// open counts the copies in use. peak is its highest value since it was last 0.
	open, peak int
}

// Guard installs the gate on a [browser.Options.Windowless] browser. The gate uses the browser-level DevTools session,
// which also sees the requests of workers, and those that a page sends as it closes.
func Guard(ctx context.Context, chromium *browser.Chromium) (*Browser, error) {
	b := &Browser{chromium: chromium, copies: map[string]*Copy{}}
	enable := proto.FetchEnable{HandleAuthRequests: true}
	for _, kind := range gated {
		enable.Patterns = append(enable.Patterns, &proto.FetchRequestPattern{ResourceType: kind})
	}
	chromium.DevTools().Listen(b.onEvent)
	return b, chromium.DevTools().Call(ctx, enable, nil)
}

// register records which copy a frame or a worker belongs to.
func (b *Browser) register(id string, c *Copy) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.copies[id] == nil {
		b.copies[id] = c
		context.AfterFunc(c.ctx, func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			delete(b.copies, id)
		})
	}
}

// pausedRequest has the fields that we read of both Fetch events.
type pausedRequest struct {
	RequestID     proto.FetchRequestID
	NetworkID     proto.NetworkRequestID
	FrameID       string
	ResourceType  proto.NetworkResourceType
	Request       recording.Request
	AuthChallenge *proto.FetchAuthChallenge
}

func (b *Browser) onEvent(event devtools.Event) {
	var paused pausedRequest
	if !strings.HasPrefix(event.Method, "Fetch.") || !event.DecodeParams(&paused) {
		return
	}
	b.mu.Lock()
	c := b.copies[paused.FrameID]
	b.mu.Unlock()
	switch root := b.chromium.DevTools(); {
	case paused.AuthChallenge != nil:
		root.Send(c.authenticate(paused))
	case strings.HasSuffix(paused.Request.URL, heldPath):
	case c != nil:
		root.Send(c.answer(paused))
	case paused.Request.IsRead():
		root.Send(proto.FetchContinueRequest{RequestID: paused.RequestID})
	default:
		root.Send(refuse(paused))
	}
}

// answer decides whether one of the copy's requests is sent, answered from the recording or refused.
func (c *Copy) answer(paused pausedRequest) devtools.Request {
	isDocument := paused.ResourceType == proto.NetworkResourceTypeDocument
	if isDocument && c.player.MayRead(paused.Request) {
		return proto.FetchContinueRequest{RequestID: paused.RequestID}
	}
	answer := c.player.Answer(paused.Request)
	if answer.Live {
		return proto.FetchContinueRequest{RequestID: paused.RequestID}
	}
	matters := isDocument || answer.OwnServer && isByScript(paused.ResourceType)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch response := answer.Response; {
	case response == nil:
		if c.traffic.ignore(paused.NetworkID); matters {
			c.noteUnansweredLocked("the request " + paused.Request.Method + " " + pathOf(paused.Request.URL))
		}
		return refuse(paused)
	case response.Status == 0:
		c.recorded = c.recorded || matters
		return proto.FetchFailRequest{RequestID: paused.RequestID, ErrorReason: proto.NetworkErrorReasonFailed}
	default:
		c.recorded = c.recorded || matters
		return fulfil(paused.RequestID, response.Status, response.Headers, response.Body())
	}
}

func isByScript(kind proto.NetworkResourceType) bool {
	return kind == proto.NetworkResourceTypeXHR || kind == proto.NetworkResourceTypeFetch
}

// refuse blocks a request. A fetch or XHR stays pending, so that the page does not report an error that Gloss caused.
func refuse(paused pausedRequest) devtools.Request {
	if !isByScript(paused.ResourceType) {
		return proto.FetchFailRequest{RequestID: paused.RequestID, ErrorReason: proto.NetworkErrorReasonAborted}
	}
	return fulfil(paused.RequestID, http.StatusSeeOther, map[string]string{
		"Location":                    heldPath,
		"Access-Control-Allow-Origin": recording.Header(paused.Request.Headers, "Origin"), "Access-Control-Allow-Credentials": "true",
	}, "")
}

func fulfil(id proto.FetchRequestID, status int, headers map[string]string, body string) devtools.Request {
	answer := proto.FetchFulfillRequest{RequestID: id, ResponseCode: status, ResponsePhrase: cmp.Or(http.StatusText(status), "Unknown"), Body: []byte(body)}
	for name, values := range headers {
		switch http.CanonicalHeaderKey(name) {
		case "Content-Encoding", "Content-Length", "Transfer-Encoding": // The body is whole, and decoded.
		default:
			for value := range strings.SplitSeq(values, "\n") {
				answer.ResponseHeaders = append(answer.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
			}
		}
	}
	return answer
}

// authenticate gives a server the reviewer's credentials for it, once for each request. c may be nil.
func (c *Copy) authenticate(paused pausedRequest) devtools.Request {
	answer := proto.FetchAuthChallengeResponse{Response: proto.FetchAuthChallengeResponseResponseCancelAuth}
	if origin, err := url.Parse(paused.AuthChallenge.Origin); err == nil && c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if user, password, ok := c.player.Credentials(origin.Host); ok && c.challenged != paused.RequestID {
			answer = proto.FetchAuthChallengeResponse{Response: proto.FetchAuthChallengeResponseResponseProvideCredentials, Username: user, Password: password}
		}
		c.challenged = paused.RequestID
	}
	return proto.FetchContinueWithAuth{RequestID: paused.RequestID, AuthChallengeResponse: &answer}
}

func pathOf(address string) string {
	parsed, err := url.Parse(redact.URL(address))
	if err != nil {
		return ""
	}
	return parsed.Path
}
