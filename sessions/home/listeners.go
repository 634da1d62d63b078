package home

import (
	"os"
)

// Listener names the agent's conversation that is to be woken for a review's verdicts. A session has at most one.
type Listener struct {
	Conversation string   `json:"conversation"` // the id that the agent's client gives it
	Who          Identity `json:"session"`
	ReviewID     string   `json:"reviewId"`
	// HookPID is the newest hook process that waits for it. Older ones give way.
	HookPID int `json:"hookPid,omitempty"`
	// WokenFor is the SentAt of the last verdict that it was woken for.
	WokenFor int64 `json:"wokenFor,omitempty"`
}

// Listeners are a conversation's. It writes nothing.
func (h Home) Listeners(conversation string) (found []Listener) {
	for _, id := range idsIn(h.path("listeners")) {
		if listener, err := readJSON[Listener](h.listenerPath(id)); err == nil && listener.Conversation == conversation {
			found = append(found, listener)
		}
	}
	return found
}

// UpdateListener saves what change makes of a session's listener, if change returns true, and reports whether it did.
// The zero value stands for no listener.
func (h Home) UpdateListener(id string, change func(*Listener) bool) (changed bool, err error) {
	if err := os.MkdirAll(h.path("listeners"), dirMode); err != nil {
		return false, err
	}
	err = h.withLock("listeners.lock", func() error {
		listener, _ := readJSON[Listener](h.listenerPath(id)) // A damaged one counts as none.
		switch changed = change(&listener); {
		case !changed:
			return nil
		case listener.Conversation == "":
			return remove(h.listenerPath(id))
		}
		return writeJSON(h.listenerPath(id), listener)
	})
	return changed && err == nil, err
}

func (h Home) listenerPath(id string) string { return h.path("listeners", id+".json") }
