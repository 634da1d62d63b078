package redact

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestTextMasksCredentials(t *testing.T) {
	for text, want := range map[string]string{
		"GET https://me:pw@host/a failed":              "GET https://***@host/a failed",
		"/a?page=2&access_token=abc&X-Amz-Signature=d": "/a?page=2&access_token=***&X-Amz-Signature=***",
		"/back#id_token=abc&key=d":                     "/back#id_token=***&key=***",
		"/a?t=" + strings.Repeat("f0", 20):             "/a?t=***",
		"sent Bearer abc.def-123, got 401":             "sent Bearer ***, got 401",
		"Authorization: Basic bWU6cHc=\nHost: a":       "Authorization: *** Host: a",
		"{Authorization: 'Token abc', id: 1}":          "{Authorization: '***', id: 1}",
		"Cookie: a=1; b=2":                             "Cookie: ***",
		`{"set-cookie":"a=1; Path=/"}`:                 `{"set-cookie":"***"}`,
		"bad cookie was a=1":                           "bad cookie was ***",
		"theme=dark; connect.sid=abc":                  "theme=dark; connect.sid=***",
		`{"password": "two words", apiKey: 123}`:       `{"password": "***", apiKey: ***}`,
		"expired eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.c2ln": "expired ***",
	} {
		if got := Text(text, 200); got != want {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
}

func TestOrdinaryTextIsKept(t *testing.T) {
	for _, text := range []string{
		"SyntaxError: Unexpected token '<'",
		"Failed to read the 'cookie' property from 'Document': denied",
		"http://localhost:5173/@vite/client?v=2613bc1c&keyword=shoes",
	} {
		if got := Text(text, 200); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, code := range []string{`<div class="cookie-banner" role="dialog">`, ".token:hover", "--token-colour: red"} {
		if got := Code(code, 200); got != code {
			t.Errorf("%q became %q", code, got)
		}
	}
}

func TestACutDoesNotUncoverACredential(t *testing.T) {
	if got := Text("https://me:"+strings.Repeat("pw", 50)+"@host/", 20); got != "https://***@host/" {
		t.Errorf("got %q", got)
	}
}

func TestTextIsOneShortValidLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(3, 40).Draw(t, "limit")
		got := Text(rapid.String().Draw(t, "text")+string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")), limit)
		if len(got) > limit || !utf8.ValidString(got) || strings.ContainsAny(got, "\n\r\x1b\x00") {
			t.Fatalf("got %q", got)
		}
	})
}
