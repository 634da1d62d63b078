package sessions

// The credentials in a page's address are kept only in memory, so a restart loses them.

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// mask stands in a stored address for each of its credentials.
const mask = "***"

// IsMasked reports whether an address has lost a credential, and so does not lead to its page.
func IsMasked(address string) bool { return strings.Contains(address, mask) }

// Location is the address that leads back to the comment's page, unless [Comment.AddressIsLost]. It must not reach the agent.
func (c Comment) Location() string { return cmp.Or(c.Address, c.Page) }

// AddressIsLost reports whether the comment's page needs a credential that Gloss no longer has.
func (c Comment) AddressIsLost() bool { return c.Address == "" && IsMasked(c.Page) }

// AddressKey is random, and is deleted when its session ends. After that, nobody can test guesses at a short
// credential against the digests that remain in the review.
type AddressKey string

// Digest recognises a whole address without storing it. It is "" if there is no key.
func (k AddressKey) Digest(address string) string {
	if k == "" {
		return ""
	}
	hash := hmac.New(sha256.New, []byte(k))
	hash.Write([]byte(address))
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// RecoverAddress gives an address back to the comments that were written at exactly that address and have lost it.
// It returns their page, which is its masked form, or "" if there are none.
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
