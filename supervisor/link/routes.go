package link

// The desktop's routes, and their bodies. All that the other machine can ask is here. Its commands call the same
// routes on the relay's control port. Ids are that machine's own.

import (
	"net/http"
	"path"
	"strings"
	"time"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
)

// The machine's routes. All are POST.
const (
	SyncRoute      = "/sync"       // [SyncRequest], [SyncResult]
	OpenRoute      = "/open"       // [OpenRequest], [OpenResult]
	ListRoute      = "/list"       // nothing, [httpapi.SessionSummary]s
	ForgetRoute    = "/forget"     // [Place], a count of reviews
	ForgetAllRoute = "/forget-all" // nothing, a count of reviews
)

// A session's routes, which follow [SessionPath]. Its HTTP API is there too, under /api.
const (
	VerdictRoute  = "/verdict"  // [VerdictRequest], a verdict or null
	CloseRoute    = "/close"    // nothing, whether it was running
	ExportRoute   = "/export"   // [Place], [ExportResult]
	ReviewRoute   = "/review"   // nothing, the latest review without its comments, or null
	PicturesRoute = "/pictures" // nothing, [Picture]s; and GET of one's path below it
)

// Token fills the place of one on the link, which only its two ends can reach.
const Token = "link"

// SessionPath starts the paths of a session's routes.
func SessionPath(id string) string { return "/sessions/" + id }

// ErrDown is what a command on the other machine is told while it has no desktop.
var ErrDown = httpapi.Errorf(http.StatusServiceUnavailable,
	"the link to the reviewer's desktop is down, and nothing is lost: try again in a moment, or have them run `gloss attach` there")

// Place is a session's identity as its own machine has it.
type Place struct {
	Dir        string `json:"cwd"`
	Name       string `json:"name"`
	Repository string `json:"repository"`
}

// PlaceOf reads a local directory's repository.
func PlaceOf(who home.Identity) Place {
	return Place{Dir: who.Dir, Name: who.Name, Repository: who.RepositoryID()}
}

// Identity is the place on its own machine.
func (p Place) Identity() home.Identity { return home.Identity{Dir: p.Dir, Name: p.Name} }

// On is the place as the desktop has it, unless no directory could be so.
func (p Place) On(machine home.Machine) (home.Identity, error) {
	const longestDir, longestName = 4096, 1000
	switch {
	case len(p.Dir) > longestDir || len(p.Name) > longestName:
		return home.Identity{}, httpapi.Errorf(http.StatusBadRequest, "the directory is over %d bytes long, or the name over %d: shorten it", longestDir, longestName)
	case !path.IsAbs(p.Dir) || path.Clean(p.Dir) != p.Dir || strings.Contains(p.Dir+p.Name, "\x00") || !home.IsID(p.Repository):
		return home.Identity{}, httpapi.Errorf(http.StatusBadRequest, "that is no directory's real path and repository: use `gloss open`")
	}
	return home.Identity{Dir: p.Dir, Name: p.Name, Remote: home.Remote{Machine: machine, Repository: p.Repository}}, nil
}

// OpenRequest is the part of a [home.OpenRequest] that the other machine may choose.
type OpenRequest struct {
	Place
	Branch    string `json:"branch"`
	URL       string `json:"url"`
	Raise     bool   `json:"raise,omitempty"`
	Agent     string `json:"agent,omitempty"`
	Client    string `json:"client,omitempty"`
	KeepLogin *bool  `json:"keepLogin,omitempty"`
	Live      *bool  `json:"live,omitempty"`
}

// OpenResult has the relay's pid and port once it has passed the relay.
type OpenResult struct {
	httpapi.OpenResult
	Notices []string `json:"notices,omitempty"`
}

// SyncRequest is sent every second, and after whatever may have started or ended a session.
type SyncRequest struct {
	// Serving says that commands can find the relay.
	Serving bool `json:"serving"`
	// Directories are by session.
	Directories map[string]Directory `json:"directories"`
}

// Directory is what a session asks of its directory without waiting.
type Directory struct {
	Branch  string `json:"branch"`
	Deleted bool   `json:"deleted"`
}

// SyncResult is the machine's sessions.
type SyncResult struct {
	Running []Running `json:"running"`
	// Pending have ended, and left a verdict.
	Pending []string `json:"pending"`
}

// Running is what a session's state file needs.
type Running struct {
	Place
	URL       string `json:"url"`
	StartedAt int64  `json:"startedAt"`
	// Progress differs after anything that may have discarded a picture for good.
	Progress string `json:"progress"`
}

// VerdictRequest asks for a verdict twice. The first time only looks, and may be held. The second counts as delivery,
// and comes once the relay has the pictures and has saved a [home.Handover].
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
