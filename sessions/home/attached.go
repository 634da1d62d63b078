package home

// On a machine that a desktop has attached: what its relay and its commands know of the sessions there.

import (
	"errors"
	"os"
)

// Relay is the home of this machine's `gloss relay`, which is elected and found there as a supervisor is.
// Its review folders hold only copies of pictures.
func (h Home) Relay() Home { return Home(h.path("relay")) }

// MachineID is the random id by which desktops tell this home from others. It is made when it is first asked for.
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

// SetMachineID has this home stand in for an earlier one, such as that of a container which has been rebuilt.
func (h Home) SetMachineID(id string) error { return writeDurably(h.machineIDPath(), []byte(id+"\n")) }

// DesktopSession is a session that runs, or ran, on the desktop. It is as the relay last heard of it.
type DesktopSession struct {
	// State is its state file while it runs. The next relay takes the same port and token, if it can.
	State   StateFile `json:"state"`
	Running bool      `json:"running"`
	// Pending says that it has ended, and left a verdict.
	Pending bool `json:"pending"`
}

// SaveDesktopSession is for the relay alone.
func (h Home) SaveDesktopSession(id string, session DesktopSession) error {
	return save(h.desktopSessionPath(id), session)
}

// DesktopSession reports whether this id's current or latest review is on the desktop.
func (h Home) DesktopSession(id string) (DesktopSession, bool) {
	session, err := load[DesktopSession](h.desktopSessionPath(id))
	return session, err == nil && !h.HasRecord(id)
}

// DesktopSessionIDs lists those that have been saved.
func (h Home) DesktopSessionIDs() []string { return idsIn(h.Relay().path("desktop")) }

// RemoveDesktopSession removes all that this machine has of it, copies of its pictures included.
func (h Home) RemoveDesktopSession(id string) error {
	return errors.Join(remove(h.desktopSessionPath(id)), h.RemoveHandover(id), os.RemoveAll(h.Relay().ReviewsDir(id)))
}

// Handover names a verdict that the desktop may count as delivered, though no agent is known to have it yet.
// For as long as it is on disk the desktop gives that verdict again, even once its session has ended.
type Handover struct {
	ReviewID string `json:"reviewId"`
	Round    int    `json:"round"`
}

// SaveHandover comes before asking the desktop to deliver.
func (h Home) SaveHandover(id string, handover Handover) error {
	return save(h.Relay().pendingVerdictPath(id), handover)
}

// Handover is zero if there is none, or it is older than [GracePeriod].
func (h Home) Handover(id string) (handover Handover) {
	if h.Relay().HasPendingVerdict(id) {
		handover, _ = load[Handover](h.Relay().pendingVerdictPath(id)) // It is zero with an error.
	}
	return handover
}

// RemoveHandover records that the agent has the verdict, or no longer wants it.
func (h Home) RemoveHandover(id string) error { return h.Relay().DropPendingVerdict(id) }

func (h Home) machineIDPath() string { return h.Relay().path("machine") }

func (h Home) desktopSessionPath(id string) string { return h.Relay().path("desktop", id+".json") }
