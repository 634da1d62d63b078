package home

import (
	"errors"
	"fmt"
	"path/filepath"

	"gloss/sessions"
)

// StateFile is sessions/<id>.json: how to reach a running session. Other programs read it.
type StateFile struct {
	PID   int    `json:"pid"`
	Port  int    `json:"port"`
	Token string `json:"token"`
	Identity
	URL       string `json:"url"`
	StartedAt int64  `json:"startedAt"`
}

// StatePath is where a session's state file is, or would be.
func (h Home) StatePath(id string) string { return h.path("sessions", id+".json") }

// WriteState writes a session's state file, which lets commands find it.
func (h Home) WriteState(state StateFile) error { return writeJSON(h.StatePath(state.ID()), state) }

// ReadState reads a state file, which a dead supervisor may have left behind.
func (h Home) ReadState(id string) (StateFile, error) { return readJSON[StateFile](h.StatePath(id)) }

// RemoveState deletes a session's state file, if it has one.
func (h Home) RemoveState(id string) error { return remove(h.StatePath(id)) }

// StateIDs lists the sessions that have a state file.
func (h Home) StateIDs() []string { return idsIn(h.path("sessions")) }

// Launch is how to start a session's browser. It comes from `gloss open`,
// because a service may have started with no desktop.
type Launch struct {
	Browsers []string          `json:"browsers"` // to try in order
	Headless bool              `json:"headless,omitempty"`
	CDPPort  int               `json:"cdpPort,omitempty"`
	Desktop  map[string]string `json:"desktop,omitempty"` // DISPLAY and similar environment variables
	// Remote is set for another machine's pages, whose browser must send all traffic through the proxy.
	Remote bool `json:"remote,omitempty"`
}

// OpenRequest holds the arguments of `gloss open`. It is passed as a private file, so that the supervisor never accepts
// a program's path over HTTP.
type OpenRequest struct {
	Identity
	URL       string `json:"url"`
	Raise     bool   `json:"raise,omitempty"` // keep a running session on its page; use URL only for a new session
	Launch    Launch `json:"launch"`
	Agent     string `json:"agent,omitempty"`
	Client    string `json:"client,omitempty"`    // the agent's name, unless this or an earlier open set Agent
	KeepLogin *bool  `json:"keepLogin,omitempty"` // unset leaves the repository's choice as it is
	Live      *bool  `json:"live,omitempty"`      // unset leaves the review as it is
}

// WriteRequest writes the request file. It returns the name to send to the supervisor, and a function that removes the file.
func (h Home) WriteRequest(request OpenRequest) (name string, discard func(), err error) {
	name = request.ID() + "-" + NewName()
	path := h.requestPath(name)
	return name, func() { _ = remove(path) }, writeJSON(path, request) // A leftover file is pruned later.
}

// ReadRequest reads the request that WriteRequest gave this name.
func (h Home) ReadRequest(name string) (OpenRequest, error) {
	return readJSON[OpenRequest](h.requestPath(filepath.Base(name)))
}

func (h Home) requestPath(name string) string { return h.path("requests", name+".json") }

// SessionRecord holds what is needed to resume a session after an interruption. It exists from open until the session ends.
type SessionRecord struct {
	Identity
	Launch      Launch   `json:"launch"`
	Port        int      `json:"port"`
	Token       string   `json:"token"`
	StartedAt   int64    `json:"startedAt"`
	URL         string   `json:"url"`             // the URL last given to open, with credentials masked
	Page        string   `json:"page"`            // the window's current address; the only one stored unmasked
	Hosts       []string `json:"hosts,omitempty"` // every host that was given to open
	Agent       string   `json:"agent,omitempty"`
	Viewport    string   `json:"viewport,omitempty"`
	Width       int      `json:"width,omitempty"` // the custom width that the reviewer chose
	ColorScheme string   `json:"colorScheme,omitempty"`
	Boot        string   `json:"boot,omitempty"` // identifies the machine's boot, to detect a restart
	// MaskedPage is Page as the agent sees it, if that differs. It records which parameters came from secret fields.
	MaskedPage string              `json:"maskedPage,omitempty"`
	AddressKey sessions.AddressKey `json:"addressKey,omitempty"`
	// FirstReview is the [Folder.Number] of the session's first review. Earlier reviews belong to earlier sessions.
	FirstReview int `json:"firstReview,omitempty"`
	// WindowlessSince is when the session came back without its window; 0 while it has one.
	WindowlessSince int64 `json:"windowlessSince,omitempty"`
}

// Check validates a record that was read from disk.
func (r *SessionRecord) Check() error {
	if !filepath.IsAbs(r.Dir) || r.Token == "" || r.Page == "" || r.Port < 1 || r.Port > 65535 {
		return errors.New("it lacks its directory, page, port or token")
	}
	return nil
}

// SaveRecord saves a session's record.
func (h Home) SaveRecord(record SessionRecord) error { return save(h.recordPath(record.ID()), record) }

// ReadRecord reads a session's record. An unreadable record is set aside.
func (h Home) ReadRecord(id string) (SessionRecord, error) {
	path := h.recordPath(id)
	record, err := load[SessionRecord](path)
	if err == nil && record.ID() != id {
		err = damaged(path, fmt.Errorf("it describes session %s", record.ID()))
	}
	return record, h.setAsideIfUnreadable(id, path, err)
}

// HasRecord reports whether a session is running or interrupted.
func (h Home) HasRecord(id string) bool { return exists(h.recordPath(id)) }

// RecordIDs lists the sessions that are running or interrupted.
func (h Home) RecordIDs() []string { return idsIn(h.path("kept")) }

// EndSession removes a session's record and state file. Its reviews stay, and the latest one's retention period starts now.
func (h Home) EndSession(id string) error {
	if folder, ok := h.LatestReview(id); ok && h.HasRecord(id) {
		folder.touch()
	}
	return errors.Join(remove(h.recordPath(id)), h.RemoveState(id))
}

func (h Home) recordPath(id string) string { return h.path("kept", id+".json") }
