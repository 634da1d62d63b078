package httpapi

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"gloss/sessions"
)

// reviewSession serves a real review, with no window.
type reviewSession struct {
	review   *sessions.Review
	reloaded bool
}

func submitted(t *testing.T) *reviewSession {
	review := sessions.New("r", 0)
	if err := errors.Join(review.Add(sessions.Comment{Body: "<b>"}), review.Submit("http://localhost/", nil, 0)); err != nil {
		t.Fatal(err)
	}
	review.See()
	return &reviewSession{review: review}
}

func (s *reviewSession) Health() Health                         { return Health{OK: true} }
func (s *reviewSession) State() sessions.State                  { return s.review.State("") }
func (s *reviewSession) Working(message string) error           { return s.review.Work(message, 0) }
func (s *reviewSession) Navigate(context.Context, string) error { return nil }
func (s *reviewSession) SetLive(on bool) error                  { return s.review.SetLive(on) }
func (s *reviewSession) Close()                                 {}

func (s *reviewSession) Reply(_ context.Context, r ReplyRequest) (ReplyResult, error) {
	return ReplyResult{}, s.review.Answer(r.ID, sessions.Reply{Status: r.Status, Body: r.Body}, 0)
}

func (s *reviewSession) Look(context.Context, LookRequest) (LookResult, error) {
	return LookResult{OK: true}, nil
}

func (s *reviewSession) Ready(summary string, reload bool) (ReadyResult, error) {
	s.reloaded = reload
	return ReadyResult{Phase: sessions.Reviewing, NotReloaded: []SkippedTab{{URL: "http://localhost/order", Reason: "it answers a form"}}}, s.review.Ready(summary, 0)
}

func (s *reviewSession) SetClient(string) {}

func (s *reviewSession) Verdict(ctx context.Context) (sessions.Verdict, error) {
	if s.review.HasVerdict() {
		return s.review.Verdict(""), nil
	}
	<-ctx.Done()
	return sessions.Verdict{}, ctx.Err()
}

func (s *reviewSession) Turn(context.Context) (sessions.Turn, error) { return s.review.Turn(), nil }

func TestEndpoints(t *testing.T) {
	for _, row := range []struct {
		call, body, header string
		status             int
		answer             string
	}{
		{"GET /api/health", "", "", 200, `"ok": true`},
		{"GET /api/health", "", "Host: localhost:1", 200, ""},
		{"GET /api/health", "", "Host: [::1]:1", 200, ""},
		{"GET /api/health", "", "Host: localhost.example.test", 403, "loopback"},
		{"GET /api/health", "", "Origin: ", 403, "Origin"},
		{"GET /api/health", "", "Authorization: Bearer secre", 401, "token"},
		{"GET /api/health", "", "Authorization: secret", 401, "token"},
		{"GET /api/nothing", "", "Authorization: ", 401, "token"},
		{"POST /api/approve", "", "", 404, "no endpoint"},
		{"GET /api/close", "", "", 404, "no endpoint"},
		{"GET /api/verdict", "", "", 200, `"body": "<b>"`},
		{"GET /api/turn", "", "", 200, `"uncollected": true`},
		{"POST /api/live", `{"live": true}`, "", 200, `"live": true`},
		{"POST /api/live", `{"live": false}`, "", 200, `"live": false`},
		{"POST /api/live", "", "", 400, "is missing"},
		{"POST /api/live", `{"live": "yes"}`, "", 400, "must be a bool"},
		{"POST /api/working", "", "", 200, `"phase": "working"`},
		{"POST /api/working", `{"message": null}`, "", 200, ""},
		{"POST /api/working", `{"message": 7}`, "", 400, `\"message\" must be a string`},
		{"POST /api/working", `["x"]`, "", 400, "JSON object"},
		{"POST /api/working", `{`, "", 400, "JSON object"},
		{"POST /api/working", `{"message": "` + strings.Repeat("x", 2001) + `"}`, "", 400, "2,000"},
		{"POST /api/ready", "", "", 200, `"notReloaded": [`},
		{"POST /api/ready", `{"reload": "no"}`, "", 400, "must be a bool"},
		{"POST /api/ready", strings.Repeat(" ", maxBody+1), "", 413, "1 MiB"},
		{"POST /api/reply", `{"id": "c1"}`, "", 200, ""},
		{"POST /api/reply", `{"id": " C1:"}`, "", 200, ""},
		{"POST /api/reply", `{"id": "c9"}`, "", 404, "no comment"},
		{"POST /api/reply", `{"id": "c1", "status": "maybe"}`, "", 400, "done, declined, question or answered"},
		{"POST /api/look", "", "", 200, `"ok": true`},
		{"POST /api/look", `{"comments": ["c1"], "width": 390}`, "", 400, "either comments, or a page"},
		{"POST /api/look", `{"width": 90000}`, "", 400, "200 to 4000"},
		{"POST /api/look", `{"colorScheme": "sepia"}`, "", 400, "light or dark"},
		{"POST /api/navigate", `{"url": "HTTP://localhost:80"}`, "", 200, `"url": "http://localhost/"`},
		{"POST /api/navigate", `{"url": "localhost"}`, "", 400, "http or https"},
	} {
		method, path, _ := strings.Cut(row.call, " ")
		// Of unknown length, so that the limit on the body is met while reading it.
		request := httptest.NewRequest(method, "http://127.0.0.1:1"+path, io.MultiReader(strings.NewReader(row.body)))
		request.Header.Set("Authorization", "Bearer secret")
		if name, value, ok := strings.Cut(row.header, ": "); name == "Host" {
			request.Host = value
		} else if ok {
			request.Header.Set(name, value)
		}
		response := httptest.NewRecorder()
		SessionEndpoints("secret", submitted(t)).ServeHTTP(response, request)
		if answer := response.Body.String(); response.Code != row.status || !strings.Contains(answer, row.answer) || !json.Valid([]byte(answer)) {
			t.Errorf("%s %.40s (%s): %d %s; want %d with %s", row.call, row.body, row.header, response.Code, answer, row.status, row.answer)
		}
	}
}

