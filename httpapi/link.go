package httpapi

// Helpers for the link to another machine. The link's own endpoints are in supervisor/link.

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
)

// NewRouter returns a router with no endpoints, which checks each request as a session's port does.
func NewRouter(token string) chi.Router { return newRouter(token) }

// Handler decodes the request's JSON body, calls handle, and responds with its result or error.
func Handler[Body any](handle func(*http.Request, Body) (any, error)) http.HandlerFunc {
	return bodyHandler(handle)
}

// Refuse responds with an error and the HTTP status that matches it.
func Refuse(w http.ResponseWriter, err error) { respond(w, nil, err) }

// HoldFor returns how long a request for the verdict is willing to wait.
func HoldFor(r *http.Request) time.Duration { return holdFor(r.URL.Query().Get("wait")) }

// ReadBody reads a request that came through [NewRouter].
func ReadBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, errTooLarge // The only other cause is that the caller disconnected.
	}
	return body, nil
}

// Decode unmarshals a response into result, unless result is nil. For a failure status it returns an [Error].
func Decode(status int, answer []byte, result any) error {
	switch {
	case status != http.StatusOK:
		refusal := &Error{Status: status, Text: fmt.Sprint(status, " ", http.StatusText(status))}
		_ = json.Unmarshal(answer, refusal) // If the body is not JSON, keep the status text.
		return refusal
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer, result)
}

// Post calls any endpoint, with limit as the timeout.
func (c Client) Post(ctx context.Context, path string, body, result any, limit time.Duration) error {
	return c.call(ctx, http.MethodPost, path, body, result, limit)
}

// Upgrade calls an endpoint whose handler uses [Hijack], and returns the connection.
func (c Client) Upgrade(ctx context.Context, path string) (io.ReadWriteCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, BaseURL(c.Port)+path, nil)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + c.Token}, "Connection": {"Upgrade"}, "Upgrade": {"gloss"}}
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	if conn, ok := response.Body.(io.ReadWriteCloser); ok && response.StatusCode == http.StatusSwitchingProtocols {
		return conn, nil
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body) // If this fails, the error has only the status text.
	return nil, Decode(max(response.StatusCode, http.StatusBadRequest), answer, nil)
}

// Hijack takes over a request's connection. The client sends nothing until it has the response, so no buffered data is
// lost.
func Hijack(w http.ResponseWriter) (net.Conn, error) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, err
	}
	if err := switchProtocols(buffered); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

func switchProtocols(w *bufio.ReadWriter) error {
	_, _ = w.WriteString("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: gloss\r\n\r\n") // Flush reports any error.
	return w.Flush()
}
