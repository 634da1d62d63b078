package home

// The files on a machine that a desktop has attached: what the relay and the commands know about the desktop's sessions.

import (
	"errors"
	"os"
)

// Relay is the home of this machine's `gloss relay`, which uses the same lock and discovery files as a supervisor. Its
// review folders hold only copies of pictures.
func (h Home) Relay() Home { return Home(h.path("relay")) }

// MachineID is the random id by which desktops identify this home. It is created on first use.
func (h Home) MachineID() (id string, err error) {
	err = h.Relay().withLock("machine.lock", func() error {
		if id = firstLine(h.machineIDPath()); IsID(id) {
			return nil
		}
		id = NewName()
		return h.SetMachineID(id)
	})
	return id, err
}

// WasAttached reports whether a desktop has ever attached this machine.
func (h Home) WasAttached() bool { return exists(h.machineIDPath()) }

// SetMachineID gives this home the id of an earlier one, such as the home of a container that has been rebuilt.
func (h Home) SetMachineID(id string) error { return writeDurably(h.machineIDPath(), []byte(id+"\n")) }

// DesktopSession is the relay's latest information about a session that runs, or ran, on the desktop.
type DesktopSession struct {
	// State is the session's state file while it runs. The next relay reuses the port and token, if it can.
	State   StateFile `json:"state"`
	Running bool      `json:"running"`
	// Pending is true if the session has ended with a verdict that no agent has collected.
	Pending bool `json:"pending"`
}

// SaveDesktopSession saves a session's information. Only the relay may call it.
func (h Home) SaveDesktopSession(id string, session DesktopSession) error {
	return save(h.desktopSessionPath(id), session)
}

// DesktopSession returns the saved information, and reports whether the session's current or latest review is on the desktop.
func (h Home) DesktopSession(id string) (DesktopSession, bool) {
	session, err := load[DesktopSession](h.desktopSessionPath(id))
	return session, err == nil && !h.HasRecord(id)
}

// DesktopSessionIDs lists the ids of the saved desktop sessions.
func (h Home) DesktopSessionIDs() []string { return idsIn(h.Relay().path("desktop")) }

// RemoveDesktopSession removes this machine's files for a desktop session, including the copies of its pictures.
func (h Home) RemoveDesktopSession(id string) error {
	return errors.Join(remove(h.desktopSessionPath(id)), h.RemoveHandover(id), os.RemoveAll(h.Relay().ReviewsDir(id)))
}

// Handover identifies a verdict that the desktop may consider delivered, although no agent is known to have received
// it. While the handover is on disk, the desktop sends that verdict again, even after its session has ended.
type Handover struct {
	ReviewID string `json:"reviewId"`
	Round    int    `json:"round"`
}

// SaveHandover must be called before asking the desktop to deliver the verdict.
func (h Home) SaveHandover(id string, handover Handover) error {
	return save(h.Relay().pendingVerdictPath(id), handover)
}

// Handover returns the session's handover, or the zero value if there is none or it is older than [GracePeriod].
func (h Home) Handover(id string) (handover Handover) {
	if h.Relay().HasPendingVerdict(id) {
		handover, _ = load[Handover](h.Relay().pendingVerdictPath(id)) // On error it is the zero value.
	}
	return handover
}

// RemoveHandover records that the agent has the verdict, or no longer wants it.
func (h Home) RemoveHandover(id string) error { return h.Relay().DropPendingVerdict(id) }

func (h Home) machineIDPath() string { return h.Relay().path("machine") }

func (h Home) desktopSessionPath(id string) string { return h.Relay().path("desktop", id+".json") }
