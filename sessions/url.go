package sessions

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// segmentLetter matches any character of a path's first segment but a digit.
const segmentLetter = `[\pL\pM\p{So}_%-]`

// The patterns that use \pL are slow to compile, so they are compiled on first use.
var (
	// webScheme matches http:// and https://, also with the colon or a slash missing, or pasted twice.
	webScheme = regexp.MustCompile(`^(?i:(https?)(?:[:;]+[/\\]*|[/\\]+))+`)
	// otherScheme matches any other scheme, including a misspelt scheme such as htp//.
	otherScheme = regexp.MustCompile(`^(?i:[a-z][a-z0-9+.-]*:[/\\]|[a-z]{2,6}//|(?:about|blob|data|file|javascript|mailto|view-source):)`)
	barePort    = regexp.MustCompile(`^:?(\d+(?:[/?#].*)?)$`)
	filePath    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[/~\\]|\.\.?(?:/|$)|[A-Za-z]:\\|(?i:file:|(?:[\pL\pM\pN_ -]+/)*[^/:]+\.html?$))`)
	})
	// relative matches a link within a site: an empty one, or one that starts with neither a host name nor a port.
	relative = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:$|[/?#]|\.\.?/|(?:\d*` + segmentLetter + `(?:\d|` + segmentLetter + `)*(?:\.html?)?|\d+\.html?)(?:$|[/?#]))`)
	})
	// sitePath matches text that cannot be a host: it starts with a single slash, or with a name that has no dot and
	// has a non-ASCII character.
	sitePath = regexp.MustCompile(`^(?:/(?:$|[^/])|[^/?#.:]*[^\x00-\x7f][^/?#.:]*(?:$|[/?#]))`)
	// plainHost is stricter than the URL standard, which allows quotes, commas and semicolons in a host.
	plainHost = regexp.MustCompile(`^(?:[\w.-]+|\[[0-9a-f:]+\])$`)
)

// maxHost is the longest valid host name. It needs a limit because a session records every host that it opens.
const maxHost = 255

// NormalizeURL reads an address as a person types it: "3000" and "localhost:3000" are both "http://localhost:3000/".
func NormalizeURL(typed string) (string, error) {
	typed = unquote(typed)
	scheme, rest := "http", typed
	switch match := webScheme.FindStringSubmatch(typed); {
	case typed == "":
		return "", refuse(Invalid, "the URL is empty: give one such as http://localhost:3000")
	case match != nil:
		scheme, rest = match[1], typed[len(match[0]):]
	case filePath().MatchString(typed) && !barePort.MatchString(typed) && !strings.HasPrefix(typed, "localhost/"):
		return "", refuse(Invalid, "%q is a file, not a URL: serve it (for example with `python3 -m http.server`) and open its http address", typed)
	case otherScheme.MatchString(typed):
		return "", notAURL(typed)
	}
	if port := barePort.FindStringSubmatch(rest); port != nil {
		rest = "localhost:" + port[1]
	}
	return parseURL(scheme+"://"+rest, typed)
}

// IsSitePath reports whether an address, such as "/settings", is a path that needs a site's origin.
func IsSitePath(typed string) bool {
	typed = unquote(typed)
	return sitePath.MatchString(typed) && relative().MatchString(typed)
}

// ResolveURL is like [NormalizeURL], but also resolves a path, a query or a fragment against the page base. "" resolves
// to base.
func ResolveURL(base, typed string) (string, error) {
	typed = unquote(typed)
	if !relative().MatchString(typed) || webScheme.MatchString(typed) || strings.HasPrefix(typed+"/", "localhost/") {
		return NormalizeURL(typed)
	}
	if typed == "" {
		return ParseURL(base)
	}
	if !strings.ContainsRune("/?#.", rune(typed[0])) {
		typed = "/" + typed // "settings" is more likely the app's route than a file beside this page.
	}
	resolved, err := whatwg.ParseRef(base, typed)
	if err != nil {
		return "", notAURL(typed)
	}
	return ParseURL(resolved.Href(false))
}

// ParseURL normalises an absolute http or https URL as a browser would.
func ParseURL(url string) (string, error) { return parseURL(url, url) }

func parseURL(url, typed string) (string, error) {
	parsed, err := whatwg.Parse(url)
	if err != nil || (parsed.Scheme() != "http" && parsed.Scheme() != "https") ||
		len(parsed.Hostname()) > maxHost || !plainHost.MatchString(parsed.Hostname()) {
		return "", notAURL(typed)
	}
	// Servers often print the wildcard address that they listen on. A browser would send that to its proxy, like a
	// remote host.
	if host := parsed.Hostname(); host == "0.0.0.0" || host == "[::]" {
		parsed.SetHostname("localhost")
	}
	return parsed.Href(false), nil
}

func notAURL(typed string) error {
	return refuse(Invalid, "%q is not an http or https URL: give one such as http://localhost:3000", typed)
}

// unquote drops the spaces, invisible characters and matching quotes or brackets around pasted text.
func unquote(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"<", ">"}, {"(", ")"}} {
		if opened, ok := strings.CutPrefix(text, pair[0]); ok && strings.HasSuffix(opened, pair[1]) {
			return unquote(strings.TrimSuffix(opened, pair[1]))
		}
	}
	return text
}
