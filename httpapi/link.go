package httpapi

// What the link to another machine needs of this package. Its own routes are in supervisor/link.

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

// NewRouter has no routes yet, and checks each request as a session's port does.
func NewRouter(token string) chi.Router { return newRouter(token) }

// Handler answers with what handle gives for the request's JSON body, or with its error.
func Handler[Body any](handle func(*http.Request, Body) (any, error)) http.HandlerFunc {
	return bodyHandler(handle)
}

// Refuse answers with an error, under the status that it stands for.
func Refuse(w http.ResponseWriter, err error) { respond(w, nil, err) }

// HoldFor is how long a request for the verdict asks to be held.
func HoldFor(r *http.Request) time.Duration { return holdFor(r.URL.Query().Get("wait")) }

// ReadBody reads a request that came through [NewRouter].
func ReadBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, errTooLarge // Or else the caller has gone.
	}
	return body, nil
}

// Decode reads an answer into result, unless that is nil, or gives the [Error] that it is.
func Decode(status int, answer []byte, result any) error {
	switch {
	case status != http.StatusOK:
		refusal := &Error{Status: status, Text: fmt.Sprint(status, " ", http.StatusText(status))}
		_ = json.Unmarshal(answer, refusal) // Failing that, the status says it.
		return refusal
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer, result)
}

// Post calls any route, and waits up to limit.
func (c Client) Post(ctx context.Context, path string, body, result any, limit time.Duration) error {
	return c.call(ctx, http.MethodPost, path, body, result, limit)
}

// Upgrade calls a route that answers with [Hijack], and gives the connection.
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
	answer, _ := io.ReadAll(response.Body) // Failing that, the status says it.
	return nil, Decode(max(response.StatusCode, http.StatusBadRequest), answer, nil)
}

// Hijack takes a request's connection over. The caller sends nothing until it has the answer, so none of that is lost.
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
	_, _ = w.WriteString("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: gloss\r\n\r\n") // Flush reports it.
	return w.Flush()
}
