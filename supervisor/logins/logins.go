// Package logins owns the copying of a repository's logins between its file and one session's browser context.
// The file has a lock of its own, in [home.Home.UpdateLogins].
package logins

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"sync"
	"time"

	"gloss/browser"
	"gloss/sessions/home"
)

// Jar is a browser context's cookies and storage. See [browser.Context].
type Jar interface {
	Cookies(ctx context.Context) ([]browser.Cookie, error)
	WatchStorage(ctx context.Context)
	LocalStorage() browser.LocalStorage
	Databases(ctx context.Context) browser.Databases
	CertStatus(host string) browser.CertStatus
}

// Page is a new window's first tab.
type Page interface {
	RestoreLogin(ctx context.Context, cookies []browser.Cookie, local browser.LocalStorage, databases browser.Databases) error
}

// Keeper stores only what its context has changed, so that a session left open in one worktree does not undo a login in another.
type Keeper struct {
	home       home.Home
	repository func() (home.Repository, error)

	mu       sync.Mutex            // never held during a call to the browser
	jar      Jar                   // nil before the first window
	watching bool                  // whether last is valid
	last     map[string]home.Login // by host: what the jar held when it was last stored
	version  int                   // incremented when last changes, so that a slow read cannot overwrite newer data
}

// NewKeeper returns a Keeper for a repository. While repository returns an error, keeping logins counts as turned off.
func NewKeeper(h home.Home, repository func() (home.Repository, error)) *Keeper {
	return &Keeper{home: h, repository: repository}
}

// On reports whether keeping logins is turned on for the repository.
func (k *Keeper) On() bool {
	_, on := k.switchedOn()
	return on
}

func (k *Keeper) switchedOn() (home.Repository, bool) {
	repo, err := k.repository()
	return repo, err == nil && k.home.KeepsLogins(repo)
}

// Switch turns keeping logins on or off for the repository. Turning it off deletes the saved logins.
func (k *Keeper) Switch(on bool) error {
	repo, err := k.repository()
	switch {
	case err != nil:
		return err
	case on:
		return k.home.StartKeepingLogins(repo)
	}
	return k.home.ForgetLogins(repo)
}

// Restore puts the saved logins into a new window before its first page loads, and tracks its jar from then on.
func (k *Keeper) Restore(ctx context.Context, jar Jar, first Page) error {
	var kept home.Logins
	var on bool
	repo, err := k.repository()
	if err == nil {
		kept, on, err = k.home.ReadLogins(repo)
	}
	if on {
		var cookies []browser.Cookie
		local, databases := browser.LocalStorage{}, browser.Databases{}
		for _, login := range kept.Hosts {
			maps.Copy(local, login.Storage)
			maps.Copy(databases, login.Databases)
			for _, cookie := range login.Cookies {
				if json.Valid([]byte(cookie)) {
					cookies = append(cookies, browser.Cookie(cookie))
				}
			}
		}
		jar.WatchStorage(ctx)
		err = first.RestoreLogin(ctx, cookies, local, databases)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.jar, k.watching, k.last = jar, on, kept.Hosts
	k.version++
	return err
}

// KeepAll makes the next save store everything in the jar. Call it when this session has just turned on keeping logins.
func (k *Keeper) KeepAll() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.watching {
		k.watching, k.last = true, nil
	}
}

// SaveChanges stores what has changed for these hosts. Call it often, because no event reports a cookie that a script sets.
func (k *Keeper) SaveChanges(hosts []string) error { return k.save(hosts, false) }

// MarkUsed is [Keeper.SaveChanges], and also restarts these hosts' retention period.
func (k *Keeper) MarkUsed(hosts []string) error { return k.save(hosts, true) }

func (k *Keeper) save(hosts []string, used bool) error {
	repo, on := k.switchedOn()
	k.mu.Lock()
	jar, version := k.jar, k.version
	k.watching = k.watching && on
	k.mu.Unlock()
	if !on || jar == nil {
		return nil
	}
	current, ok := read(jar, hosts)

	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case !ok || k.version != version:
		return nil
	case !k.watching: // Another session turned on keeping logins.
		k.watching = true
	case used || !sameLogins(k.last, current.logins):
		if err := k.home.UpdateLogins(repo, func(stored *home.Logins) { merge(stored, k.last, current) }); err != nil {
			return err
		}
	}
	k.last = mergedMaps(k.last, current.logins)
	k.version++
	return nil
}

// reading is what a jar held at one moment.
type reading struct {
	logins map[string]home.Login // by host
	// untrusted are public hosts with an invalid certificate, whose responses may have come from an impostor.
	untrusted map[string]bool
}

// read returns the jar's logins for these hosts, except public hosts whose certificate status is not known yet. It fails
// if the browser has exited or does not respond.
func read(jar Jar, hosts []string) (reading, bool) {
	brief, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	jar.WatchStorage(brief) // A frozen page must not keep the cookies from being read.
	databases := jar.Databases(brief)
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	cookies, err := jar.Cookies(ctx)
	local := jar.LocalStorage()
	found := reading{logins: map[string]home.Login{}, untrusted: map[string]bool{}}
	for _, host := range hosts {
		if isPublic(host) {
			status := jar.CertStatus(host)
			if status == browser.CertUnknown {
				continue
			}
			found.untrusted[host] = status == browser.CertInvalid
		}
		login := home.Login{Cookies: map[string]string{}, Storage: atHost(local, host), Databases: atHost(databases, host)}
		for _, cookie := range cookies {
			if key, ok := cookieKey(cookie, host); ok {
				login.Cookies[key] = string(cookie)
			}
		}
		found.logins[host] = login
	}
	return found, err == nil
}

// atHost picks the origins of one host.
func atHost(byOrigin map[string]map[string]string, host string) map[string]map[string]string {
	picked := map[string]map[string]string{}
	for origin, items := range byOrigin {
		if parsed, err := url.Parse(origin); err == nil && parsed.Hostname() == host {
			picked[origin] = items
		}
	}
	return picked
}
