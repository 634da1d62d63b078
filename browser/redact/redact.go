// Package redact owns the one rule for which strings and URLs look secret. It
// masks those, and cuts a page's text to one short line.
package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mask replaces a secret.
const Mask = "***"

const (
	// secretName matches the usual names of credentials.
	secretName = `[\w.-]*(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|signature|(?:api|access|private)[_-]?key|session[_-]?id|sessid|csrf|xsrf|jwt)(?:[_-][\w-]*)?`
	// secretVariable matches the names of environment variables, such as STRIPE_KEY.
	secretVariable = `[A-Z][A-Z0-9_]*_(?:TOKEN|SECRET|PASS|PASSWD|PASSWORD|PWD|PW|KEY|SALT|CREDENTIALS)(?:_[A-Z0-9_]*)?`
	// assignedName adds the short names of a password in a settings file, such as db_pass.
	assignedName = `(?:` + secretName + `|[\w.-]+[_.-](?:pass|pw))`
	// secretField matches the names of form fields for a one-time code or a card's security code.
	secretField = `(?:[\w.-]*[_-])?(?:(?:t?otp|2fa|mfa|verif[a-z]*)[_-]?code|t?otp|passcode|cv[cv]2?)`
	// secretParameter adds names that mean a credential only in a URL.
	secretParameter = `(?:` + secretName + `|` + secretField + `|(?:[\w.-]*[_-])?(?:key|auth|authorization|code|sig|sid|session|pass|otp|nonce|ticket))`

	// lookahead is how far past the truncation point the masks search, so that they match a credential which spans that point.
	lookahead = 512
)

type mask struct {
	pattern *pattern
	keep    string
	// If luhn is set, a match is masked only if its second group has a valid Luhn check digit.
	luhn bool
	// If except is set, a match that also matches except is not masked.
	except *pattern
}

// newMask takes a pattern that must mean the same in JavaScript, except for one leading (?i) or (?s). See [ScriptMasks].
func newMask(source, keep string) mask {
	return mask{pattern: newPattern(source), keep: keep}
}

// hint is a quick pre-check. It matches every text that an unmistakable mask would change, so most texts can skip those masks.
var hint = newPattern(`=|://|"\s*:|_\w* *:|%3[ADad]|/[\w.=-]{16}|\d{4}` + cardGap + `\d{4}|[Bb][Ee][Aa][Rr][Ee][Rr]|-----|` + strings.Join(keyShapes, "|"))

// issuedKey matches an API key by its format. The key may follow a percent-escape, but not a letter or a digit.
var issuedKey = newMask(`(^|[^A-Za-z0-9]|%[0-9A-Fa-f]{2})(?:`+strings.Join(keyShapes, "|")+`)`, "${1}***")

var (
	urlPassword = newMask(`(://)[^\s/?#"<>]+@`, "${1}***@")
	privateKey  = newMask(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$)`, "***")
)

// columnKey is a variable that names a column or a shortcut, as SORT_KEY=name does.
var columnKey = newPattern(`^\W?(?:\w+_)?(?:SORT|ORDER|GROUP|PRIMARY|FOREIGN|PARTITION|RANGE|INDEX|ROW|ID|CACHE|STORAGE|ROUTING|PROJECT|HOT|SHORTCUT)_KEY *[=:] *["']?[A-Za-z_.:+-]{1,24}["']?$`)

// assignments are credentials in a settings file.
var assignments = []mask{
	{pattern: newPattern(`((?:^|[\s;,("'>])` + secretVariable + ` *[=:] *)(["'])[^"'\n]+["']?`), keep: "${1}${2}***${2}", except: columnKey},
	{pattern: newPattern(`((?:^|[\s;,("'>])` + secretVariable + ` *[=:] *)[^\s"'<]+`), keep: "${1}***", except: columnKey},
	newMask(`(?i)((?:^|[\s;,("'>])`+assignedName+`=)(["'])[^"'\n]+["']?`, "${1}${2}***${2}"),
	newMask(`(?i)((?:^|[\s;,("'>])`+assignedName+`=)[^\s"'<;]+`, "${1}***"),
	newMask(`(?i)("`+assignedName+`"\s*:\s*")[^"]+`, "${1}***"),
}

// unmistakable masks match credentials in any context.
var unmistakable = slices.Concat([]mask{
	urlPassword,
	newMask(`(?i)([?&#;]`+secretParameter+`=)[^\s&#"'<>)]+`, "${1}***"),
	// A long opaque value is treated as a credential, whatever its name.
	newMask(`([?&#;][\w.-]+=)[\w+=.~-]{32,}[\w%+=.~-]*`, "${1}***"),
	newMask(`(?i)(\bbearer\s+)[\w.~+/=-]{6,}`, "${1}***"),
	privateKey,
}, assignments, []mask{escapedPassword, escapedParameter, tokenInPath, issuedKey, cardNumber})

// labelled masks match text that is a credential in a message, but might be a class or a property in code.
var labelled = []mask{
	newMask(`(?i)(authorization["']?\s*[:=]\s*["']?)[^\n"']+`, "${1}***"),
	newMask(`(?i)(cookies?\b[^\n=]{0,20}?[\s"':=])[\w.-]+=[^\n"']+`, "${1}***"),
	newMask(`(?i)((?:\b|_)(?:sid|session|auth)=)[^\s"'&;]+`, "${1}***"),
	newMask(`(?i)(\b`+secretName+`["']?\s*[:=]\s*)(["'])[^"']*["']?`, "${1}${2}***${2}"),
	newMask(`(?i)(\b`+secretName+`["']?\s*[:=]\s*)[^\s"'&,;<>{}\[\]]+`, "${1}***"),
}

// Secrets masks the credentials in a page's text, and changes nothing else.
func Secrets(s string) string {
	if !hint.compiled().MatchString(s) {
		return s
	}
	return maskAll(s, unmistakable)
}

// Typed is [Secrets] for text that a person typed into a field. There, a label such as "password:" is enough to identify a credential.
func Typed(s string) string { return maskAll(Secrets(s), labelled) }

// Text masks credentials in a message or a URL, and returns it as a [Line].
func Text(s string, limit int) string {
	return Line(maskParameters(Typed(cut(s, limit+lookahead))), limit)
}

// Code is [Text] for markup and CSS.
func Code(s string, limit int) string {
	return Line(maskParameters(Secrets(cut(s, limit+lookahead))), limit)
}

func maskAll(s string, masks []mask) string {
	for _, mask := range masks {
		s = mask.apply(s)
	}
	return s
}

func (m mask) apply(s string) string {
	if !m.luhn && m.except == nil {
		return m.pattern.compiled().ReplaceAllString(s, m.keep)
	}
	return m.pattern.compiled().ReplaceAllStringFunc(s, func(match string) string {
		if m.except != nil && m.except.compiled().MatchString(match) || m.luhn && !passesLuhn(m.pattern.compiled().ReplaceAllString(match, "${2}")) {
			return match
		}
		return m.pattern.compiled().ReplaceAllString(match, m.keep)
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
