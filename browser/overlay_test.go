//go:build !nobrowser

package browser

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func withStatus(status int, html string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		fmt.Fprint(w, html)
	}
}

// shadowed is a custom element with html in its shadow root.
func shadowed(name, html string) string {
	return fmt.Sprintf(`<%s><template shadowrootmode=open>%s</template></%[1]s>`, name, html)
}

// summarize is what a test compares of a page's health.
func summarize(health Health) string {
	switch {
	case health.Live:
		return "live: " + health.Compile.Text
	case health.Compile != nil:
		return "error: " + health.Compile.Text
	case health.Cause != nil:
		return "cause: " + health.Cause.Text
	case health.Blank:
		return "blank"
	}
	return "healthy"
}

type healthCase struct {
	name       string
	status     int
	html, want string
}

func checkHealth(t *testing.T, cases []healthCase) {
	t.Helper()
	f := openBlank(t, responses{})
	f.dir = "/shop"
	for i, c := range cases {
		path := fmt.Sprintf("/%d", i)
		f.set(path, withStatus(c.status, c.html))
		f.must(f.tab.Navigate(f.ctx, f.url+path))
		f.page().WaitFor(fmt.Sprintf("location.pathname === %q && document.readyState === 'complete'", path))
		if got := summarize(f.tab.Health(f.ctx)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestErrorOverlays(t *testing.T) {
	t.Parallel()
	const rspackError = "  × Syntax Error: no end\n   ╭─[7:2]\n 7 │ f(\n   ·  ─\n   ╰────"
	rsbuild := func(title string) string {
		return shadowed("rsbuild-error-overlay", `<p class=title>`+title+`</p><pre class=content>File: <a>./src/a.js:1:1</a>`+"\n"+rspackError+`</pre>`)
	}
	vite := func(html string) string { return shadowed("vite-error-overlay", html) }
	checkHealth(t, []healthCase{
		{"Rsbuild", 200, rsbuild("Build failed"), "live: src/a.js:7 Syntax Error: no end"},
		{"a runtime error in Rsbuild's overlay", 200, rsbuild("Runtime errors"), "healthy"},
		{
			"Rspack", 200,
			`<iframe id=rspack-dev-server-client-overlay srcdoc="<div>Compiled with problems:</div><div>ERROR in ./src/a.js</div><pre>` + rspackError + `</pre>"></iframe>`,
			"live: src/a.js:7 Syntax Error: no end",
		},
		{
			"Angular", 200,
			vite(`<b class=plugin></b><b class=message-body>No such field</b><b class=file>src/card.html:3:9</b><b class=stack></b>`),
			"live: src/card.html:3:9 No such field",
		},
		{
			"a SvelteKit component", 200,
			vite(`<b class=plugin>[plugin:svelte]</b><b class=message-body>/shop/src/+page.svelte:3:1 No end</b><b class=file>+page.svelte:3:1</b>`),
			"error: src/+page.svelte:3:1 No end",
		},
		{
			"a SvelteKit server module", 200,
			vite(`<b class=message-body>No end</b><b class=file>src/db.js:2:1</b><b class=stack>at parse</b>`),
			"error: src/db.js:2:1 No end",
		},
	})
}

func TestDebugPages(t *testing.T) {
	t.Parallel()
	const django = `<header id=summary><h1>KeyError
		at /cart</h1><pre class=exception_value>'total'</pre></header>
		<ul id=traceback>
		<li class="frame user"><code>/shop/views.py</code>, line 4, in cart
		<li class="frame user"><code>/shop/prices.py</code>, line 12, in total
		<li class="frame user"><code>/shop/venv/site-packages/money.py</code>, line 80, in add
		<li class="frame django"><code>/django/utils.py</code>, line 9, in get</ul>`
	const inTemplate = `<div id=template><p>In <code>/shop/cart.html</code> at <strong>3</strong></p></div>`
	report := func(message, file string) string {
		return `<h2 id=error-message>` + message + `</h2><ul id=stack-frames><li><a class=stack-frame-filepath>node_modules/h3.js</a>
			<li class=stack-frame-app><p class=stack-frame-location><a class=stack-frame-filepath>` + file + `</a>
			<span>in <code>setup</code></span><span>at <code>25:14</code></span></p></ul>`
	}
	framed := func(html string) string {
		return "<h1>500</h1>" + shadowed("nuxt-error-overlay", `<iframe src="data:text/html;base64,`+base64.StdEncoding.EncodeToString([]byte(html))+`"></iframe>`)
	}
	checkHealth(t, []healthCase{
		{"a Django view", 500, django, "cause: prices.py:12 KeyError: 'total'"},
		{"a Django template", 500, django + inTemplate, "cause: cart.html:3 KeyError: 'total'"},
		{"Django's page for a wrong address", 404, django, "healthy"},
		{"an article about Django's page", 200, django, "healthy"},
		{"Nuxt's report in a frame", 500, framed(report("no café", "server/menu.js")), "cause: server/menu.js:25:14 no café"},
		{"a Nuxt component, whose line is wrong", 500, framed(report("no cart", "app/app.vue")), "cause: app/app.vue no cart"},
		{"Nuxt's report as the page", 500, report("/shop/server/a.js:3:1: no end", "server/a.js"), "cause: server/a.js:3:1: no end"},
		{"an error page that gives no cause", 500, `<h1>500</h1><p id=error-message>Sorry</p>`, "healthy"},
	})
}

func TestLostContent(t *testing.T) {
	t.Parallel()
	const boundary = "Application error: a client-side exception has occurred"
	checkHealth(t, []healthCase{
		{"an empty root", 200, `<div id=root></div><script>const text = 'Orders'</script>`, "blank"},
		{"only hidden text", 200, `<noscript>Enable scripts</noscript><p hidden>Orders</p>`, "blank"},
		{"Next's error boundary", 200, `<h2>` + boundary + `</h2>`, "error: " + boundary},
		{"React Router's error boundary", 200, `<h2>Unexpected Application Error!</h2><h3>no cart</h3>`, "error: Unexpected Application Error! no cart"},
		{"PHP", 200, `<h1>Shop</h1><b>Fatal error</b>: no cart in /shop/a.php on line <b>3</b>`, "error: Fatal error: no cart in a.php on line 3"},
		{"Python", 200, "<pre>Traceback (most recent call last):\nKeyError</pre>", "error: Traceback (most recent call last): KeyError"},

		{"a page that mentions errors", 200, `<h1>Error log</h1><p>Error: wrong password</p><p>We fixed a Fatal error: see a.php on line 3</p>`, "healthy"},
		{"a long page that quotes an error", 200, strings.Repeat("<p>Advice</p>", 100) + "<pre>" + boundary + "</pre>", "healthy"},
		{"an error that is hidden", 200, `<h1>Shop</h1><p hidden>` + boundary + `</p>`, "healthy"},
		{"only a canvas", 200, `<canvas></canvas>`, "healthy"},
		{"only a field", 200, `<input>`, "healthy"},
		{"only a web component", 200, shadowed("shop-app", "Orders"), "healthy"},
	})
}

func TestAServerErrorIsAskedForAgainOnceVitesSocketIsOpen(t *testing.T) {
	t.Parallel()
	const page = `<h1>500</h1><script>new WebSocket('/socket', 'vite-hmr')</script>`
	f := open(t, responses{
		"/": withStatus(http.StatusInternalServerError, page),
		"/socket": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
			w.Header().Set("Upgrade", "websocket")
			w.Header().Set("Connection", "Upgrade")
			w.Header().Set("Sec-WebSocket-Accept", base64.StdEncoding.EncodeToString(accept[:]))
			w.Header().Set("Sec-WebSocket-Protocol", "vite-hmr")
			w.WriteHeader(http.StatusSwitchingProtocols)
		}),
	})
	f.until("the second request", func() bool { return f.hits("HEAD /") == 1 })
	if got := f.hits("GET /"); got != 1 {
		t.Errorf("the page was loaded %d times", got)
	}
}
