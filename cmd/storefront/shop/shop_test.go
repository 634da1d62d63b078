package shop_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gloss/cmd/storefront/shop"
)

// visitor keeps cookies, as a browser does.
type visitor struct {
	t      *testing.T
	site   string
	client http.Client
}

func visit(t *testing.T, bar string) *visitor {
	server := httptest.NewServer(shop.Handler(bar))
	t.Cleanup(server.Close)
	jar, _ := cookiejar.New(nil)
	return &visitor{t: t, site: server.URL, client: http.Client{Jar: jar}}
}

// sees gets a page, or posts a form to it, and checks that its status, headers or body hold each of some texts.
func (v *visitor) sees(path string, form url.Values, texts ...string) string {
	v.t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, _ := http.NewRequest(method, v.site+path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := v.client.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	seen := response.Status + response.Header.Get("Content-Security-Policy") + string(body)
	for _, text := range texts {
		if !strings.Contains(seen, text) {
			v.t.Errorf("%s %s lacks %q:\n%s", method, path, text, seen)
		}
	}
	return seen
}

func TestFlags(t *testing.T) {
	v := visit(t, "")
	effects := map[string]string{"gloss": `<script src="/gloss.js">`, "fixed": `<body class="fixed">`, "csp": "default-src 'none'"}
	for _, path := range []string{"/", "/products/mug", "/cart"} {
		plain := v.sees(path, nil, "200 OK")
		for flag, effect := range effects {
			v.sees(path+"?"+flag, nil, effect, `href="/cart?`+flag+`"`)
			if strings.Contains(plain, effect) {
				t.Errorf("%s has %s without ?%s", path, effect, flag)
			}
		}
	}
	v.sees("/products/anvil", nil, "404")
}

func TestCart(t *testing.T) {
	v := visit(t, "")
	v.sees("/cart", nil, "$43.20")
	v.sees("/cart?fixed", url.Values{"add": {"mug"}}, "$36.00", "$62.64", `class="fixed"`)
	v.sees("/cart", url.Values{"add": {"anvil"}, "remove": {"bowl"}}, "$38.88")
	v.sees("/cart", url.Values{"remove": {"mug"}}, "$19.44")
	v.sees("/cart", url.Values{"remove": {"mug"}}, "nothing in it")
}

func TestTheBarIsBundledAtEachRequest(t *testing.T) {
	bar := t.TempDir()
	entry := filepath.Join(bar, "src", "demo", "main.ts")
	if err := os.MkdirAll(filepath.Dir(entry), 0o700); err != nil {
		t.Fatal(err)
	}
	v := visit(t, bar)
	for source, want := range map[string]string{"alert(1 as number)": "alert(1)", "alert(2)": "alert(2)", "alert(": "did not build"} {
		if err := os.WriteFile(entry, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		v.sees("/gloss.js", nil, want)
	}
}
