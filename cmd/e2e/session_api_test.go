package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

// apiRow is a call and its answer, of which only the keys given are checked. An error must always have its reason.
type apiRow struct {
	call, body, header string
	status             int
	answer             string
}

func checkAPIRows(t *testing.T, app *harness.Project, rows []apiRow) {
	t.Helper()
	for _, row := range rows {
		method, path, _ := strings.Cut(row.call, " ")
		var headers []string
		if row.header != "" {
			headers = append(headers, row.header)
		}
		response := app.API(method, path, row.body, headers...)
		what := fmt.Sprintf("%s %.40s %s, answered %.200s", row.call, row.body, row.header, response.Body)
		wantSame(t, "the status of "+what, response.Status, row.status)

		var got, want map[string]json.RawMessage
		harness.Must(t, json.Unmarshal([]byte(response.Body), &got))
		if row.status != 200 {
			wantWords(t, "the error of "+what, string(got["error"]), `"`)
			continue
		}
		harness.Must(t, json.Unmarshal([]byte(row.answer), &want))
		for key := range want {
			wantSame(t, key+" in "+what, string(got[key]), string(want[key]))
		}
	}
}

func TestTheSessionsAPI(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	app.Site.Set("/cart", "<h1>Cart</h1>")
	text := func(key string, length int) string { return fmt.Sprintf(`{%q: %q}`, key, strings.Repeat("é", length)) }
	cart := fmt.Sprintf(`{"url": "%scart"}`, app.URL)

	checkAPIRows(t, app, []apiRow{
		{call: "GET /api/health", status: 200, answer: fmt.Sprintf(`{"ok": true, "pid": %d, "url": %q}`, app.StateFile().PID, app.URL)},
		{call: "GET /api/state", status: 200, answer: `{"round": 1, "phase": "reviewing", "message": null, "summary": null, "comments": []}`},
		{call: "GET /api/verdict", status: 200, answer: `{"pending": true}`},
		{call: "GET /api/verdict?wait=junk", status: 200, answer: `{"pending": true}`},
		{call: "GET /api/verdict?wait=-5", status: 200, answer: `{"pending": true}`},
		{call: "GET /api/verdict?wait=1", status: 200, answer: `{"pending": true}`},
		{call: "GET /api/health", header: "Host: localhost", status: 200, answer: `{"ok": true}`},

		{call: "GET /api/state", header: "Authorization:", status: 401},
		{call: "POST /api/close", header: "Authorization: Bearer wrong", status: 401},
		{call: "GET /api/state", header: "Host: rebound.test", status: 403},
		{call: "GET /api/state", header: "Origin: " + app.Site.URL, status: 403},
		{call: "GET /api/state", header: "Origin: null", status: 403},
		{call: "POST /api/approve", status: 404},
		{call: "POST /api/submit", status: 404},
		{call: "POST /api/working", status: 409},
		{call: "POST /api/ready", status: 409},

		{call: "POST /api/navigate", status: 400},
		{call: "POST /api/navigate", body: `{"url": "javascript:alert(1)"}`, status: 400},
		{call: "POST /api/navigate", body: fmt.Sprintf(`{"url": "http://localhost:%d/"}`, harness.FreePort(t)), status: 502},
		{call: "POST /api/navigate", body: cart, status: 200, answer: cart},
	})
	app.Tab.WaitFor("document.querySelector('h1').textContent === 'Cart'")

	app.Tab.Run("window.kept = true")
	app.Comment("One.")
	wantWords(t, "an unsent comment", strings.ReplaceAll(app.API("GET", "/api/state", nil).Body, " ", ""), `"sentIn":null`)
	app.Send()
	checkAPIRows(t, app, []apiRow{
		{call: "GET /api/verdict?wait=999", status: 200, answer: `{"version": 1, "approved": false, "round": 1}`},
		{call: "POST /api/working", body: `{"message": 7}`, status: 400},
		{call: "POST /api/working", body: `{"message": `, status: 400},
		{call: "POST /api/working", body: text("message", 2001), status: 400},
		{call: "POST /api/ready", body: text("summary", 20001), status: 400},
		{call: "POST /api/ready", body: text("summary", 600_000), status: 413},
		{call: "GET /api/state", status: 200, answer: `{"round": 2, "phase": "submitted"}`},
		{call: "POST /api/working", body: text("message", 2000), status: 200, answer: `{"ok": true, "phase": "working"}`},
		{call: "POST /api/working", status: 200, answer: `{"phase": "working"}`},
		{call: "GET /api/verdict?wait=30", status: 409},
		{call: "POST /api/ready", body: `{"summary": "Done.", "reload": false}`, status: 200, answer: `{"ok": true, "phase": "reviewing"}`},
		{call: "GET /api/state", status: 200, answer: `{"round": 2, "message": null, "summary": "Done."}`},
	})
	wantSameDocument(t, app.Tab)

	held := dialSession(t, app, "GET /api/verdict?wait=30 HTTP/1.1\r\n"+sessionHeaders(app)+"\r\n")
	app.State() // Connections are accepted in turn, so the one before has been.
	checkAPIRows(t, app, []apiRow{{call: "POST /api/close", status: 200, answer: `{"ok": true}`}})
	var protocol, status string
	_, err := fmt.Fscan(held, &protocol, &status)
	harness.Must(t, err)
	wantSame(t, "the status of a call that was being held", status, "410")
}

func TestSilentClientsHoldNothingUp(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	for _, sent := range []string{
		"",
		"GET /api/sta",
		"POST /api/working HTTP/1.1\r\n" + sessionHeaders(app) + "Content-Length: 100\r\n\r\n{",
		"GET /api/verdict?wait=30 HTTP/1.1\r\n" + sessionHeaders(app) + "\r\n", // It never reads its answer.
	} {
		for range 10 {
			dialSession(t, app, sent)
		}
	}
	app.Comment("Heard all the same.")
	wantBodies(t, app.Submit().Comments, "Heard all the same.")
	app.OK("working")
	app.OK("ready")
	app.OK("close")
	app.Ended()
}

func sessionHeaders(app *harness.Project) string {
	return "Host: 127.0.0.1\r\nAuthorization: Bearer " + app.StateFile().Token + "\r\n"
}

// dialSession sends some text to the session's port, and leaves the connection open.
func dialSession(t *testing.T, app *harness.Project, text string) net.Conn {
	t.Helper()
	connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", app.StateFile().Port))
	harness.Must(t, err)
	t.Cleanup(func() { connection.Close() })
	_, err = fmt.Fprint(connection, text)
	harness.Must(t, err)
	return connection
}
