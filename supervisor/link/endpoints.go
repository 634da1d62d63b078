package link

// The desktop's endpoints, and their bodies. This is everything that the other machine can request. Its commands call
// the same endpoints on the relay's control port. Ids are that machine's own.

import (
	"net/http"
	"path"
	"strings"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
)

// The endpoints for a whole machine, each with its request and response. All are POST.
const (
	SyncEndpoint      = "/sync"       // [SyncRequest], [SyncResult]
	OpenEndpoint      = "/open"       // [OpenRequest], [OpenResult]
	ListEndpoint      = "/list"       // nothing, [httpapi.SessionSummary]s
	ForgetEndpoint    = "/forget"     // [SessionRef], a count of reviews
	ForgetAllEndpoint = "/forget-all" // nothing, a count of reviews
)

// A session's endpoints, under [SessionPath]. The session's HTTP API is there too, under /api.
const (
	VerdictEndpoint  = "/verdict"  // [VerdictRequest], a verdict or null
	CloseEndpoint    = "/close"    // nothing, whether it was running
	ExportEndpoint   = "/export"   // [SessionRef], [ExportResult]
	ReviewEndpoint   = "/review"   // nothing, the latest review without its comments, or null
	PicturesEndpoint = "/pictures" // nothing, [Picture]s; GET with a [Picture.Path] appended returns that file
)

// Token is a placeholder. The link needs no real token, because only its two ends can reach it.
const Token = "link"

// SessionPath is the prefix of a session's endpoints.
func SessionPath(id string) string { return "/sessions/" + id }

// ErrDown is the error that a command on the other machine gets while no desktop is connected.
var ErrDown = httpapi.Errorf(http.StatusServiceUnavailable,
	"the link to the reviewer's desktop is down, and nothing is lost: try again in a moment, or have them run `gloss attach` there")

// SessionRef identifies a session by its directory, name and repository on its own machine.
type SessionRef struct {
	Dir        string `json:"cwd"`
	Name       string `json:"name"`
	Repository string `json:"repository"`
}

// RefOf returns the reference to a local session. It reads the directory to find its repository.
func RefOf(who home.Identity) SessionRef {
	return SessionRef{Dir: who.Dir, Name: who.Name, Repository: who.RepositoryID()}
}

// Identity is the session's identity on its own machine.
func (r SessionRef) Identity() home.Identity { return home.Identity{Dir: r.Dir, Name: r.Name} }

// On returns the session's identity on the desktop, given its machine. It fails if the reference is invalid.
func (r SessionRef) On(machine home.Machine) (home.Identity, error) {
	const longestDir, longestName = 4096, 1000
	switch {
	case len(r.Dir) > longestDir || len(r.Name) > longestName:
		return home.Identity{}, httpapi.Errorf(http.StatusBadRequest, "the directory is over %d bytes long, or the name over %d: shorten it", longestDir, longestName)
	case !path.IsAbs(r.Dir) || path.Clean(r.Dir) != r.Dir || strings.Contains(r.Dir+r.Name, "\x00") || !home.IsID(r.Repository):
		return home.Identity{}, httpapi.Errorf(http.StatusBadRequest, "the session's directory or repository id is not valid: use `gloss open`")
	}
	return home.Identity{Dir: r.Dir, Name: r.Name, Remote: home.Remote{Machine: machine, Repository: r.Repository}}, nil
}

// OpenRequest is the part of a [home.OpenRequest] that the other machine may choose.
type OpenRequest struct {
	SessionRef
	Branch    string `json:"branch"`
	URL       string `json:"url"`
	Raise     bool   `json:"raise,omitempty"`
	Agent     string `json:"agent,omitempty"`
	Client    string `json:"client,omitempty"`
	KeepLogin *bool  `json:"keepLogin,omitempty"`
	Live      *bool  `json:"live,omitempty"`
}

// OpenResult is the response to an [OpenRequest]. The relay fills in its own pid and port.
type OpenResult struct {
	httpapi.OpenResult
	Notices []string `json:"notices,omitempty"`
}

// SyncRequest is sent every second, and after any call that may have started or ended a session.
type SyncRequest struct {
	// Serving says that commands can find the relay.
	Serving bool `json:"serving"`
	// Directories holds the state of each session's directory, by session id.
	Directories map[string]Directory `json:"directories"`
}

// Directory is the state of a session's directory. The desktop caches it, so that the session can read it without waiting.
type Directory struct {
	Branch  string `json:"branch"`
	Deleted bool   `json:"deleted"`
}

// SyncResult is the machine's sessions.
type SyncResult struct {
	Running []Running `json:"running"`
	// Pending lists the sessions that have ended with an uncollected verdict.
	Pending []string `json:"pending"`
}

// Running describes a running session, for its state file.
type Running struct {
	SessionRef
	URL       string `json:"url"`
	StartedAt int64  `json:"startedAt"`
	// Progress changes whenever a picture may have been permanently deleted.
	Progress string `json:"progress"`
}

// VerdictRequest is sent twice for each verdict. The first request only reads the verdict, and may wait up to Hold for
// one. The second has Deliver set, and is sent once the relay has the pictures and has saved a [home.Handover].
type VerdictRequest struct {
	Hold     time.Duration `json:"hold"`
	Deliver  bool          `json:"deliver"`
	Handover home.Handover `json:"handover"`
}

// ExportResult is what `gloss export` prints.
type ExportResult struct {
	Record   sessions.Record `json:"record"`
	Warnings []string        `json:"warnings"`
}
