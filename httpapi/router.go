package httpapi

import (
	"bytes"
	"crypto/subtle"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-chi/chi/v5"

	"gloss/sessions"
)

const maxBody = 1 << 20

var errTooLarge = Errorf(http.StatusRequestEntityTooLarge, "the body is over 1 MiB: send less")

// newRouter checks the Host, Origin, token and size of every request before routing it.
func newRouter(token string) chi.Router {
	router := chi.NewRouter()
	router.Use(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := checkAccess(r, token); err != nil {
				respond(w, nil, err)
				return
			}
			r.Body = http.MaxBytesReader(w, r.Body, bodyLimit(r.URL.Path))
			next.ServeHTTP(w, r)
		})
	})
	unknown := jsonHandler(func(r *http.Request) (any, error) {
		return nil, Errorf(http.StatusNotFound, "there is no endpoint %s %s", r.Method, r.URL.Path)
	})
	router.NotFound(unknown)
	router.MethodNotAllowed(unknown)
	return router
}

func checkAccess(r *http.Request, token string) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	switch {
	case !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback():
		return Errorf(http.StatusForbidden, "the Host is not loopback: use 127.0.0.1")
	case r.Header["Origin"] != nil:
		return Errorf(http.StatusForbidden, "pages may not call Gloss: send no Origin")
	case !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
		return Errorf(http.StatusUnauthorized, "send the token from the state file as \"Authorization: Bearer <token>\"")
	case r.ContentLength > bodyLimit(r.URL.Path):
		return errTooLarge
	}
	return nil
}

func jsonHandler(handle func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := handle(r)
		respond(w, value, err)
	}
}

// bodyHandler is [jsonHandler] for an endpoint with a body.
func bodyHandler[Body any](handle func(*http.Request, Body) (any, error)) http.HandlerFunc {
	return jsonHandler(func(r *http.Request) (any, error) {
		var body Body
		if err := decode(r.Body, &body); err != nil {
			return nil, err
		}
		return handle(r, body)
	})
}

func decode(from io.Reader, into any) error {
	content, err := io.ReadAll(from)
	if err == nil && len(bytes.TrimSpace(content)) > 0 {
		err = json.Unmarshal(content, into)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errTooLarge
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Errorf(http.StatusBadRequest, "%q must be a %s, not a JSON %s", wrong.Field, wrong.Type.Kind(), wrong.Value)
	}
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return Errorf(http.StatusBadRequest, `"data" must be in base64`)
	}
	if err != nil {
		return Errorf(http.StatusBadRequest, "the body must be a JSON object, or empty")
	}
	return nil
}

func respond(w http.ResponseWriter, value any, err error) {
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		w.WriteHeader(statusOf(err))
		value = Error{Text: err.Error()}
	}
	_ = WriteJSON(w, value) // It fails only if the caller has disconnected.
}

func statusOf(err error) int {
	if chosen, ok := errors.AsType[*Error](err); ok {
		return chosen.Status
	}
	if refusal, ok := errors.AsType[*sessions.Refusal](err); ok {
		return map[sessions.Reason]int{
			sessions.Invalid: http.StatusBadRequest, sessions.Conflict: http.StatusConflict, sessions.Unknown: http.StatusNotFound,
		}[refusal.Reason]
	}
	return http.StatusInternalServerError
}
