// Package redact owns the one rule for which strings and URLs look secret. It
// masks those, and cuts a page's text to one short line.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// secretName matches the names under which credentials travel.
	secretName = `[\w.-]*(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|signature|(?:api|access|private)[_-]?key|session[_-]?id|sessid|csrf|xsrf|jwt)(?:[_-][\w-]*)?`
	// secretParameter adds names that mean a credential only in a URL.
	secretParameter = `(?:` + secretName + `|(?:[\w.-]*[_-])?(?:key|auth|authorization|code|sig|sid|session|pass|otp|nonce|ticket))`

	// lookahead is how far past a cut the masks search, so that a credential which the cut divides is still seen whole.
	lookahead = 512
)

type mask struct {
	pattern *regexp.Regexp
	keep    string
}

// issuedKey is a key that its shape gives away. It may follow a percent-escape, but no letter or digit.
var issuedKey = mask{regexp.MustCompile(`(^|[^A-Za-z0-9]|%[0-9A-Fa-f]{2})(?:` + strings.Join(keyShapes, "|") + `)`), "${1}***"}

// unmistakable are credentials wherever they stand.
var unmistakable = []mask{
	{regexp.MustCompile(`(://)[^\s/?#"<>]+@`), "${1}***@"},
	{regexp.MustCompile(`(?i)([?&#;]` + secretParameter + `=)[^\s&#"'<>)]+`), "${1}***"},
	// A long opaque value is taken for one whatever its name.
	{regexp.MustCompile(`([?&#;][\w.-]+=)[\w+=.~-]{32,}[\w%+=.~-]*`), "${1}***"},
	{regexp.MustCompile(`(?i)(\bbearer\s+)[\w.~+/=-]{6,}`), "${1}***"},
	{regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$)`), "***"},
	issuedKey,
}

// labelled are credentials in a message, but might be a class or a property in code.
var labelled = []mask{
	{regexp.MustCompile(`(?i)(authorization["']?\s*[:=]\s*["']?)[^\n"']+`), "${1}***"},
	{regexp.MustCompile(`(?i)(cookies?\b[^\n=]{0,20}?[\s"':=])[\w.-]+=[^\n"']+`), "${1}***"},
	{regexp.MustCompile(`(?i)((?:\b|_)(?:sid|session|auth)=)[^\s"'&;]+`), "${1}***"},
	{regexp.MustCompile(`(?i)(\b` + secretName + `["']?\s*[:=]\s*)(["'])[^"']*["']?`), "${1}${2}***${2}"},
	{regexp.MustCompile(`(?i)(\b` + secretName + `["']?\s*[:=]\s*)[^\s"'&,;<>{}\[\]]+`), "${1}***"},
}

// Secrets masks the credentials in a page's text, and changes nothing else.
func Secrets(s string) string { return maskAll(s, unmistakable) }

// Text masks credentials in a message or a URL, and returns it as a [Line].
func Text(s string, limit int) string { return apply(s, limit, unmistakable, labelled) }

// Code is [Text] for markup and CSS.
func Code(s string, limit int) string { return apply(s, limit, unmistakable) }

func apply(s string, limit int, masks ...[]mask) string {
	return Line(maskAll(cut(s, limit+lookahead), slices.Concat(masks...)), limit)
}

func maskAll(s string, masks []mask) string {
	for _, mask := range masks {
		s = mask.pattern.ReplaceAllString(s, mask.keep)
	}
	return s
}

// Line puts s on one line of at most limit bytes, with an ellipsis where it was cut.
func Line(s string, limit int) string {
	words := strings.FieldsFunc(cut(s, limit+lookahead), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return cut(strings.ToValidUTF8(strings.Join(words, " "), ""), limit)
}

func cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := max(limit-len("…"), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "…"
}
