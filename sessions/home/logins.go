package home

import (
	"errors"
	"io/fs"
	"time"
)

// Logins is what a repository's sessions stay logged in with. Its file exists while the switch is on.
type Logins struct {
	Hosts map[string]Login `json:"hosts"`
}

// Login is one host's share. Cookies know no ports, so the host is the unit.
type Login struct {
	UsedAt int64 `json:"usedAt"`
	// Cookies are JSON as DevTools gives it, under a key that is the same for every value of one cookie.
	Cookies map[string]string `json:"cookies,omitempty"`
	// Storage is localStorage, by origin.
	Storage map[string]map[string]string `json:"localStorage,omitempty"`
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
	for host, login := range l.Hosts {
		if now.Sub(time.UnixMilli(login.UsedAt)) > Retention {
			delete(l.Hosts, host)
			dropped = true
		}
	}
	return dropped
}

func (h Home) loginsPath(repositoryID string) string { return h.path("logins", repositoryID+".json") }
