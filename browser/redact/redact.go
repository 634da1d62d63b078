// Package redact makes a page's text fit to pass on: short, on one line, and
// without the credentials that it can recognise.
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

// unmistakable are credentials wherever they stand.
var unmistakable = []mask{
	{regexp.MustCompile(`(://)[^\s/?#"'<>]+@`), "${1}***@"},
	{regexp.MustCompile(`(?i)([?&#;]` + secretParameter + `=)[^\s&#"'<>)]+`), "${1}***"},
	// A long opaque value is taken for one whatever its name.
	{regexp.MustCompile(`([?&#;][\w.-]+=)[\w+=.~-]{32,}[\w%+=.~-]*`), "${1}***"},
	{regexp.MustCompile(`(?i)(\bbearer\s+)[\w.~+/=-]{6,}`), "${1}***"},
	{regexp.MustCompile(`\beyJ[\w-]{6,}\.[\w-]+\.?[\w-]*`), "***"},
}

// labelled are credentials in a message, but might be a class or a property in code.
var labelled = []mask{
	{regexp.MustCompile(`(?i)(authorization["']?\s*[:=]\s*["']?)[^\n"']+`), "${1}***"},
	{regexp.MustCompile(`(?i)(cookies?\b[^\n=]{0,20}?[\s"':=])[\w.-]+=[^\n"']+`), "${1}***"},
	{regexp.MustCompile(`(?i)((?:\b|_)(?:sid|session|auth)=)[^\s"'&;]+`), "${1}***"},
	{regexp.MustCompile(`(?i)(\b` + secretName + `["']?\s*[:=]\s*)(["'])[^"']*["']?`), "${1}${2}***${2}"},
	{regexp.MustCompile(`(?i)(\b` + secretName + `["']?\s*[:=]\s*)[^\s"'&,;<>{}\[\]]+`), "${1}***"},
}

// Text masks credentials in a message or a URL, and returns it as a [Line].
func Text(s string, limit int) string { return apply(s, limit, unmistakable, labelled) }

// Code is [Text] for markup and CSS.
func Code(s string, limit int) string { return apply(s, limit, unmistakable) }

func apply(s string, limit int, masks ...[]mask) string {
	s = cut(s, limit+lookahead)
	for _, mask := range slices.Concat(masks...) {
		s = mask.pattern.ReplaceAllString(s, mask.keep)
	}
	return Line(s, limit)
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
