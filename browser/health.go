package browser

import (
	"cmp"
	"context"
	_ "embed" // for the script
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
	posted  bool
	status  int
	failure string
}

// Health is whether a tab's page works at all.
type Health struct {
	Status    int               // of the document; 0 if no response came
	LoadError string            // why the browser shows its error page instead, such as "net::ERR_CONNECTION_REFUSED"
	Compile   *problems.Problem // the error that a dev server shows in place of the app
}

// Health looks at the page as it is now.
func (t *Tab) Health(ctx context.Context) Health {
	state := t.state()
	health := Health{Status: state.response.status}
	switch {
	case state.crashed:
		health.LoadError = "the page crashed"
	case state.failed:
		health.LoadError = cmp.Or(state.response.failure, "net::ERR_FAILED")
	case isWeb(state.url) && !state.dialog:
		ctx, cancel := context.WithTimeout(ctx, healthTimeout)
		defer cancel()
		var text string
		_ = t.callInTopFrame(ctx, "function(){return "+overlayScript[strings.Index(overlayScript, "(() =>"):]+"}", &text) // A page that does not answer shows no overlay that we know of.
		if text != "" {
			health.Compile = new(problems.Compile(text, t.context.project.Dir()))
		}
	}
	return health
}

// AnswersForm reports whether the tab shows the answer to a POST.
func (t *Tab) AnswersForm() bool {
	state := t.state()
	return !state.failed && !state.crashed && (state.response.posted || state.method == methodPost)
}
