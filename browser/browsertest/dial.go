package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"syscall"

	"github.com/go-rod/rod/lib/cdp"

	"gloss/browser/devtools"
)

// Dial connects to the Chromium that has this DevTools port open on loopback. Close leaves it running.
func Dial(port int) (*Browser, error) {
	client := http.Client{Timeout: Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(fmt.Sprintf("http://127.0.0.1:%d/json/version", port))
	if errors.Is(err, syscall.ECONNREFUSED) {
		// Chromium falls back to IPv6 if the previous browser, whose supervisor was killed, still has the IPv4 port.
		response, err = client.Get(fmt.Sprintf("http://[::1]:%d/json/version", port))
	}
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if err := json.NewDecoder(response.Body).Decode(&version); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	var socket socketPipe
	if err := socket.Connect(ctx, version.WebSocketDebuggerURL, nil); err != nil {
		return nil, err
	}
	return newBrowser(devtools.Connect(&socket, &socket), func() { socket.Close() }), nil
}

// socketPipe makes a WebSocket look like Chromium's pipe of NUL-ended messages.
type socketPipe struct {
	cdp.WebSocket
	unread bytes.Reader
}

func (s *socketPipe) Read(into []byte) (int, error) {
	if s.unread.Len() == 0 {
		message, err := s.WebSocket.Read()
		if err != nil || !bytes.HasPrefix(message, []byte("{")) { // rod returns a close frame as a message.
			return 0, io.EOF
		}
		s.unread.Reset(append(message, 0))
	}
	return s.unread.Read(into)
}

// Write takes one whole message.
func (s *socketPipe) Write(message []byte) (int, error) {
	return len(message), s.Send(bytes.Clone(bytes.TrimSuffix(message, []byte{0})))
}
