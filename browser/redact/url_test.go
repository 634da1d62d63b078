package redact

import (
	"cmp"
	"testing"
)

func TestURL(t *testing.T) {
	const unchanged = ""
	for address, want := range map[string]string{
		"http://me:p'w%40d@localhost:3000/cart?page=2":            "http://localhost:3000/cart?page=2",
		"http://a/reset?token=abc&lang=en#top":                    "http://a/reset?token=***&lang=en#top",
		"http://a/#access_token=abc&state=1":                      "http://a/#access_token=***&state=1",
		"http://a/back?code=0123456789abcdef0123456789":           "http://a/back?code=***",
		"http://a/?db=postgres://me:pw@db/shop":                   "http://a/?db=postgres://***@db/shop",
		"http://a/?db=x%3A%2F%2Fme%3Apw%40db&a=1":                 "http://a/?db=x%3A%2F%2F***%40db&a=1",
		"http://a/pay?card=4000+0566+5566+5556&cvc=737&zip=10115": "http://a/pay?card=***&cvc=***&zip=10115",
		"http://a/in?code=582047&pin=1234&otpCode=1":              "http://a/in?code=***&pin=***&otpCode=***",
		"http://a/invite/3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f/a":  "http://a/invite/***/a",
		"http://a/orders/3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f":    unchanged,
		"http://a/?code=10115&postal_code=560001&pin=top":         unchanged,
		"http://a/?id=3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f":       unchanged,
		"http://a/cart?code=SAVE10&key=general&q=red+shoes#/a":    unchanged,
		"http://a/@me?mail=me@example.com":                        unchanged,
	} {
		want = cmp.Or(want, address)
		if got := URL(address); got != want || URL(got) != got {
			t.Errorf("%q became %q and then %q, not %q", address, got, URL(got), want)
		}
	}
}
