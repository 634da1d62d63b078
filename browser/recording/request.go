package recording

// What kind of request a page has made.

import (
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"gloss/browser"
	"gloss/browser/internal/lazyregexp"
)

// Request is an HTTP request that a page makes.
type Request browser.NetworkRequest

var (
	// graphQLNoise matches a GraphQL document's strings and comments.
	graphQLNoise = lazyregexp.New(`(?s)""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*`)
	// graphQLStart requires a field after a bare brace, because other query languages also start with a brace.
	graphQLStart   = lazyregexp.New(`^\s*(\{\s*(\.\.\.|\w+(\s*[({}@,]|[\s:]+[_A-Za-z.]))|(query|subscription|fragment)\b[^{]*\{)`)
	mutation       = lazyregexp.New(`\}[\s,]*mutation\b`)
	uuid           = lazyregexp.New(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	renewalAddress = lazyregexp.New(`(?i)refresh|renew|token`)
	// cacheBuster matches a timestamp or a random fraction.
	cacheBuster = lazyregexp.New(`\b(\d{13}(\.\d+)?|0\.\d{6,})\b`)
)

// IsRead reports whether HTTP or GraphQL defines the request as one that changes nothing.
func (r Request) IsRead() bool {
	switch r.Method {
	case http.MethodGet, http.MethodHead, http.MethodOptions:
		return true
	case http.MethodPost:
		return isGraphQLRead(r.PostData)
	}
	return false
}

// Key is the same for two requests that ask for the same thing, whatever data they carry.
func (r Request) Key() string {
	_, query, _ := strings.Cut(r.URL, "?")
	return r.Endpoint() + " ?" + cacheBuster().ReplaceAllString(query, "")
}

// Endpoint is the [Request.Key] without the query. It includes the operation's name, because GraphQL and JSON-RPC use one URL for
// all operations.
func (r Request) Endpoint() string {
	var call struct{ OperationName, Method string }
	_ = json.Unmarshal([]byte(r.PostData), &call) // Most bodies have neither.
	address, _, _ := strings.Cut(r.URL, "?")
	return r.Method + " " + address + " " + call.OperationName + call.Method
}

// authorizationCode is the OAuth code that the request exchanges for a token, or "".
func (r Request) authorizationCode() string {
	var grant struct {
		Type string `json:"grant_type"`
		Code string `json:"code"`
	}
	if json.Unmarshal([]byte(r.PostData), &grant) != nil {
		form, _ := url.ParseQuery(r.PostData) // A body that is not a form has no grant.
		grant.Type, grant.Code = form.Get("grant_type"), form.Get("code")
	}
	if r.Method != http.MethodPost || grant.Type != "authorization_code" {
		return ""
	}
	return grant.Code
}

// opensSocketIO reports whether the request is the handshake of a new Socket.IO connection, which carries no event.
func (r Request) opensSocketIO() bool {
	return strings.Contains(r.URL, "EIO=") && strings.HasPrefix(r.PostData, "40") && !strings.Contains(r.PostData, "\x1e")
}

// isToOwnServer reports whether the request goes to the API of the app at page, and not to a
// third party. That API may be on another site.
func (r Request) isToOwnServer(page string) bool {
	host, own := hostOf(r.URL), hostOf(page)
	return IsSameSite(r.URL, page) || r.Method != http.MethodPost || Header(r.Headers, "Authorization") != "" ||
		isLoopback(host) && isLoopback(own) && strings.Contains(Header(r.Headers, "Content-Type"), "json")
}

// Header looks up a header, ignoring the case of its name.
func Header(headers map[string]string, name string) string {
	for key, value := range headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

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
		document := graphQLNoise().ReplaceAllString(o.Query, "")
		return !graphQLStart().MatchString(document) || mutation().MatchString(document)
	})
}

// IsSameSite reports whether two URLs have the same registrable domain.
func IsSameSite(a, b string) bool { return siteOf(hostOf(a)) == siteOf(hostOf(b)) }

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// siteOf returns a host's registrable domain.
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
