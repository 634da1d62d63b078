package sessions

import (
	"strings"
	"testing"
)

var typedURLs = map[string]string{
	"localhost:3000":                     "http://localhost:3000/",
	"3000":                               "http://localhost:3000/",
	":3000":                              "http://localhost:3000/",
	" \t3000/cart?a=1 \n":                "http://localhost:3000/cart?a=1",
	"HTTPS://Example.TEST:443/a/../b c":  "https://example.test/b%20c",
	"127.0.0.1:8080#top":                 "http://127.0.0.1:8080/#top",
	"[::1]:3000":                         "http://[::1]:3000/",
	"bücher.test":                        "http://xn--bcher-kva.test/",
	"localhost:3000/?next=http://a.test": "http://localhost:3000/?next=http://a.test",
	"localhost:3000/index.html":          "http://localhost:3000/index.html",
	"localhost/index.html":               "http://localhost/index.html",
	"example.test/index.html":            "http://example.test/index.html",
	"kim:pw@localhost:3000":              "http://kim:pw@localhost:3000/",
	"http:/localhost:3000":               "http://localhost:3000/",
	"http//localhost:3000":               "http://localhost:3000/",
	"http:localhost:3000":                "http://localhost:3000/",
	"http;//localhost:3000":              "http://localhost:3000/",
	`HTTPS:\\localhost:3000`:             "https://localhost:3000/",
	"http://https://localhost:3000":      "https://localhost:3000/",
	"http://:3000/cart":                  "http://localhost:3000/cart",
	"https://3000":                       "https://localhost:3000/",
	"3000/index.html":                    "http://localhost:3000/index.html",
	"httpbin.test/get":                   "http://httpbin.test/get",
	`"http://localhost:3000"`:            "http://localhost:3000/",
	` '"localhost:3000/a"' `:             "http://localhost:3000/a",
	"“localhost:3000”":                   "http://localhost:3000/",
	"`3000`":                             "http://localhost:3000/",
	"<http://localhost:3000>":            "http://localhost:3000/",
	"\ufeffhttp://localhost:3000\u200b":  "http://localhost:3000/",
	"localhost:3000/a_(b)":               "http://localhost:3000/a_(b)",
	"0.0.0.0:3000":                       "http://localhost:3000/",
	"https://0.0.0.0:3000/a":             "https://localhost:3000/a",
	"http://[::]:8000/":                  "http://localhost:8000/",

	`""`:                     "is empty",
	`"http://localhost:3000`: "not an http or https URL",
	`http://localhost"`:      "not an http or https URL",
	"localhost;3000":         "not an http or https URL",
	"htp//localhost:3000":    "not an http or https URL",
	"htp:/localhost:3000":    "not an http or https URL",
	"":                       "is empty",
	"99999":                  "not an http or https URL",
	"ftp://example.test":     "not an http or https URL",
	"javascript:alert(1)":    "not an http or https URL",
	"mailto:a@b.test":        "not an http or https URL",
	"about:blank":            "not an http or https URL",
	"http://":                "not an http or https URL",
	"two words":              "not an http or https URL",
	"file:///etc/hosts":      "serve it",
	"./index.html":           "serve it",
	"index.html":             "serve it",
	"dist/index.html":        "serve it",
	"bücher/index.html":      "serve it",
	"/srv/site":              "serve it",
	"~/site":                 "serve it",
	".":                      "serve it",
	`C:\site\index.html`:     "serve it",
}

func TestNormalizeURL(t *testing.T) {
	for typed, want := range typedURLs {
		got, err := NormalizeURL(typed)
		if strings.HasPrefix(want, "http") {
			equal(t, typed, []any{got, err}, []any{want, nil})
		} else if reasonOf(err) != Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %q, %v; want a refusal that says %q", typed, got, err, want)
		}
	}
}

func TestAHostLongerThanAnyNameIsRefused(t *testing.T) {
	if _, err := ParseURL("http://" + strings.Repeat("a.", 200) + "localhost/"); reasonOf(err) != Invalid {
		t.Errorf("got %v", err)
	}
}

func FuzzNormalizeURL(f *testing.F) {
	for typed := range typedURLs {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		url, err := NormalizeURL(typed)
		if err != nil {
			return
		}
		if !strings.HasPrefix(url, "http://") && !strings.HasPrefix(url, "https://") {
			t.Fatalf("%q became %q", typed, url)
		}
		if strings.ContainsFunc(url, func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Fatalf("%q became %q, which is not safe to print", typed, url)
		}
	})
}

func TestResolveURL(t *testing.T) {
	const base = "http://localhost:3000/shop/cart?x=1#top"
	for typed, want := range map[string]string{
		"":                 base,
		"/settings":        "http://localhost:3000/settings",
		"'settings/team'":  "http://localhost:3000/settings/team",
		"about.html":       "http://localhost:3000/about.html",
		"über-uns/équipe":  "http://localhost:3000/%C3%BCber-uns/%C3%A9quipe",
		"設定":               "http://localhost:3000/%E8%A8%AD%E5%AE%9A",
		"2fa":              "http://localhost:3000/2fa",
		"404.html":         "http://localhost:3000/404.html",
		"4000/a":           "http://localhost:4000/a",
		"bücher.test":      "http://xn--bcher-kva.test/",
		"?x=2":             "http://localhost:3000/shop/cart?x=2",
		"#/users":          "http://localhost:3000/shop/cart?x=1#/users",
		"./item":           "http://localhost:3000/shop/item",
		"localhost:4000/a": "http://localhost:4000/a",
		"localhost/a":      "http://localhost/a",
		":4000":            "http://localhost:4000/",
		"https://app.test": "https://app.test/",
		"file:///etc/x":    "",
	} {
		if got, err := ResolveURL(base, typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestOnlyWhatCannotBeAHostIsASitePath(t *testing.T) {
	for typed, want := range map[string]bool{
		"/": true, "'/settings?a=1'": true, "über/uns": true,
		"devbox": false, "devbox/über": false, "bücher.test": false, "bücher:3000": false, "//host/a": false, "./a": false, "3000/ü": false, "": false,
	} {
		equal(t, typed, IsSitePath(typed), want)
	}
}
