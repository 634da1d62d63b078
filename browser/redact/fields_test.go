package redact

import (
	"hash/maphash"
	"strconv"
	"testing"
)

func TestOnlyTheOldestSecretFieldIsForgottenAtTheLimit(t *testing.T) {
	f := secretFields{seed: maphash.MakeSeed(), hashes: map[uint64]bool{}}
	for i := range maxRemembered + 1 {
		f.add("code", strconv.Itoa(i))
		f.add("code", strconv.Itoa(i)) // A repeat takes no room.
	}
	if f.holds("code", "0") || !f.holds("code", "1") || !f.holds("code", strconv.Itoa(maxRemembered)) || len(f.hashes) != maxRemembered {
		t.Errorf("it holds %d fields, want the latest %d", len(f.hashes), maxRemembered)
	}
}
