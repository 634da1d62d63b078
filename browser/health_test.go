//go:build !nobrowser

package browser

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/browser/inspect/devapp"
	"gloss/browser/problems"
)

// openApp shows an app's dev server once it has rendered.
func openApp(t *testing.T, name string) (*fixture, *devapp.App) {
	t.Helper()
	app := devapp.Install(t, name)
	url := app.Dev()
	f := openBlank(t, responses{})
	f.url, f.dir = strings.TrimSuffix(url, "/"), app.Dir
	f.must(f.tab.Navigate(f.ctx, url))
	f.page().WaitFor("window.price")
	return f, app
}

func (f *fixture) expectCompileError(health func(context.Context) Health, pattern string) {
	f.t.Helper()
	var found *problems.Problem
	f.until("a compile error", func() bool {
		found = health(f.ctx).Compile
		return found != nil
	})
	f.t.Log(found.Text)
	if !regexp.MustCompile(pattern).MatchString(found.Text) || strings.Contains(found.Text, f.dir) || found.Kind != problems.Exception {
		f.t.Errorf("got %+v", *found)
	}
}

func TestVitesCompileError(t *testing.T) {
	t.Parallel()
	f, app := openApp(t, "react19")
	const want = `src/Card\.jsx:4:.*`
	app.Edit("src/Card.jsx", "export function Price", "const broken = 'no end\nexport function Price")
	f.must(f.tab.Reload(f.ctx))
	f.expectCompileError(f.tab.Health, "(?i)unterminated")
	// Each request for the module makes Vite send its error to the sockets that are open by then.
	f.until("the overlay", func() bool {
		shown := f.tab.readOverlay(f.ctx).Error
		return f.tab.readViteError(f.ctx) != "" && shown != ""
	})
	f.page().Run("document.querySelector('vite-error-overlay')?.remove()")
	f.expectCompileError(f.tab.Health, want)
}

func TestNextsCompileError(t *testing.T) {
	t.Parallel()
	f, app := openApp(t, "next")
	const dialog = "document.querySelector('nextjs-portal').shadowRoot.querySelector('#nextjs__container_errors_label')"
	browsertest.Eventually(t, "the dialog of a runtime error", func() error {
		return f.page().TryEval("setTimeout(() => cart.total); "+dialog+".id", nil)
	})
	if health := f.tab.Health(f.ctx); health != (Health{Status: 200}) {
		t.Errorf("a runtime error gave %+v", health)
	}
	const want = `^app/page\.jsx:15:1 .*Unexpected token`
	app.Edit("app/page.jsx", "<main>", "<main><b>")
	f.expectCompileError(f.tab.Health, want)
}

func TestWebpacksCompileError(t *testing.T) {
	t.Parallel()
	f := open(t, responses{"/": `<iframe id=webpack-dev-server-client-overlay></iframe><script>
		const show = (title, ...entries) => frames[0].document.body.innerHTML = '<div><div>' + title + '</div><button>×</button><div>' +
			entries.map(([head, text]) => '<div><div>' + head + '</div><div style="white-space:pre-wrap">' + text + '</div></div>').join('')</script>`})
	f.dir = "/shop"
	const warning = `['WARNING in ./src/a.js', 'it is large']`
	for _, harmless := range []string{`show('Uncaught runtime errors:', ['ERROR', 'boom'])`, `show('Compiled with problems:', ` + warning + `)`} {
		f.page().Run(harmless)
		if found := f.tab.Health(f.ctx).Compile; found != nil {
			t.Errorf("%s gave %+v", harmless, found)
		}
	}
	f.page().Run(`show('Compiled with problems:', ` + warning + `, ['ERROR in ./src/b.js 2:9', 'Module parse failed: in /shop/src/b.js\n> 2 | const a =\n| x'])`)
	f.expectCompileError(f.tab.Health, `^src/b\.js:2:9 Module parse failed: in src/b\.js$`)
}
