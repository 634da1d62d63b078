package redact

// The masks for data that is already stored. There is no other copy of that data, so they match only what is definitely a credential.

// certainName matches names that always mean a credential, unlike key, code, signature or page_token.
const certainName = `(?:[\w.-]*[_.-])?(?:passw(?:or)?d|passphrase|(?:client|app|api|jwt)[_-]?secret|(?:api|secret|secret[_-]access)[_-]?key|(?:access|refresh|id|auth|api|reset)[_-]?token)`

var certainMasks = []mask{
	newMask(`(://)[^\s/?#"<>:]*:[^\s/?#"<>]+@`, "${1}***@"),
	newMask(`(?i)([?&#;](?:token|`+certainName+`)=)[^\s&#"'<>)]+`, "${1}***"),
	newMask(`(?i)((?:^|\s)`+certainName+`=)(["'])[^"'\n]+["']?`, "${1}${2}***${2}"),
	newMask(`(?i)((?:^|\s)`+certainName+`=)[^\s"'<;]+`, "${1}***"),
	newMask(`(?i)(%3A%2F%2F)[^\s&#/]*%3A[^\s&#/]+%40`, "${1}***%40"),
	privateKey, issuedKey,
}

// Certain masks only what is definitely a credential. It does not mask URL paths, or numbers that look like card numbers.
func Certain(s string) string { return maskAll(s, certainMasks) }

// CertainURL is [Certain] for a page's address.
func CertainURL(address string) string { return Certain(ownPassword.apply(address)) }
