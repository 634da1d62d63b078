package sessions

// The credentials in a page's address are kept only in memory, so a restart loses them.

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// mask replaces each credential in a stored address.
const mask = "***"

// IsMasked reports whether an address has lost a credential, and so does not lead to its page.
func IsMasked(address string) bool { return strings.Contains(address, mask) }

// Location returns the full address of the comment's page, which works unless [Comment.AddressIsLost]. It may hold
// credentials, so it must not reach the agent.
func (c Comment) Location() string { return cmp.Or(c.Address, c.Page) }

// AddressIsLost reports whether the comment's page needs a credential that Gloss no longer has.
func (c Comment) AddressIsLost() bool { return c.Address == "" && IsMasked(c.Page) }

// AddressKey is the random key for address digests. It is deleted when its session ends, so that nobody can then guess a
// short credential from the digests that remain in the review.
type AddressKey string

// Digest returns a keyed hash, which identifies a full address without storing it. It returns "" if there is no key.
func (k AddressKey) Digest(address string) string {
	if k == "" {
		return ""
	}
	hash := hmac.New(sha256.New, []byte(k))
	hash.Write([]byte(address))
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// RecoverAddress restores the full address of the comments that were written at exactly that address and have lost its
// credentials. It returns the masked address, or "" if there are no such comments.
func (r *Review) RecoverAddress(address string, key AddressKey) (page string) {
	digest := key.Digest(address)
	for _, comments := range [][]Comment{r.Comments, r.Offered} {
		for i, c := range comments {
			if digest != "" && c.AddressDigest == digest && c.AddressIsLost() {
				comments[i].Address, page = address, c.Page
			}
		}
	}
	return page
}
