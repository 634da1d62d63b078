package relay

// What the relay serves on this machine's loopback: each session's HTTP API, and a control port for commands.

import (
	"context"
	"errors"
	"net/http"
	"os"
	"time"

	"github.com/go-chi/chi/v5"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/link"
)

func (r *relay) sessionEndpoints(id, token string) http.Handler {
	router := httpapi.NewRouter(token)
	router.Get("/api/health", httpapi.Handler(func(request *http.Request, _ struct{}) (any, error) {
		var health httpapi.Health
		status, answer, err := r.desktop.call(request.Context(), http.MethodGet, id, "/api/health", nil)
		if err == nil {
			err = httpapi.Decode(status, answer, &health)
		}
		health.PID = os.Getpid()
		return health, err
	}))
	router.Get("/api/verdict", func(w http.ResponseWriter, request *http.Request) {
		switch verdict, err := r.verdict(request.Context(), id, httpapi.HoldFor(request)); {
		case err != nil:
			httpapi.Refuse(w, err)
		case verdict == nil:
			_ = respond(w, map[string]bool{"pending": true}) // It fails only if the caller has gone.
		case request.Context().Err() == nil && respond(w, verdict) == nil:
			_ = r.home.RemoveHandover(id) // If this fails, the verdict may be delivered again.
		}
	})
	router.Post("/api/close", httpapi.Handler(func(request *http.Request, _ struct{}) (any, error) {
		_, err := r.closeSession(request.Context(), id)
		return map[string]bool{"ok": true}, err
	}))
	forward := func(w http.ResponseWriter, request *http.Request) {
		r.forward(w, request, id, request.URL.RequestURI())
	}
	router.Get("/api/*", forward)
	router.Post("/api/*", forward)
	return router
}

func (r *relay) controlEndpoints(token string) http.Handler {
	router := httpapi.NewRouter(token)
	router.Post("/api/stop", httpapi.Handler(func(*http.Request, struct{}) (any, error) {
		r.stop(ErrReplaced)
		return nil, nil
	}))
	router.Post(link.OpenEndpoint, httpapi.Handler(r.open))
	for _, endpoint := range []string{link.ListEndpoint, link.ForgetEndpoint, link.ForgetAllEndpoint} {
		router.Post(endpoint, func(w http.ResponseWriter, request *http.Request) {
			r.forward(w, request, "", endpoint)
			if endpoint != link.ListEndpoint {
				r.tidyAll(request.Context())
			}
		})
	}
	router.Route(link.SessionPath("{id:[0-9a-f]{16}}"), func(session chi.Router) {
		// The command removes the handover, once it has printed the verdict.
		session.Post(link.VerdictEndpoint, httpapi.Handler(func(request *http.Request, body link.VerdictRequest) (any, error) {
			return r.verdict(request.Context(), chi.URLParam(request, "id"), body.Hold)
		}))
		session.Post(link.CloseEndpoint, httpapi.Handler(func(request *http.Request, _ struct{}) (any, error) {
			return r.closeSession(request.Context(), chi.URLParam(request, "id"))
		}))
		for _, endpoint := range []string{link.ExportEndpoint, link.ReviewEndpoint} {
			session.Post(endpoint, func(w http.ResponseWriter, request *http.Request) {
				r.forward(w, request, chi.URLParam(request, "id"), endpoint)
			})
		}
	})
	return router
}

// forward passes a request to the desktop, and returns its answer unchanged.
func (r *relay) forward(w http.ResponseWriter, request *http.Request, id, endpoint string) {
	body, err := httpapi.ReadBody(request)
	if err != nil {
		httpapi.Refuse(w, err)
		return
	}
	status, answer, err := r.desktop.call(request.Context(), request.Method, id, endpoint, body)
	if err != nil {
		httpapi.Refuse(w, err)
		return
	}
	if status == http.StatusGone || endpoint == "/api/navigate" {
		_ = r.sync(request.Context()) // On error, the next sync updates the state file.
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(answer) // It fails only if the caller has gone.
}

func (r *relay) open(request *http.Request, body link.OpenRequest) (any, error) {
	ctx, id := request.Context(), body.Identity().ID()
	var opened link.OpenResult
	if err := r.desktop.post(ctx, "", link.OpenEndpoint, body, &opened); err != nil {
		return nil, err
	}
	if err := errors.Join(r.home.RemoveHandover(id), r.sync(ctx)); err != nil {
		return nil, err
	}
	known, _ := r.home.DesktopSession(id)
	if !known.Running {
		return nil, errors.New("the session ended while it was being opened: run `gloss open` again")
	}
	opened.PID, opened.Port = known.State.PID, known.State.Port
	return opened, nil
}

func (r *relay) closeSession(ctx context.Context, id string) (closed bool, err error) {
	if err := r.desktop.post(ctx, id, link.CloseEndpoint, nil, &closed); err != nil {
		return false, err
	}
	return closed, errors.Join(r.home.RemoveHandover(id), r.sync(ctx))
}

// verdict fetches a verdict, or returns nil if none came in time. Before it returns one, it saves a handover: see
// [link.VerdictRequest].
func (r *relay) verdict(ctx context.Context, id string, hold time.Duration) (verdict *sessions.Verdict, err error) {
	err = r.desktop.post(ctx, id, link.VerdictEndpoint, link.VerdictRequest{Hold: hold, Handover: r.home.Handover(id)}, &verdict)
	if err == nil && verdict != nil {
		handover := home.Handover{ReviewID: verdict.ReviewID, Round: verdict.Round}
		_ = r.home.SaveHandover(id, handover) // A full disk must not stop the agent from getting the round.
		verdict = nil                         // The reviewer may have withdrawn it meanwhile.
		err = r.desktop.post(ctx, id, link.VerdictEndpoint, link.VerdictRequest{Deliver: true, Handover: handover}, &verdict)
	}
	if httpapi.Status(err) == http.StatusGone {
		_, _ = r.home.RemoveHandover(id), r.sync(ctx) // On error, the handover expires and the next sync retries.
	}
	return verdict, err
}

// respond writes and flushes a JSON response. A nil error means that the response has left this process.
func respond(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return errors.Join(httpapi.WriteJSON(w, value), http.NewResponseController(w).Flush())
}
