package redact

import (
	"strings"
	"testing"
)

func TestIssuedKeysAreMaskedEverywhere(t *testing.T) {
	tail := strings.Repeat("MADEUP12", 3)
	for _, prefix := range []string{
		"sk-", "sk-ant-api03-", "sk-proj-", "sk_live_", "rk_test_", "whsec_", "ghp_", "github_pat_", "glpat-", "xoxb-1-",
		"AKIA", "AIza", "ya29.", "SG." + tail + ".", "shpat_", "sb_secret_", "npm_", "hf_",
	} {
		key := prefix + tail
		for got, want := range map[string]string{
			Text("Invalid key "+key+", try again", 200): "Invalid key ***, try again",
			Code("<code>"+key+"</code>", 200):           "<code>***</code>",
			Secrets(key + "\n  " + key):                 "***\n  ***",
			URL("http://a/" + key + "?q=my%20" + key):   "http://a/***?q=my%20***",
		} {
			if got != want {
				t.Errorf("%s: got %q, want %q", prefix, got, want)
			}
		}
	}
}

func TestAPrivateKeyIsMaskedThoughCutShort(t *testing.T) {
	if got := Text("bad -----BEGIN RSA PRIVATE KEY-----\n"+strings.Repeat("madeup\n", 500), 100); got != "bad ***" {
		t.Errorf("got %q", got)
	}
}

func TestWordsThatResembleKeysAreKept(t *testing.T) {
	for _, text := range []string{
		"sk-circle-bounce-dot sk-fading-circle", "task-0123456789abcdef0123", "npm_package_version", "ASIA PACIFIC",
		"Password: required", "pk_live_publishable", "mail me@example.com",
	} {
		if got := Secrets(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
