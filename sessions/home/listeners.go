package home

import (
	"os"
)

// Listener names the agent's conversation that is to be woken for a review's verdicts. A session has at most one.
type Listener struct {
	Conversation string   `json:"conversation"` // the id that the agent's client gives the conversation
	Who          Identity `json:"session"`
	ReviewID     string   `json:"reviewId"`
	// HookPID is the newest hook process that waits for a verdict. Older hook processes exit.
	HookPID int `json:"hookPid,omitempty"`
	// WokenFor is the SentAt of the last verdict for which the conversation was woken.
	WokenFor int64 `json:"wokenFor,omitempty"`
}

// Listeners returns a conversation's listeners. It writes nothing to disk.
func (h Home) Listeners(conversation string) (found []Listener) {
	for _, id := range idsIn(h.path("listeners")) {
		if listener, err := readJSON[Listener](h.listenerPath(id)); err == nil && listener.Conversation == conversation {
			found = append(found, listener)
		}
	}
	return found
}

// UpdateListener calls change with a session's listener, and saves the result if change returns true. It reports
// whether it saved. The zero Listener means that there is none.
func (h Home) UpdateListener(id string, change func(*Listener) bool) (changed bool, err error) {
	if err := os.MkdirAll(h.path("listeners"), dirMode); err != nil {
		return false, err
	}
	err = h.withLock("listeners.lock", func() error {
		listener, _ := readJSON[Listener](h.listenerPath(id)) // A damaged file counts as no listener.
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
