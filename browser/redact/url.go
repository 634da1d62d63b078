package redact

import "regexp"

// addressMasks are fewer than a message's: an address must still tell one page from another.
var addressMasks = []mask{
	{regexp.MustCompile(`^(\w+://)[^/?#]*@`), "${1}"},
	{regexp.MustCompile(`(://)[^/?#&]+@`), "${1}***@"}, // in another URL that the query holds
	{regexp.MustCompile(`(?i)([?&#;]` + secretName + `=)[^&#]+`), "${1}***"},
	// ?code=SAVE10 and ?key=general name a page; a credential under such a name is long.
	{regexp.MustCompile(`(?i)([?&#;]` + secretParameter + `=)[^&#]{20,}`), "${1}***"},
	issuedKey,
}

// URL is a page's address without its user and password, and with the credentials in
// the rest masked. Ordinary queries stay, ids included. Applying it again changes nothing.
func URL(address string) string { return maskAll(address, addressMasks) }
