// Package recording remembers what a reviewer's tabs stored and what their servers answered, so that a copy of a page
// can start from the same state and get the same answers. It holds logins, so nothing of it is written to disk.
package recording

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
)

// The limits of a session's recent exchanges. A [Clip] keeps those that a comment needs for longer.
const (
	maxRecentBytes     = 16 << 20
	maxRecentExchanges = 2000
)

// Recorder records one session, in any number of browser contexts. The zero value is ready to use.
type Recorder struct {
	mu          sync.Mutex
	exchanges   []*exchange // oldest first
	count       int         // how many exchanges have ever been added
	bytes       int         // an upper estimate of the exchanges' size, which growLocked corrects
	tabs        map[string]*tabRecord
	origins     map[string]*originRecord
	cookies     map[string]string // the last value that any server set, by name
	credentials map[string]string // by host: "user:password", from basic authentication
}

// Hooks returns the hooks that record a browser context's tabs.
func (r *Recorder) Hooks() browser.Hooks {
	return browser.Hooks{
		Prepare: func(target browser.DevToolsTarget) {
			r.watchExchanges(target)
			if target.IsTab() {
				r.watchCheckpoints(target)
			}
		},
		Message: r.onCheckpoint,
	}
}

// add appends an exchange, whose response may come later.
func (r *Recorder) add(e *exchange) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count++
	e.number, r.exchanges = r.count, append(r.exchanges, e)
	r.growLocked(e.size())
}

// respond completes an exchange.
func (r *Recorder) respond(e *exchange, response Response) {
	e.response.Store(&response)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.growLocked(e.size())
}

// growLocked evicts exchanges once a limit is passed. It starts with those in the middle of a series of requests to one
// endpoint, so that polling does not evict the responses that the page got while loading.
func (r *Recorder) growLocked(added int) {
	if r.bytes += added; r.bytes <= maxRecentBytes && len(r.exchanges) <= maxRecentExchanges {
		return
	}
	first, last, count := map[string]*exchange{}, map[string]*exchange{}, len(r.exchanges)
	r.bytes = 0
	for _, e := range r.exchanges {
		first[e.endpoint], last[e.endpoint] = cmp.Or(first[e.endpoint], e), e
		r.bytes += e.size()
	}
	for _, onlyRepeats := range []bool{true, false} {
		r.exchanges = slices.DeleteFunc(r.exchanges, func(e *exchange) bool {
			hasRoom := r.bytes <= maxRecentBytes*3/4 && count <= maxRecentExchanges*3/4
			if hasRoom || onlyRepeats && (e == first[e.endpoint] || e == last[e.endpoint]) {
				return false
			}
			r.bytes, count = r.bytes-e.size(), count-1
			return true
		})
	}
}

// setCookies is a response's Set-Cookie header.
type setCookies struct {
	lines string
	// isNew says that the header changed the value of some cookie.
	isNew bool
}

func (r *Recorder) noteCookies(lines string) setCookies {
	const maxNames = 500
	set := setCookies{lines: lines}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.cookies) > maxNames {
		clear(r.cookies)
	}
	for line := range strings.Lines(lines) {
		if cookie, err := http.ParseSetCookie(strings.TrimSpace(line)); err == nil && r.cookies[cookie.Name] != cookie.Value {
			set.isNew, r.cookies = true, setKey(r.cookies, cookie.Name, cookie.Value)
		}
	}
	return set
}

// firstHopWithoutCookies returns the request's first hop that has this status and whose cookies have not been reported, or nil.
func (r *Recorder) firstHopWithoutCookies(id proto.NetworkRequestID, status int) *exchange {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range r.exchanges {
		if e.requestID == id && e.status.Load() == int64(status) && e.cookies.Load() == nil {
			return e
		}
	}
	return nil
}

// noteCredentials reads basic authentication credentials from a request event: from the URL, or
// from the headers that the browser actually sent.
func (r *Recorder) noteCredentials(e browser.NetworkEvent) {
	host := cmp.Or(Header(e.Headers, "Host"), e.Headers[":authority"])
	pair, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(Header(e.Headers, "Authorization"), "Basic ")) // Most have none.
	if address, err := url.Parse(e.Request.URL); err == nil && address.User != nil {
		password, _ := address.User.Password()
		host, pair = address.Host, []byte(address.User.Username()+":"+password)
	}
	if len(pair) > 0 {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.credentials = setKey(r.credentials, host, string(pair))
	}
}

// setKey sets a key in a map that may be nil.
func setKey[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}
