package httpapi

import (
	"net/http"

	"github.com/go-chi/chi/v5"
)

// Supervisor is what commands can ask of the supervisor itself.
type Supervisor interface {
	// Open carries out the request in the file of this name.
	Open(request string) (OpenResult, error)
	List() []SessionSummary
	// Stop starts a clean stop, and does not wait for it.
	Stop()
}

// ControlEndpoints serves the supervisor's endpoints to callers that have its token. Unlike a session's endpoints, these
// are not a stable API for other programs.
func ControlEndpoints(token string, supervisor Supervisor) chi.Router {
	router := newRouter(token)
	router.Get("/api/sessions", jsonHandler(func(*http.Request) (any, error) { return supervisor.List(), nil }))
	router.Post("/api/open", bodyHandler(func(_ *http.Request, body openBody) (any, error) { return supervisor.Open(body.Request) }))
	router.Post("/api/stop", jsonHandler(func(*http.Request) (any, error) {
		supervisor.Stop()
		return okResponse{OK: true}, nil
	}))
	return router
}
