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
		"http://a/?f=%7B%22q%22%3A%225555555555554444%22%7D":      "http://a/?f=%7B%22q%22%3A%22***%22%7D",
		"http://a/?f=%7B%22password%22%3A%22madeup%22%7D&a=1":     "http://a/?f=***&a=1",
		"http://a/?q=DB_PW%3Dmadeup":                              "http://a/?q=***",
		"http://a/?next=%2Fin%3Fcvc%3D737":                        "http://a/?next=***",
		"http://a/?next=%2Fcart%3Fcode%3DSAVE10&off=10%":          unchanged,
		"http://a/@me?mail=me@example.com":                        unchanged,
	} {
		want = cmp.Or(want, address)
		if got := URL(address); got != want || URL(got) != got {
			t.Errorf("%q became %q and then %q, not %q", address, got, URL(got), want)
		}
	}
}

func TestOnlyASignInActionHidesTheNextSegment(t *testing.T) {
	for segment, isMasked := range map[string]bool{
		"reset": true, "reset-password": true, "password_reset": true, "verifyEmail": true, "accept-invitation": true, "magic-link": true,
		"presets": false, "preset": false, "invitations": false, "invites": false, "verifications": false, "tokens": false, "activations": false,
	} {
		address := "http://a/" + segment + "/3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f"
		if got := URL(address); (got != address) != isMasked {
			t.Errorf("%q became %q", address, got)
		}
	}
}

func TestAParameterFromASecretFieldIsMasked(t *testing.T) {
	RememberField("word", "admin")
	RememberField("", "5820 4719")
	RememberMasked("http://a/?k=made+up&tab=2", "http://a/?k=***&tab=2")
	for address, want := range map[string]string{
		"http://a/?word=admin&role=admin":     "http://a/?word=***&role=admin",
		"http://a/#/in?v=58204719&word=other": "http://a/#/in?v=***&word=other",
		"http://a/?next=%2Fin%3Fword%3Dadmin": "http://a/?next=***",
		"http://a/?k=made%20up&tab=2":         "http://a/?k=***&tab=2",
	} {
		if got, inText := URL(address), Text(address, 200); got != want || inText != want {
			t.Errorf("%q became %q and %q, not %q", address, got, inText, want)
		}
	}
}
