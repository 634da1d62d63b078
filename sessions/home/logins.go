package home

import (
	"encoding/json"
	"errors"
	"io/fs"
	"time"
)

// Logins is what a repository's sessions stay logged in with. Its file exists while the switch is on.
type Logins struct {
	Origins map[string]Login `json:"origins"`
}

// Login is one origin's share.
type Login struct {
	UsedAt  int64             `json:"usedAt"`
	Cookies []json.RawMessage `json:"cookies,omitempty"` // as DevTools gives them
	Storage map[string]string `json:"localStorage,omitempty"`
}

// ReadLogins gives the repository's logins that are not too old, and whether it keeps any.
// An unreadable file is set aside, with a notice to the session.
func (h Home) ReadLogins(who Identity) (logins Logins, on bool, err error) {
	path := h.loginsPath(who.RepositoryID())
	logins, err = load[Logins](path)
	if err = h.setAsideIfUnreadable(who.ID(), path, err); errors.Is(err, fs.ErrNotExist) {
		return Logins{}, false, nil
	}
	logins.dropUnused(time.Now())
	return logins, err == nil, err
}

// SaveLogins replaces the repository's logins, and so turns the switch on.
func (h Home) SaveLogins(who Identity, logins Logins) error {
	return save(h.loginsPath(who.RepositoryID()), logins)
}

// ForgetLogins deletes the repository's logins, and so turns the switch off.
func (h Home) ForgetLogins(who Identity) error { return remove(h.loginsPath(who.RepositoryID())) }

// KeepsLogins reports whether the repository's switch is on.
func (h Home) KeepsLogins(who Identity) bool { return exists(h.loginsPath(who.RepositoryID())) }

func (l *Logins) dropUnused(now time.Time) (dropped bool) {
	for origin, login := range l.Origins {
		if now.Sub(time.UnixMilli(login.UsedAt)) > Retention {
			delete(l.Origins, origin)
			dropped = true
		}
	}
	return dropped
}

func (h Home) loginsPath(repositoryID string) string { return h.path("logins", repositoryID+".json") }
