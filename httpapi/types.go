// Package httpapi owns Gloss's HTTP API: the endpoints of a session and of the supervisor, and the client for both.
// docs/api.md is the reference.
package httpapi

import (
	"fmt"
	"strings"

	"gloss/sessions"
)

// Protocol is the version of the protocol between commands and the supervisor. `gloss open` replaces a supervisor whose
// version is lower.
const Protocol = 2

// Health is the response to GET /api/health. It contains no comments, so reading it does not count as seeing a round.
type Health struct {
	OK  bool   `json:"ok"`
	PID int    `json:"pid"`
	URL string `json:"url"` // where the window is
	// LastOrigin is the origin of the last page that loaded. It is set while URL is on another origin and has not
	// loaded.
	LastOrigin   string         `json:"lastOrigin,omitempty"`
	Phase        sessions.Phase `json:"phase"`
	Round        int            `json:"round"`
	ReviewID     string         `json:"reviewId"`
	Live         bool           `json:"live"`
	Capabilities Capabilities   `json:"capabilities"`
}

// Capabilities tell a client what it can ask of a session.
type Capabilities struct {
	Navigate bool `json:"navigate"` // POST /api/navigate
	Reload   bool `json:"reload"`   // a ready reloads the page
	Close    bool `json:"close"`    // POST /api/close
	Reviews  bool `json:"reviews"`  // an open after an approval starts a new review, with a new id
}

// SessionSummary is a session in the supervisor's list.
type SessionSummary struct {
	Cwd      string         `json:"cwd"`
	Name     string         `json:"name"`
	Page     string         `json:"page"`
	Phase    sessions.Phase `json:"phase"`
	Round    int            `json:"round"`
	ReviewID string         `json:"reviewId"`
	// ReadsStalled says that the operating system is blocking a read of the session's directory.
	ReadsStalled bool `json:"readsStalled,omitempty"`
	// Machine names the machine that has the directory, if it is not this one.
	Machine string `json:"machine,omitempty"`
}

// OpenResult is the result of an open.
type OpenResult struct {
	PID     int  `json:"pid"`
	Port    int  `json:"port"`
	Reused  bool `json:"reused"`  // the window was open already
	Loading bool `json:"loading"` // the page had not loaded in time
	// LoadError is why a new window's page did not load. The window keeps retrying.
	LoadError string `json:"loadError,omitempty"`
	// VerdictWaiting says that the review has a verdict which no agent has collected.
	VerdictWaiting bool `json:"verdictWaiting,omitempty"`
}

// ReadyResult is the result of a ready and its reload.
type ReadyResult struct {
	// Phase is reviewing, or submitted if the next round has already been sent, as happens in live mode.
	Phase sessions.Phase `json:"phase"`
	// Reloaded says that there was a tab to reload, and that no tab was skipped.
	Reloaded    bool         `json:"reloaded"`
	NotReloaded []SkippedTab `json:"notReloaded,omitempty"`
	// Unanswered are the ids of the round's comments that have no reply.
	Unanswered []string `json:"unanswered,omitempty"`
	// Broken says how the reviewer's page is broken, or is "". If it is set, Problems lists that page's problems.
	Broken   string             `json:"broken,omitempty"`
	Problems []sessions.Problem `json:"problems,omitempty"`
	// ReplyResult lists problems with the round's options, which a ready photographs again.
	ReplyResult
}

// SkippedTab is a tab that a ready did not reload.
type SkippedTab struct {
	URL string `json:"url"`
	// Reason completes "it was not reloaded because …".
	Reason string `json:"reason"`
}

// Warnings returns one line for each tab that still shows the old code, one for a broken page, one for comments with no
// reply, and one for each option with a problem.
func (r ReadyResult) Warnings() []string {
	var lines []string
	if r.Broken != "" && r.Phase == sessions.Submitted {
		lines = append(lines, r.Broken+". Fix it with the next round, and check with `gloss look`")
	} else if r.Broken != "" {
		lines = append(lines, r.Broken+"; the reviewer has been told. Fix it, and check with `gloss look`")
	}
	for _, tab := range r.NotReloaded {
		lines = append(lines, fmt.Sprintf("%s was not reloaded because %s; that tab still shows the old code", tab.URL, tab.Reason))
	}
	if len(r.Unanswered) > 0 {
		lines = append(lines, "no reply to "+strings.Join(r.Unanswered, ", ")+"; `gloss reply` can still give one")
	}
	return append(lines, r.ReplyResult.Warnings()...)
}

// Error is an API error with its HTTP status. A handler returns one to choose the status, and the client returns one
// for any failure status.
type Error struct {
	Status int    `json:"-"`
	Text   string `json:"error"`
}

func (e *Error) Error() string { return e.Text }

// Errorf makes an [Error].
func Errorf(status int, format string, args ...any) error {
	return &Error{Status: status, Text: fmt.Sprintf(format, args...)}
}

type (
	workingBody struct {
		Message string `json:"message"`
	}
	readyBody struct {
		Summary string `json:"summary"`
		Reload  *bool  `json:"reload"`
	}
	liveBody struct {
		Live *bool `json:"live"`
	}
	navigateBody struct {
		URL string `json:"url"`
	}
	openBody struct {
		Request string `json:"request"`
	}
	okResponse struct {
		OK    bool           `json:"ok"`
		Phase sessions.Phase `json:"phase,omitempty"`
		URL   string         `json:"url,omitempty"`
	}
	readyResponse struct {
		OK bool `json:"ok"`
		ReadyResult
	}
	liveResponse struct {
		OK   bool `json:"ok"`
		Live bool `json:"live"`
	}
	pendingResponse struct {
		Pending bool `json:"pending"`
	}
)

// MaxAgentName is the maximum length of an agent's name, in characters. The bar has no room for more.
const MaxAgentName = 40

type clientBody struct {
	Name string `json:"name"`
}
