package sessions

import "testing"

func TestOnlyTheExactAddressIsRecovered(t *testing.T) {
	const key, page, address = AddressKey("key"), "http://a/invite/***", "http://a/invite/one"
	r := &Review{Comments: []Comment{{Page: page, AddressDigest: key.Digest(address)}, {Page: page}}}
	if r.RecoverAddress("http://a/invite/two", key) != "" || r.RecoverAddress(address, "other") != "" || r.RecoverAddress(address, "") != "" {
		t.Fatalf("another address or key recovered %+v", r.Comments)
	}
	if r.RecoverAddress(address, key) != page || r.Comments[0].Location() != address || !r.Comments[1].AddressIsLost() {
		t.Errorf("the comments are %+v", r.Comments)
	}
}
