package sessions

// The credentials in a page's address are kept only in memory, so a restart loses them.

import (
	"cmp"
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

// RecoverAddress gives an address to the comments that have lost theirs, if page, its masked form, is their page.
// It reports whether there were any.
func (r *Review) RecoverAddress(page, address string) (recovered bool) {
	for _, comments := range [][]Comment{r.Comments, r.Offered} {
		for i, c := range comments {
			if c.Page == page && c.AddressIsLost() {
				comments[i].Address, recovered = address, true
			}
		}
	}
	return recovered
}