func TestHowLongAVerdictIsHeld(t *testing.T) {
	for wait, want := range map[string]time.Duration{
		"": 0, "junk": 0, "NaN": 0, "-4": 0, "0.25": 250 * time.Millisecond, "30": LongestHold, "1e30": LongestHold,
	} {
		if got := holdFor(wait); got != want {
			t.Errorf("wait=%s holds for %v, want %v", wait, got, want)
		}
	}
}

func TestTheClient(t *testing.T) {
	server, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	session := submitted(t)
	server.Serve(SessionEndpoints("secret", session))
	ctx, client := t.Context(), Client{Port: server.Port(), Token: "secret"}

	if verdict, err := client.Verdict(ctx, 0); err != nil || verdict.Comments[0].Body != "<b>" {
		t.Errorf("the verdict is %+v, %v", verdict, err)
	}
	if result, err := client.Ready(ctx, "done", false); err != nil || session.reloaded || len(result.NotReloaded) != 1 {
		t.Errorf("ready without a reload: %+v, %v, reloaded %v", result, err, session.reloaded)
	}
	if verdict, err := client.Verdict(ctx, time.Millisecond); verdict != nil || err != nil {
		t.Errorf("with no verdict: %+v, %v", verdict, err)
	}
	if err := client.Working(ctx, ""); Status(err) != http.StatusConflict || !strings.Contains(err.Error(), "gloss wait") {
		t.Errorf("working out of turn: %v", err)
	}
	server.StopListening()
	if _, err := client.Health(ctx); !errors.Is(err, ErrUnreachable) {
		t.Errorf("with the port closed: %v", err)
	}
}

func TestTheClientFollowsNoRedirect(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	server, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.Serve(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	if _, err := (Client{Port: server.Port(), Token: "secret"}).Health(t.Context()); Status(err) != http.StatusTemporaryRedirect {
		t.Errorf("got %v, want the redirect as an error", err)
	}
}

func TestTheClientGivesUpOnASilentPort(t *testing.T) {
	server, err := Listen(0) // It never serves.
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err = Client{Port: server.Port()}.Health(ctx)
	if !errors.Is(err, ErrUnreachable) || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want no answer by the deadline", err)
	}
}
