package httpapi

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"gloss/sessions"
)

// LongestHold is the longest that one request for the verdict may block.
const LongestHold = 30 * time.Second

// Session is what an agent can do with a session. Nothing here writes a comment or gives a verdict.
type Session interface {
	Health() Health
	State() sessions.State
	// Verdict delivers the verdict, waiting for one until ctx ends.
	Verdict(ctx context.Context) (sessions.Verdict, error)
	// Turn waits while it is the reviewer's turn, until ctx ends. It delivers nothing, and marks nothing as seen.
	Turn(ctx context.Context) (sessions.Turn, error)
	Working(message string) error
	// Ready returns when the reload has finished or timed out.
	Ready(summary string, reload bool) (ReadyResult, error)
	// Look returns within [LookLimit], with partial results if necessary.
	Look(ctx context.Context, request LookRequest) (LookResult, error)
	// Reply saves the reply, and then waits a few seconds at most for its options to be photographed.
	Reply(ctx context.Context, request ReplyRequest) (ReplyResult, error)
	// SetLive turns live mode on or off. It sends no comment.
	SetLive(on bool) error
	// SetClient sets the MCP client's name, which the bar shows unless the agent was given a name.
	SetClient(name string)
	Navigate(ctx context.Context, url string) error
	// Close returns when the window and the state file are gone, and the port takes no more connections.
	Close()
}

// SessionEndpoints serves one session's endpoints to callers that have its token.
func SessionEndpoints(token string, session Session) http.Handler {
	router := newRouter(token)
	router.Get("/api/health", jsonHandler(func(*http.Request) (any, error) { return session.Health(), nil }))
	router.Get("/api/state", jsonHandler(func(*http.Request) (any, error) { return session.State(), nil }))
	router.Get("/api/verdict", jsonHandler(func(r *http.Request) (any, error) {
		if err := r.Context().Err(); err != nil {
			return nil, err // Do not mark the verdict as delivered to a caller that has disconnected.
		}
		ctx, cancel := context.WithTimeout(r.Context(), holdFor(r.URL.Query().Get("wait")))
		defer cancel()
		verdict, err := session.Verdict(ctx)
		if errors.Is(err, context.DeadlineExceeded) {
			return pendingResponse{true}, nil
		}
		return verdict, err
	}))
	router.Get("/api/turn", jsonHandler(func(r *http.Request) (any, error) {
		ctx, cancel := context.WithTimeout(r.Context(), holdFor(r.URL.Query().Get("wait")))
		defer cancel()
		return session.Turn(ctx)
	}))
	router.Post("/api/working", bodyHandler(func(_ *http.Request, body workingBody) (any, error) {
		return okResponse{OK: true, Phase: sessions.Working}, session.Working(body.Message)
	}))
	router.Post("/api/ready", bodyHandler(func(_ *http.Request, body readyBody) (any, error) {
		result, err := session.Ready(body.Summary, body.Reload == nil || *body.Reload)
		return readyResponse{true, result}, err
	}))
	router.Post("/api/reply", handleReply(session))
	router.Post("/api/client", bodyHandler(func(_ *http.Request, body clientBody) (any, error) {
		if utf8.RuneCountInString(body.Name) > MaxAgentName {
			return nil, Errorf(http.StatusBadRequest, "give a name of %d characters at most", MaxAgentName)
		}
		session.SetClient(body.Name)
		return okResponse{OK: true}, nil
	}))
	router.Post("/api/live", bodyHandler(func(_ *http.Request, body liveBody) (any, error) {
		if body.Live == nil {
			return nil, Errorf(http.StatusBadRequest, `"live" is missing: send {"live": true} or {"live": false}`)
		}
		return liveResponse{true, *body.Live}, session.SetLive(*body.Live)
	}))
	router.Post("/api/look", bodyHandler(func(r *http.Request, body LookRequest) (any, error) {
		if err := body.Check(); err != nil {
			return nil, err
		}
		return session.Look(r.Context(), body)
	}))
	router.Post("/api/navigate", bodyHandler(func(r *http.Request, body navigateBody) (any, error) {
		url, err := sessions.ParseURL(body.URL)
		if err != nil {
			return nil, err
		}
		return okResponse{OK: true, URL: url}, session.Navigate(r.Context(), url)
	}))
	router.Post("/api/close", jsonHandler(func(*http.Request) (any, error) {
		session.Close()
		return okResponse{OK: true}, nil
	}))
	return router
}

func holdFor(wait string) time.Duration {
	seconds, err := strconv.ParseFloat(wait, 64)
	if err != nil || !(seconds > 0) { // NaN too
		return 0
	}
	return time.Duration(min(seconds, LongestHold.Seconds()) * float64(time.Second))
}
