// Package writes tells what a page does to change something from what it does to read or to be counted.
package writes

import (
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// What a write did. Each completes a sentence that starts with the step.
const (
	SentRequest    = "sent a request"
	SentMessage    = "sent a socket message"
	ChangedCookie  = "changed a cookie"
	ChangedStorage = "changed storage"
)

// Effect is what an action means for the app's data.
type Effect int

// The effects, from harmless to lasting.
const (
	Read     Effect = iota
	Tracking        // it changes something, but only what a third party counts
	Write
)

// Request is one that a page makes.
type Request struct {
	Method, URL string
	Body        string // empty if it is not text, or too long to follow
	Headers     map[string]string
	Beacon      bool
	Navigation  bool
}

var (
	devServerPath = regexp.MustCompile(`/(__nextjs|_next/(webpack-)?hmr|__vite|@vite/|__webpack|sockjs-node|ng-cli-ws|browser-sync/|livereload|_nuxt/|__nuxt_devtools|__open-in-editor|phoenix/live_reload|_framework/aspnetcore-browser-refresh)`)
	// hotReloadMessage is for the sockets that have no path of their own: Vite's, and those built on it.
	hotReloadMessage = regexp.MustCompile(`^\{"type":"custom","event":"`)
	keepAliveMessage = regexp.MustCompile(`(?i)^([235]|[23]probe|\s*|"?(ping|pong|heartbeat|keep-?alive)"?|\{"type":6\}\x1e)$|^\{"(type|event|action|op)": ?"(\w+:)?(ping|pong|heartbeat|keep-?alive)"(, ?"(data|payload|t|ts|time|timestamp)": ?(\d+|\{\}))?\}$|^\{"type":"connection_init"|^\[.*"phoenix","heartbeat"`)
	// graphQLNoise is a document's strings and comments.
	graphQLNoise = regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*`)
	// graphQLStart wants a field after a bare brace, with which other query languages start too.
	graphQLStart = regexp.MustCompile(`^\s*(\{\s*(\.\.\.|\w+(\s*[({}@,]|[\s:]+[_A-Za-z.]))|(query|subscription|fragment)\b[^{]*\{)`)
	mutation     = regexp.MustCompile(`\}[\s,]*mutation\b`)
	trackingName = regexp.MustCompile(`(?i)^(_ga|_gid|_gcl|_fbp|_hj|_dd_|_cl[cs]k|_pk_|_uet|__utm|__hs|__cf|ph_|ajs_|amp_|mp_|intercom-|sentry|__next_hmr)`)
	tokenName    = regexp.MustCompile(`(?i)[cx]srf`)
	themeName    = regexp.MustCompile(`(?i)theme|dark|colou?r.?(mode|scheme)`)
	// bookkeepingName is for the scroll positions that routers save, and the bar's own flag.
	bookkeepingName = regexp.MustCompile(`(?i)scroll|^gloss-bar$`)
)

// Effect judges a request of the page at an address. Whatever it cannot tell is a write.
func (r Request) Effect(page string) Effect {
	target, err := url.Parse(r.URL)
	switch {
	case IsSafeMethod(r.Method) || r.Method == http.MethodPost && isGraphQLRead(r.Body):
		return Read
	case err != nil || r.Navigation:
		return Write
	case devServerPath.MatchString(target.Path):
		return Read
	}
	host, own := target.Hostname(), hostOf(page)
	// An app's API may be on another site. No beacon logs in, or uses a method other than POST.
	isAPI := r.Method != http.MethodPost || r.header("Authorization") != "" ||
		isLoopback(host) && isLoopback(own) && strings.Contains(r.header("Content-Type"), "json")
	if siteOf(host) == siteOf(own) || isAPI && !r.Beacon {
		return Write
	}
	return Tracking
}

func (r Request) header(name string) string {
	for key, value := range r.Headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// IsSameSite reports whether two addresses have one owner.
func IsSameSite(a, b string) bool { return siteOf(hostOf(a)) == siteOf(hostOf(b)) }

// IsSafeMethod reports whether HTTP defines a method as one that only reads.
func IsSafeMethod(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

// MessageEffect judges what a page sends on a socket. Any host's counts: hosted databases are reached that way.
func MessageEffect(socket, message string) Effect {
	var subscription struct{ Payload json.RawMessage }
	if address, err := url.Parse(socket); err == nil && devServerPath.MatchString(address.Path) ||
		hotReloadMessage.MatchString(message) || keepAliveMessage.MatchString(message) ||
		json.Unmarshal([]byte(message), &subscription) == nil && isGraphQLRead(string(subscription.Payload)) {
		return Read
	}
	return Write
}

// KeyEffect judges a change to the cookie or stored item with a name.
func KeyEffect(name string) Effect {
	if trackingName.MatchString(name) || tokenName.MatchString(name) {
		return Tracking
	}
	return Write
}

// IsTheme reports whether a cookie or stored item with this name holds a choice between light and dark.
func IsTheme(name string) bool { return themeName.MatchString(name) }

// IsSessionData reports whether an item of sessionStorage may hold the app's state. A preview starts
// with a copy of those, so a step that changed one would take effect twice if it were taken again.
func IsSessionData(name string) bool { return !bookkeepingName.MatchString(name) }

// isGraphQLRead reports whether a body is one or more GraphQL operations, none of them a mutation.
// A body with any other key may be saving a query, not running it.
func isGraphQLRead(body string) bool {
	type operation struct {
		Query                                    string
		Variables, OperationName, Extensions, ID json.RawMessage
	}
	if !strings.HasPrefix(strings.TrimSpace(body), "[") {
		body = "[" + body + "]"
	}
	var operations []operation
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(&operations) == nil && len(operations) > 0 && !slices.ContainsFunc(operations, func(o operation) bool {
		document := graphQLNoise.ReplaceAllString(o.Query, "")
		return !graphQLStart.MatchString(document) || mutation.MatchString(document)
	})
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// siteOf is the part of a host that one owner holds.
func siteOf(host string) string {
	if strings.HasSuffix(host, ".localhost") {
		return "localhost"
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return site
	}
	return host
}

func isLoopback(host string) bool {
	return siteOf(host) == "localhost" || net.ParseIP(host).IsLoopback()
}
