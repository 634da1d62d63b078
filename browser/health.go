package browser

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/internal/lazyregexp"
	"gloss/browser/problems"
)

// healthTimeout limits the wait for an unresponsive page.
const healthTimeout = 2 * time.Second

//go:embed overlay.js
var overlayScript string

// pageResponse is the outcome of a request for the top frame's document.
type pageResponse struct {
	request proto.NetworkRequestID
	url     string // with no fragment
	posted  bool
	status  int
	failure string
}

const pageCrashed = "the page crashed"

// Health says whether a tab's page works at all.
type Health struct {
	Status    int               // of the document; 0 if no response came
	LoadError string            // why the browser shows its error page instead, such as "net::ERR_CONNECTION_REFUSED"
	Compile   *problems.Problem // the error that a dev server shows in place of the app
	Live      bool              // the dev server removes Compile once the code is fixed; otherwise it may stay until a reload
	Cause     *problems.Problem // the exception that the server's debug page gives for a status of 500 or more
	Blank     bool              // it shows no text, picture or field
}

// Health checks the tab's current page.
func (t *Tab) Health(ctx context.Context) Health {
	state := t.state()
	health := Health{Status: state.response.status}
	switch {
	case state.crashed:
		health.LoadError = pageCrashed
	case state.failed:
		health.LoadError = cmp.Or(state.response.failure, "net::ERR_FAILED")
	case isWeb(state.url) && !state.dialog:
		ctx, cancel := context.WithTimeout(ctx, healthTimeout)
		defer cancel()
		shown, dir := t.readOverlay(ctx), t.context.project.Dir()
		if shown.Error == "" {
			shown.Error = t.readViteError(ctx)
			shown.Live = shown.Error != ""
		}
		if shown.Error != "" {
			health.Compile, health.Live = new(problems.Compile(shown.Error, dir)), shown.Live
		} else if shown.Cause != "" && health.Status >= http.StatusInternalServerError {
			health.Cause = new(problems.Compile(shown.Cause, dir))
		}
		health.Blank = shown.Blank
	}
	return health
}

// overlayReading is the result of overlay.js. Its fields become those of [Health], with Error as Compile.
type overlayReading struct {
	Error, Cause string
	Live, Blank  bool
}

// readOverlay runs overlay.js. It returns the zero value if the page does not respond.
func (t *Tab) readOverlay(ctx context.Context) overlayReading {
	top := t.document(t.topFrame())
	if top == nil {
		return overlayReading{}
	}
	ctx, cancel := context.WithTimeout(ctx, healthTimeout/2)
	defer cancel()
	var read struct {
		Result struct{ Value overlayReading }
	}
	_ = t.session.Call(ctx, proto.RuntimeEvaluate{Expression: overlayScript, UniqueContextID: top.uniqueID, Silent: true, ReturnByValue: true}, &read)
	return read.Result.Value
}

// viteError finds the error in Vite's response for a module that it cannot compile.
var viteError = lazyregexp.New(`const error = (\{.*\})`)

// readViteError requests a failed script again, to read the error in Vite's response. The overlay is not enough: Vite
// shows it only in pages whose WebSocket is open at that moment, and any click dismisses it.
func (t *Tab) readViteError(ctx context.Context) string {
	const maxAnswer = 1 << 20
	response, err := requestLocally(ctx, t.context.project, http.MethodGet, t.state().brokenScript)
	if err != nil {
		return "" // Usually no script has failed.
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer)) // A truncated body fails to match below.
	var failure struct {
		Message, ID string
		Loc         *struct{ Line, Column int }
	}
	match := viteError().FindSubmatch(body)
	if response.StatusCode != http.StatusInternalServerError || match == nil || json.Unmarshal(match[1], &failure) != nil {
		return ""
	}
	location, _, _ := strings.Cut(failure.ID, "?")
	if at := failure.Loc; at != nil {
		location += fmt.Sprintf(":%d:%d", at.Line, at.Column)
	}
	return location + "\n" + failure.Message
}

// askViteForError is called when a page's WebSocket opens. If SvelteKit cannot compile a page, it responds with a bare
// 500 and sends the reason only to the Vite sockets that are already open. A HEAD request for the page makes it send
// the reason again.
func (t *Tab) askViteForError(handshake NetworkResponse) {
	isVite := slices.Contains(slices.Collect(maps.Values(handshake.Headers)), "vite-hmr")
	if page := t.state().response; isVite && page.status == http.StatusInternalServerError && !page.posted {
		t.context.chromium.spawn(func() { t.probeServer(t.session.Context(), page.url) })
	}
}

// AnswersForm reports whether the tab shows the response to a POST.
func (t *Tab) AnswersForm() bool {
	state := t.state()
	page, _, _ := strings.Cut(state.url, "#")
	return !state.failed && !state.crashed && (state.response.posted && state.response.url == page || state.method == methodPost)
}
