package logins

import (
	"encoding/json"
	"maps"
	"net"
	"reflect"
	"slices"
	"strings"
	"time"

	"gloss/browser"
	"gloss/sessions/home"
)

// merge applies the changes between before and after to stored.
func merge(stored *home.Logins, before map[string]home.Login, after reading) {
	for host, current := range after.logins {
		if after.untrusted[host] {
			delete(stored.Hosts, host)
			continue
		}
		login := stored.Hosts[host]
		login.UsedAt = time.Now().UnixMilli()
		login.Cookies = withChanges(login.Cookies, before[host].Cookies, current.Cookies)
		login.Storage = withChangesByOrigin(login.Storage, before[host].Storage, current.Storage)
		login.Databases = withChangesByOrigin(login.Databases, before[host].Databases, current.Databases)
		stored.Hosts[host] = login
	}
}

func sameLogins(last, current map[string]home.Login) bool {
	for host, login := range current {
		if !reflect.DeepEqual(login, last[host]) {
			return false
		}
	}
	return true
}

// withChangesByOrigin applies [withChanges] to each origin. An origin that is missing from the map after stays unchanged,
// because this session has not visited it.
func withChangesByOrigin(stored, before, after map[string]map[string]string) map[string]map[string]string {
	stored = mergedMaps(stored, nil)
	for origin, items := range after {
		stored[origin] = withChanges(stored[origin], before[origin], items)
	}
	return stored
}

// withChanges returns a copy of stored, with the changes between before and after applied.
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

// mergedMaps returns a new, non-nil map with the entries of a and b. For a key in both, b's value is used.
func mergedMaps[V any](a, b map[string]V) map[string]V {
	merged := map[string]V{}
	maps.Copy(merged, a)
	maps.Copy(merged, b)
	return merged
}

// cookieKey returns a key that identifies a cookie, and reports whether the browser sends that cookie to host.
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

// isPublic reports whether a host could have a publicly trusted certificate.
func isPublic(host string) bool {
	if ip := net.ParseIP(host); ip != nil {
		return !ip.IsLoopback() && !ip.IsPrivate() && !ip.IsLinkLocalUnicast()
	}
	dot := strings.LastIndex(host, ".")
	return dot >= 0 && !slices.Contains([]string{".localhost", ".local", ".test", ".internal"}, host[dot:])
}
