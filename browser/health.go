package browser

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/problems"
)

// healthTimeout bounds the wait for a page that is stuck.
const healthTimeout = 2 * time.Second

//go:embed overlay.js
var overlayScript string

// pageResponse is how a request for the top frame's document went.
type pageResponse struct {
	request proto.NetworkRequestID
	url     string // with no fragment
	posted  bool
	status  int
	failure string
}

const pageCrashed = "the page crashed"

// Health is whether a tab's page works at all.
type Health struct {
	Status    int               // of the document; 0 if no response came
	LoadError string            // why the browser shows its error page instead, such as "net::ERR_CONNECTION_REFUSED"
	Compile   *problems.Problem // the error that a dev server shows in place of the app
	Blank     bool              // it shows no text, picture or field
}

// Health looks at the page as it is now.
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
		var text string
		text, health.Blank = t.readOverlay(ctx)
		if text == "" {
			text = t.readViteAnswer(ctx)
		}
		if text != "" {
			health.Compile = new(problems.Compile(text, t.context.project.Dir()))
		}
	}
	return health
}

// readOverlay gives "" for a page that does not answer, too.
func (t *Tab) readOverlay(ctx context.Context) (text string, blank bool) {
	top := t.document(t.topFrame())
	if top == nil {
		return "", false
	}
	ctx, cancel := context.WithTimeout(ctx, healthTimeout/2)
	defer cancel()
	var read struct {
		Result struct {
			Value struct {
				Error string
				Blank bool
			}
		}
	}
	_ = t.session.Call(ctx, proto.RuntimeEvaluate{Expression: overlayScript, UniqueContextID: top.uniqueID, Silent: true, ReturnByValue: true}, &read)
	return read.Result.Value.Error, read.Result.Value.Blank
}

// viteError is in the page with which Vite answers for a module that it cannot compile.
var viteError = regexp.MustCompile(`const error = (\{.*\})`)

// readViteAnswer asks again for a script that failed. Vite shows its overlay only in
// the pages whose socket is open at that moment, and a click anywhere dismisses it.
func (t *Tab) readViteAnswer(ctx context.Context) string {
	const maxAnswer = 1 << 20
	response, err := requestLocally(ctx, t.context.project, http.MethodGet, t.state().brokenScript)
	if err != nil {
		return "" // Usually no script has failed.
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer)) // What is cut short does not match.
	var failure struct {
		Message, ID string
		Loc         *struct{ Line, Column int }
	}
	match := viteError.FindSubmatch(body)
	if response.StatusCode != http.StatusInternalServerError || match == nil || json.Unmarshal(match[1], &failure) != nil {
		return ""
	}
	place, _, _ := strings.Cut(failure.ID, "?")
	if at := failure.Loc; at != nil {
		place += fmt.Sprintf(":%d:%d", at.Line, at.Column)
	}
	return place + "\n" + failure.Message
}

// AnswersForm reports whether the tab shows the answer to a POST.
func (t *Tab) AnswersForm() bool {
	state := t.state()
	page, _, _ := strings.Cut(state.url, "#")
	return !state.failed && !state.crashed && (state.response.posted && state.response.url == page || state.method == methodPost)
}
