package home

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// SupervisorFile is supervisor.json: how to reach the control port.
type SupervisorFile struct {
	PID      int    `json:"pid"`
	Port     int    `json:"port"`
	Token    string `json:"token"`
	Version  string `json:"version"`
	Protocol int    `json:"protocol"`
	Program  string `json:"program"`
	Detached bool   `json:"detached"` // started by a command, not by a service manager or by hand
}

// NewToken is 256 random bits.
func NewToken() string { return randomHex(32) }

// NewName is a short random id, long enough to be unique.
func NewName() string { return randomHex(8) }

func randomHex(bytes int) string {
	random := make([]byte, bytes)
	rand.Read(random)
	return hex.EncodeToString(random)
}

// Lock is the exclusive right to change a home's files.
//
// It consists of two file locks. The first elects the supervisor. The second is taken only after every file that names
// a port has been rewritten, so while it is held, no command sends a token to a dead supervisor's port. Commands test
// only the second lock, so they never interfere with an election.
type Lock struct {
	home             Home
	elected, serving *flock.Flock
}

// TryLock takes the supervisor's lock. It returns nil if another process holds the lock.
func (h Home) TryLock() (*Lock, error) {
	lock := &Lock{home: h, elected: h.flock("supervisor.lock"), serving: h.flock("serving.lock")}
	if held, err := lock.elected.TryLock(); !held {
		return nil, err
	}
	return lock, nil
}

// Serve tells commands that the supervisor is running, and that the state files are current.
func (l *Lock) Serve(file SupervisorFile) error {
	if err := writeJSON(l.home.supervisorPath(), file); err != nil {
		return err
	}
	return l.serving.Lock()
}

// StopServing tells commands that the supervisor is stopping. Call it before closing any port.
func (l *Lock) StopServing() error {
	return errors.Join(l.serving.Unlock(), remove(l.home.supervisorPath()))
}

// Deleted reports whether the lock's file has been deleted, for example with the whole home. Another supervisor can
// then be elected.
func (l *Lock) Deleted() bool { return lockedFileIsGone(l.elected) }

// Release lets another supervisor start.
func (l *Lock) Release() error { return errors.Join(l.serving.Unlock(), l.elected.Unlock()) }

// Supervisor is the supervisor that is serving now, if there is one.
func (h Home) Supervisor() (SupervisorFile, bool) {
	probe := h.flock("serving.lock", flock.SetFlag(os.O_RDONLY))
	if free, err := probe.TryRLock(); free || err != nil {
		_ = probe.Close() // Nothing was written.
		return SupervisorFile{}, false
	}
	file, err := readJSON[SupervisorFile](h.supervisorPath())
	return file, err == nil
}

// WriteHeartbeat records that the sessions were alive at this time.
func (h Home) WriteHeartbeat() error {
	return os.WriteFile(h.path("heartbeat"), []byte(time.Now().Format(time.RFC3339)+"\n"), fileMode)
}

// LastHeartbeat is when sessions were last known to be running. It is the zero time if there never was a session.
func (h Home) LastHeartbeat() time.Time { return modified(h.path("heartbeat")) }

func (h Home) supervisorPath() string { return h.path("supervisor.json") }
