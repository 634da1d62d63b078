package httpapi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"gloss/sessions"
)

// ErrUnreachable is the error of a call that did not get a complete response.
var ErrUnreachable = errors.New("no answer from Gloss")

// callTimeout is longer than the supervisor needs for any request except a long poll for the verdict.
const callTimeout = 14500 * time.Millisecond

// httpClient uses no proxy and follows no redirect, so that the token goes only to the requested port. It does not
// reuse connections, because the supervisor may have died since the last call.
var httpClient = &http.Client{
	Transport:     &http.Transport{Proxy: nil, DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Client calls a session's port, or the supervisor's.
type Client struct {
	Port  int
	Token string
}

// Status returns the HTTP status of an [Error], or 0 for any other error.
func Status(err error) int {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Status
	}
	return 0
}

// Health returns a session's phase, round and current page.
func (c Client) Health(ctx context.Context) (health Health, err error) {
	err = c.call(ctx, http.MethodGet, "/api/health", nil, &health, 5*time.Second)
	return health, err
}

// Verdict waits up to hold for a verdict, and returns nil if none came.
func (c Client) Verdict(ctx context.Context, hold time.Duration) (*sessions.Verdict, error) {
	var answer struct {
		pendingResponse
		sessions.Verdict
	}
	err := c.call(ctx, http.MethodGet, fmt.Sprintf("/api/verdict?wait=%.3f", hold.Seconds()), nil, &answer, hold+callTimeout)
	if err != nil || answer.Pending {
		return nil, err
	}
	return &answer.Verdict, nil
}

// Turn waits up to hold while it is the reviewer's turn.
func (c Client) Turn(ctx context.Context, hold time.Duration) (turn sessions.Turn, err error) {
	err = c.call(ctx, http.MethodGet, fmt.Sprintf("/api/turn?wait=%.3f", hold.Seconds()), nil, &turn, hold+callTimeout)
	return turn, err
}

// SetClient tells a session the name of the MCP client.
func (c Client) SetClient(ctx context.Context, name string) error {
	return c.call(ctx, http.MethodPost, "/api/client", clientBody{name}, nil, 2*time.Second)
}

// Working marks the agent as working.
func (c Client) Working(ctx context.Context, message string) error {
	return c.post(ctx, "/api/working", workingBody{message}, nil)
}

// Ready hands the review back, and returns after the reload.
func (c Client) Ready(ctx context.Context, summary string, reload bool) (result ReadyResult, err error) {
	err = c.post(ctx, "/api/ready", readyBody{summary, &reload}, &result)
	return result, err
}

// Look asks the session to photograph and check its pages.
func (c Client) Look(ctx context.Context, request LookRequest) (result LookResult, err error) {
	err = c.call(ctx, http.MethodPost, "/api/look", request, &result, LookLimit+callTimeout)
	return result, err
}

// Reply answers comments.
func (c Client) Reply(ctx context.Context, request ReplyRequest) (result ReplyResult, err error) {
	limit := callTimeout
	if len(request.Options) > 0 { // Their pictures may have to cross a slow link.
		limit = time.Minute
	}
	err = c.call(ctx, http.MethodPost, "/api/reply", request, &result, limit)
	return result, err
}

// Close ends a session.
func (c Client) Close(ctx context.Context) error { return c.post(ctx, "/api/close", nil, nil) }

// Open asks the supervisor to carry out the request in the file of this name.
func (c Client) Open(ctx context.Context, request string) (opened OpenResult, err error) {
	err = c.post(ctx, "/api/open", openBody{request}, &opened)
	return opened, err
}

// List asks the supervisor for its sessions.
func (c Client) List(ctx context.Context) (list []SessionSummary, err error) {
	err = c.call(ctx, http.MethodGet, "/api/sessions", nil, &list, 5*time.Second)
	return list, err
}

// Stop tells the supervisor to stop, and does not wait for that.
func (c Client) Stop(ctx context.Context) error {
	return c.call(ctx, http.MethodPost, "/api/stop", nil, nil, 5*time.Second)
}

func (c Client) post(ctx context.Context, path string, body, result any) error {
	return c.call(ctx, http.MethodPost, path, body, result, callTimeout)
}

func (c Client) call(ctx context.Context, method, path string, body, result any, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var content bytes.Buffer
	if body != nil {
		if err := WriteJSON(&content, body); err != nil {
			return err
		}
	}
	if int64(content.Len()) > bodyLimit(path) {
		return errTooLarge
	}
	request, err := http.NewRequestWithContext(ctx, method, BaseURL(c.Port)+path, &content)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	status, answer, err := exchange(request)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnreachable, cmp.Or(ctx.Err(), err))
	}
	return Decode(status, answer, result)
}

// exchange makes a request and reads its whole response.
func exchange(request *http.Request) (status int, body []byte, err error) {
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return response.StatusCode, body, err
}
