package recording

// Makes Chromium keep response bodies until we have read them.

import (
	"context"
	"encoding/base64"
	"errors"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/devtools"
)

// maxBody is the largest response that is recorded.
const maxBody = 4 << 20

const configureDurable = "Network.configureDurableMessages"

var keepDurably = devtools.Raw{Method: configureDurable, Params: map[string]any{"maxTotalBufferSize": 2 * maxBody, "maxResourceBufferSize": maxBody}}

// bodyStore controls where Chromium keeps one DevTools target's response bodies. It prefers the network process, which costs the
// page nothing, and keeps a body even if the page never reads it or navigates away. The fallback is the renderer process.
type bodyStore struct {
	session *devtools.Session

	mu     sync.Mutex
	inPage bool
}

func keepBodies(target browser.DevToolsTarget) *bodyStore {
	s := &bodyStore{session: target.Session}
	if target.IsWorker() {
		s.moveToPage()
		return s
	}
	s.renew()
	s.session.Listen(s.onEvent)
	go func() {
		if s.session.Call(s.session.Context(), keepDurably, nil) != nil { // Older browsers lack the command.
			s.moveToPage()
		}
	}()
	return s
}

func (s *bodyStore) onEvent(event devtools.Event) {
	var attached proto.TargetAttachedToTarget
	switch {
	case event.Method == "Runtime.bindingCalled": // Our script reports each press and key, ahead of the requests that it causes.
		s.renew()
	case event.Decode(&attached) && attached.TargetInfo.Type == proto.TargetTargetInfoTypeServiceWorker:
		s.moveToPage() // A service worker's responses do not pass through the network process.
	}
}

// renew sends the setting again, because the network process silently stops keeping bodies whenever another DevTools session detaches.
func (s *bodyStore) renew() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inPage {
		// Stop keeping bodies in the network process, because the renderer keeps none while that setting is on.
		s.session.Send(devtools.Raw{Method: configureDurable})
	} else {
		s.session.Send(keepDurably)
	}
}

func (s *bodyStore) moveToPage() {
	defer s.renew()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.inPage {
		s.inPage = true
		s.session.Send(browser.EnableNetwork(2 * maxBody))
	}
}

func (s *bodyStore) read(id proto.NetworkRequestID) (string, error) {
	var got proto.NetworkGetResponseBodyResult
	if err := s.session.Call(context.Background(), proto.NetworkGetResponseBody{RequestID: id}, &got); err != nil {
		s.renew()
		return "", err
	}
	body := []byte(got.Body)
	if got.Base64Encoded {
		body, _ = base64.StdEncoding.DecodeString(got.Body) // The browser sends valid base64.
	}
	if len(body) > maxBody {
		return "", errors.New("the body is too large")
	}
	return string(body), nil
}
