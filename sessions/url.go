package sessions

import (
	"regexp"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

var (
	hasScheme = regexp.MustCompile(`^(?i:[a-z][a-z0-9+.-]*://|(?:about|blob|data|file|javascript|mailto|view-source):)`)
	barePort  = regexp.MustCompile(`^:?(\d+(?:[/?#].*)?)$`)
	filePath  = regexp.MustCompile(`^(?:[/~\\]|\.\.?(?:/|$)|[A-Za-z]:\\|(?i:(?:[\w -]+/)*[^/:]+\.html?$))`)
)

// NormalizeURL reads an address as a person types it: "3000" and "localhost:3000" are both "http://localhost:3000/".
func NormalizeURL(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	switch port := barePort.FindStringSubmatch(typed); {
	case typed == "":
		return "", refuse(Invalid, "the URL is empty: give one such as http://localhost:3000")
	case port != nil:
		return parseURL("http://localhost:"+port[1], typed)
	case strings.HasPrefix(strings.ToLower(typed), "file:"),
		filePath.MatchString(typed) && !strings.HasPrefix(typed, "localhost/"):
		return "", refuse(Invalid, "%q is a file, not a URL: serve it (for example with `python3 -m http.server`) and open its http address", typed)
	case hasScheme.MatchString(typed):
		return parseURL(typed, typed)
	}
	return parseURL("http://"+typed, typed)
}

// ParseURL spells a whole http or https URL as a browser would.
func ParseURL(url string) (string, error) { return parseURL(url, url) }

func parseURL(url, typed string) (string, error) {
	parsed, err := whatwg.Parse(url)
	if err != nil || (parsed.Scheme() != "http" && parsed.Scheme() != "https") {
		return "", refuse(Invalid, "%q is not an http or https URL: give one such as http://localhost:3000", typed)
	}
	return parsed.Href(false), nil
}
