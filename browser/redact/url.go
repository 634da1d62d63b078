package redact

// signInAction is a whole path segment that names an action. A noun, as in /invitations/…, names a kind of record.
const signInAction = `(?:(?:password|account|email|user)[_-]?)?(?:reset|invite|verify|activate)(?:[_-]?(?:password|email|account|token|link))?` +
	`|accept[_-]?invit(?:e|ation)|confirm[_-]?(?:email|account)|magic(?:[_-]?(?:link|login))?`

// These masks find credentials in a URL, wherever the URL appears.
var (
	ownPassword = newMask(`^(\w+://)[^/?#]*@`, "${1}")
	// nestedPassword matches the password of a URL inside another URL's query.
	nestedPassword = newMask(`(://)[^/?#&]+@`, "${1}***@")
	// escapedPassword and escapedParameter are for a nested URL that is percent-encoded.
	escapedPassword  = newMask(`(?i)(%3A%2F%2F)[^\s&#/]+%40`, "${1}***%40")
	escapedParameter = newMask(`(?i)((?:%3F|%26)`+secretName+`%3D)[^\s&#"'<>]+`, "${1}***")
	// tokenInPath is the long value or the UUID in a link that signs someone in, as in /reset-password/…
	tokenInPath = newMask(`(?i)(/(?:`+signInAction+`)/)(?:[\w.=-]*[a-z0-9]{16}[\w.=-]*|[0-9a-f-]{36})`, "${1}***")
)

// addressMasks mask less than the masks for messages, because a URL must still tell one page from another.
var addressMasks = []mask{
	ownPassword,
	nestedPassword,
	newMask(`(?i)([?&#;](?:`+secretName+`|`+secretField+`)=)[^&#]+`, "${1}***"),
	// Short values such as ?code=SAVE10 and ?key=general identify a page. A credential in such a parameter is long.
	newMask(`(?i)([?&#;]`+secretParameter+`=)[^&#]{20,}`, "${1}***"),
	// A form that is sent with GET puts a one-time code or a PIN in the code parameter.
	newMask(`(?i)([?&#;]code=)\d{6,8}\b`, "${1}***"),
	newMask(`(?i)([?&#;]pin=)\d{4,8}\b`, "${1}***"),
	escapedPassword, escapedParameter, tokenInPath, issuedKey, cardNumber,
}

// URL is a page's address without its user and password, and with the credentials in
// the rest masked. Ordinary queries stay, ids included. Applying it again changes nothing.
func URL(address string) string { return maskParameters(maskAll(address, addressMasks)) }
