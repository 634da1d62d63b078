// Package httpapi owns Gloss's HTTP API: the routes of a session and of the
// supervisor, and the one client for both. docs/api.md is the reference.
package httpapi

import (
	"fmt"
	"strings"

	"gloss/sessions"
)

// Protocol numbers what commands and the supervisor say to each other.
// `gloss open` replaces a supervisor whose number is lower.
const Protocol = 1

// Health is the answer to GET /api/health. It holds no comment, so reading it does not count as seeing a round.
type Health struct {
	OK  bool   `json:"ok"`
	PID int    `json:"pid"`
	URL string `json:"url"` // where the window is
	// LastOrigin is that of the last page that loaded, while URL is on another origin and has not loaded.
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
	// ReadsStalled says that the system is holding up a read of the session's directory.
	ReadsStalled bool `json:"readsStalled,omitempty"`
	// Machine is where the directory is, if that is not here.
	Machine string `json:"machine,omitempty"`
}

// OpenResult is how an open went.
type OpenResult struct {
	PID     int  `json:"pid"`
	Port    int  `json:"port"`
	Reused  bool `json:"reused"`  // the window was open already
	Loading bool `json:"loading"` // the page had not loaded in time
	// LoadError is why a new window's page did not load. It keeps trying.
	LoadError string `json:"loadError,omitempty"`
	// VerdictWaiting says that the review has a verdict which no agent has collected.
	VerdictWaiting bool `json:"verdictWaiting,omitempty"`
}

// ReadyResult is how the reload after a ready went.
type ReadyResult struct {
	// Phase is reviewing, or submitted if the next round has gone already, as it does in live mode.
	Phase sessions.Phase `json:"phase"`
	// Reloaded says that there was a tab to reload, and that none was left as it was.
	Reloaded    bool         `json:"reloaded"`
	NotReloaded []SkippedTab `json:"notReloaded,omitempty"`
	// Unanswered are the ids of the round's comments that have no reply.
	Unanswered []string `json:"unanswered,omitempty"`
	// Broken says how the reviewer's page is broken, if it is, and Problems are then that page's.
	Broken   string             `json:"broken,omitempty"`
	Problems []sessions.Problem `json:"problems,omitempty"`
	// ReplyResult is for the round's options, which a ready photographs again.
	ReplyResult
}

// SkippedTab is a tab that a ready left as it was.
type SkippedTab struct {
	URL string `json:"url"`
	// Reason completes "it was not reloaded because …".
	Reason string `json:"reason"`
}

// Warnings is a line for each tab that still shows the old code, one for a broken page, one for comments with no reply,
// and one for each option with a problem.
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

// Error is a refusal and its HTTP status. A server's handler returns one to choose the status; the client returns one for any failure status.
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

// MaxAgentName is the most characters that the bar has room for.
const MaxAgentName = 40

type clientBody struct {
	Name string `json:"name"`
}
