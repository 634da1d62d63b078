package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Logins holds the saved logins of a repository's sessions. The file exists only while keeping logins is turned on.
type Logins struct {
	Hosts map[string]Login `json:"hosts"`
}

// Login is the saved login for one host. Logins are stored by host because cookies do not distinguish ports.
type Login struct {
	UsedAt int64 `json:"usedAt"`
	// Cookies holds each cookie as DevTools JSON, under a key that does not depend on the cookie's value.
	Cookies map[string]string `json:"cookies,omitempty"`
	// Storage is localStorage, by origin.
	Storage map[string]map[string]string `json:"localStorage,omitempty"`
	// Databases holds the small IndexedDB databases, by origin and name, as the browser package serializes them.
	Databases map[string]map[string]string `json:"indexedDB,omitempty"`
}

// Repository identifies a set of logins. It is resolved in advance, so that the project's files are never read under
// the logins lock.
type Repository struct {
	id   string
	from Identity
}

// Repository returns the repository that the session's directory belongs to.
func (i Identity) Repository() Repository { return Repository{id: i.RepositoryID(), from: i} }

// ReadLogins returns the repository's unexpired logins, and whether keeping logins is turned on. An unreadable file is
// set aside, and the session gets a notice.
func (h Home) ReadLogins(repo Repository) (logins Logins, on bool, err error) {
	err = h.withLoginsLock(func() (err error) {
		logins, on, err = h.readLoginsLocked(repo)
		return err
	})
	return logins, on, err
}

// UpdateLogins reads, changes and saves the repository's logins atomically. It does nothing while keeping logins is
// turned off, so a save never restores what `gloss forget` deleted. change gets a non-nil Hosts, and must not call
// methods of h.
func (h Home) UpdateLogins(repo Repository, change func(*Logins)) error {
	return h.withLoginsLock(func() error {
		logins, on, err := h.readLoginsLocked(repo)
		if !on {
			return err
		}
		if logins.Hosts == nil {
			logins.Hosts = map[string]Login{}
		}
		change(&logins)
		return save(h.loginsPath(repo.id), logins)
	})
}

// StartKeepingLogins turns on keeping logins for the repository. Logins that are already saved stay.
func (h Home) StartKeepingLogins(repo Repository) error {
	return h.withLoginsLock(func() error {
		if h.KeepsLogins(repo) {
			return nil
		}
		return save(h.loginsPath(repo.id), Logins{})
	})
}

// ForgetLogins deletes the repository's logins, which also turns off keeping them.
func (h Home) ForgetLogins(repo Repository) error {
	return h.withLoginsLock(func() error {
		if repo.from.IsRemote() {
			return remove(h.loginsPath(repo.id))
		}
		// If the directory was a repository's root and has been renamed, there is no .git left to give its id.
		formerID := digest(filepath.Join(repo.from.Dir, ".git"))
		return errors.Join(remove(h.loginsPath(repo.id)), remove(h.loginsPath(formerID)))
	})
}

// KeepsLogins reports whether keeping logins is turned on for the repository.
func (h Home) KeepsLogins(repo Repository) bool { return exists(h.loginsPath(repo.id)) }

func (h Home) forgetAllLogins() error {
	return h.withLoginsLock(func() error { return os.RemoveAll(h.path("logins")) })
}

// pruneLogins drops each host's login that has gone unused for [Retention].
func (h Home) pruneLogins(now time.Time) error {
	return h.withLoginsLock(func() (err error) {
		for _, id := range idsIn(h.path("logins")) {
			if logins, unreadable := load[Logins](h.loginsPath(id)); unreadable == nil && logins.dropUnused(now) {
				err = errors.Join(err, save(h.loginsPath(id), logins))
			}
		}
		return err
	})
}

func (h Home) readLoginsLocked(repo Repository) (logins Logins, on bool, err error) {
	path := h.loginsPath(repo.id)
	logins, err = load[Logins](path)
	if err = h.setAsideIfUnreadable(repo.from.ID(), path, err); errors.Is(err, fs.ErrNotExist) {
		return Logins{}, false, nil
	}
	logins.dropUnused(time.Now())
	return logins, err == nil, err
}

// withLoginsLock runs do while no other process or goroutine uses the login files.
func (h Home) withLoginsLock(do func() error) error {
	return h.withLock("logins.lock", do)
}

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
