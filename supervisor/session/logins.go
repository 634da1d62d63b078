package session

// Keeping a repository's logins from one session to the next, when asked to.

import (
	"context"
	"encoding/json"
	"maps"
	"net"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"gloss/browser"
	"gloss/sessions/home"
	"gloss/supervisor/ledger"
)

// loginWatch is what a window last stored. Only its changes since are written,
// so that a session left open in one worktree does not undo a login in another.
type loginWatch struct {
	mu       sync.Mutex
	watching bool
	last     map[string]home.Login // by host
	version  int                   // raised when last is, so that a slow reading is not taken for a newer one
}

// switchLogins turns the repository's switch on, or turns it off and deletes what was kept.
func (s *Session) switchLogins(on bool) (err error) {
	if on {
		err = s.Home.StartKeepingLogins(s.who)
	} else {
		err = s.Home.ForgetLogins(s.who)
	}
	if err != nil {
		return ledger.SaveError(err)
	}
	return nil
}

// restoreLogins runs before a new window's first page.
func (s *Session) restoreLogins(ctx context.Context, w *window, first *browser.Tab) {
	logins, on, err := s.Home.ReadLogins(s.who)
	if on {
		var cookies []browser.Cookie
		local := browser.LocalStorage{}
		for _, login := range logins.Hosts {
			maps.Copy(local, login.Storage)
			for _, cookie := range login.Cookies {
				if json.Valid([]byte(cookie)) {
					cookies = append(cookies, browser.Cookie(cookie))
				}
			}
		}
		w.context.WatchStorage(ctx)
		w.logins.watching, w.logins.last = true, logins.Hosts
		err = first.RestoreLogin(ctx, cookies, local)
	}
	if err != nil {
		s.log.Warn().Err(err).Msg("could not restore the logins")
	}
}

// useLogins brings the window in step with the switch, and counts as a use of its hosts' logins.
// asked says that this session has just turned the switch on, so that all it has now is to be kept.
func (s *Session) useLogins(w *window, asked bool) {
	w.logins.mu.Lock()
	if asked && !w.logins.watching {
		w.logins.watching, w.logins.last = true, nil
	}
	w.logins.mu.Unlock()
	s.storeLogins(w, true)
}

// syncLogins stores what has changed. No event tells of a cookie set by script, so it is called every second.
func (s *Session) syncLogins(w *window) { s.storeLogins(w, false) }

func (s *Session) storeLogins(w *window, used bool) {
	on := s.Home.KeepsLogins(s.who)
	s.mu.Lock()
	hosts := s.kept.Hosts
	if s.keepLogin != on {
		s.keepLogin = on
		s.showLocked()
	}
	s.mu.Unlock()

	watch := &w.logins
	watch.mu.Lock()
	version := watch.version
	watch.watching = watch.watching && on
	watch.mu.Unlock()
	if !on {
		return
	}
	current, err := w.readLogins(hosts)
	watch.mu.Lock()
	defer watch.mu.Unlock()
	switch {
	case err != nil || watch.version != version:
		return
	case !watch.watching: // Another session turned the switch on.
		watch.watching = true
	case used || !sameLogins(watch.last, current):
		if err := s.mergeLogins(w, watch.last, current); err != nil {
			s.log.Error().Err(err).Msg("could not save the logins")
			return
		}
	}
	watch.last = mergedMaps(watch.last, current)
	watch.version++
}

// readLogins is what the window has now for each host, but for public ones whose certificate is not known yet.
func (w *window) readLogins(hosts []string) (map[string]home.Login, error) {
	brief, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	w.context.WatchStorage(brief) // A frozen page must not keep the cookies from being read.
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	cookies, err := w.context.Cookies(ctx)
	local := w.context.LocalStorage()
	logins := map[string]home.Login{}
	for _, host := range hosts {
		if isPublic(host) && w.context.CertStatus(host) == browser.CertUnknown {
			continue
		}
		login := home.Login{Cookies: map[string]string{}, Storage: browser.LocalStorage{}}
		for _, cookie := range cookies {
			if key, ok := cookieKey(cookie, host); ok {
				login.Cookies[key] = string(cookie)
			}
		}
		for origin, items := range local {
			if parsed, err := url.Parse(origin); err == nil && parsed.Hostname() == host {
				login.Storage[origin] = items
			}
		}
		logins[host] = login
	}
	return logins, err
}

func (s *Session) mergeLogins(w *window, before, after map[string]home.Login) error {
	return s.Home.UpdateLogins(s.who, func(stored *home.Logins) {
		for host, current := range after {
			// Whoever answered may not be that host, and what it set is not to be trusted another day.
			if isPublic(host) && w.context.CertStatus(host) == browser.CertInvalid {
				delete(stored.Hosts, host)
				continue
			}
			login := stored.Hosts[host]
			login.UsedAt = now()
			login.Cookies = withChanges(login.Cookies, before[host].Cookies, current.Cookies)
			login.Storage = mergedMaps(login.Storage, nil)
			for origin, items := range current.Storage {
				login.Storage[origin] = withChanges(login.Storage[origin], before[host].Storage[origin], items)
			}
			stored.Hosts[host] = login
		}
	})
}

func sameLogins(last, current map[string]home.Login) bool {
	for host, login := range current {
		if !reflect.DeepEqual(login, last[host]) {
			return false
		}
	}
	return true
}

// withChanges is stored, with what differs between before and after.
func withChanges(stored, before, after map[string]string) map[string]string {
	stored = mergedMaps(stored, nil)
	for key := range before {
		if _, kept := after[key]; !kept {
			delete(stored, key)
		}
	}
	for key, value := range after {
		if old, had := before[key]; !had || old != value {
			stored[key] = value
		}
	}
	return stored
}

// mergedMaps is a new map, never nil, with b's entries over a's.
func mergedMaps[V any](a, b map[string]V) map[string]V {
	merged := map[string]V{}
	maps.Copy(merged, a)
	maps.Copy(merged, b)
	return merged
}

// cookieKey tells one cookie from another, if it is one that host is sent.
func cookieKey(cookie browser.Cookie, host string) (string, bool) {
	var c struct {
		Name, Domain, Path string
		PartitionKey       json.RawMessage
	}
	if json.Unmarshal(cookie, &c) != nil {
		return "", false
	}
	domain := strings.Trim(c.Domain, "[]")
	ours := domain == host || strings.HasPrefix(domain, ".") && strings.HasSuffix("."+host, domain)
	return strings.Join([]string{c.Name, c.Domain, c.Path, string(c.PartitionKey)}, ";"), ours
}

// isPublic reports whether a host is one for which a valid certificate can be had.
func isPublic(host string) bool {
	if ip := net.ParseIP(host); ip != nil {
		return !ip.IsLoopback() && !ip.IsPrivate() && !ip.IsLinkLocalUnicast()
	}
	dot := strings.LastIndex(host, ".")
	return dot >= 0 && !slices.Contains([]string{".localhost", ".local", ".test", ".internal"}, host[dot:])
}
