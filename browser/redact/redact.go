// Package redact owns the one rule for which strings and URLs look secret. It
// masks those, and cuts a page's text to one short line.
package redact

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mask stands where a secret was.
const Mask = "***"

const (
	// secretName matches the names under which credentials travel.
	secretName = `[\w.-]*(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|signature|(?:api|access|private)[_-]?key|session[_-]?id|sessid|csrf|xsrf|jwt)(?:[_-][\w-]*)?`
	// secretVariable matches the names of environment variables, such as STRIPE_KEY.
	secretVariable = `[A-Z][A-Z0-9_]*_(?:TOKEN|SECRET|PASS|PASSWD|PASSWORD|PWD|KEY|SALT|CREDENTIALS)(?:_[A-Z0-9_]*)?`
	// secretField matches the names under which a form sends a one-time code or a card's.
	secretField = `(?:[\w.-]*[_-])?(?:(?:t?otp|2fa|mfa|verif[a-z]*)[_-]?code|t?otp|passcode|cv[cv]2?)`
	// secretParameter adds names that mean a credential only in a URL.
	secretParameter = `(?:` + secretName + `|` + secretField + `|(?:[\w.-]*[_-])?(?:key|auth|authorization|code|sig|sid|session|pass|otp|nonce|ticket))`

	// lookahead is how far past a cut the masks search, so that a credential which the cut divides is still seen whole.
	lookahead = 512
)

type mask struct {
	pattern *regexp.Regexp
	keep    string
	// luhn leaves a match alone unless its check digit is right.
	luhn bool
}

// newMask takes a pattern that means the same in JavaScript, but for one leading (?i) or (?s). See [ScriptMasks].
func newMask(pattern, keep string) mask {
	return mask{pattern: regexp.MustCompile(pattern), keep: keep}
}

// hint matches every text in which an unmistakable mask finds something. It spares most of a page's words those masks.
var hint = regexp.MustCompile(`=|://|"\s*:|_\w* *:|%3[ADad]|/[\w.=-]{16}|\d{4}[ +-]?\d{4}|[Bb][Ee][Aa][Rr][Ee][Rr]|-----|` + strings.Join(keyShapes, "|"))

// issuedKey is a key that its shape gives away. It may follow a percent-escape, but no letter or digit.
var issuedKey = newMask(`(^|[^A-Za-z0-9]|%[0-9A-Fa-f]{2})(?:`+strings.Join(keyShapes, "|")+`)`, "${1}***")

// unmistakable are credentials wherever they stand.
var unmistakable = []mask{
	newMask(`(://)[^\s/?#"<>]+@`, "${1}***@"),
	newMask(`(?i)([?&#;]`+secretParameter+`=)[^\s&#"'<>)]+`, "${1}***"),
	// A long opaque value is taken for one whatever its name.
	newMask(`([?&#;][\w.-]+=)[\w+=.~-]{32,}[\w%+=.~-]*`, "${1}***"),
	newMask(`(?i)(\bbearer\s+)[\w.~+/=-]{6,}`, "${1}***"),
	newMask(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$)`, "***"),
	newMask(`((?:^|[\s;,("'>])`+secretVariable+` *[=:] *)(["'])[^"'\n]+["']?`, "${1}${2}***${2}"),
	newMask(`((?:^|[\s;,("'>])`+secretVariable+` *[=:] *)[^\s"'<]+`, "${1}***"),
	newMask(`(?i)((?:^|[\s;,("'>])`+secretName+`=)(["'])[^"'\n]+["']?`, "${1}${2}***${2}"),
	newMask(`(?i)((?:^|[\s;,("'>])`+secretName+`=)[^\s"'<;]+`, "${1}***"),
	newMask(`(?i)("`+secretName+`"\s*:\s*")[^"]+`, "${1}***"),
	escapedPassword, escapedParameter, tokenInPath, issuedKey, cardNumber,
}

// labelled are credentials in a message, but might be a class or a property in code.
var labelled = []mask{
	newMask(`(?i)(authorization["']?\s*[:=]\s*["']?)[^\n"']+`, "${1}***"),
	newMask(`(?i)(cookies?\b[^\n=]{0,20}?[\s"':=])[\w.-]+=[^\n"']+`, "${1}***"),
	newMask(`(?i)((?:\b|_)(?:sid|session|auth)=)[^\s"'&;]+`, "${1}***"),
	newMask(`(?i)(\b`+secretName+`["']?\s*[:=]\s*)(["'])[^"']*["']?`, "${1}${2}***${2}"),
	newMask(`(?i)(\b`+secretName+`["']?\s*[:=]\s*)[^\s"'&,;<>{}\[\]]+`, "${1}***"),
}

// Secrets masks the credentials in a page's text, and changes nothing else.
func Secrets(s string) string {
	if !hint.MatchString(s) {
		return s
	}
	return maskAll(s, unmistakable)
}

// Typed is [Secrets] for what a person has put into a field, where a label is enough to mark a credential.
func Typed(s string) string { return maskAll(Secrets(s), labelled) }

// Text masks credentials in a message or a URL, and returns it as a [Line].
func Text(s string, limit int) string { return Line(Typed(cut(s, limit+lookahead)), limit) }

// Code is [Text] for markup and CSS.
func Code(s string, limit int) string { return Line(Secrets(cut(s, limit+lookahead)), limit) }

func maskAll(s string, masks []mask) string {
	for _, mask := range masks {
		s = mask.apply(s)
	}
	return s
}

func (m mask) apply(s string) string {
	if !m.luhn {
		return m.pattern.ReplaceAllString(s, m.keep)
	}
	return m.pattern.ReplaceAllStringFunc(s, func(number string) string {
		if passesLuhn(number) {
			return m.keep
		}
		return number
	})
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
