package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestTheBarFollowsEveryNavigation(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, ordersPage)
	site := app.Site
	for _, path := range []string{"/elsewhere", "/posted", "/landed", "/refreshed", "/cross-site", "/after-error"} {
		site.Set(path, "<h1>"+path)
	}
	site.Set("/refresh", `<meta http-equiv=refresh content="0; url=/refreshed">`)
	site.Set("/notes.txt", "Plain text.")
	site.Set("/data.json", `{"a": 1}`)
	site.Handle("/redirect", http.RedirectHandler("/landed", http.StatusFound).ServeHTTP)
	site.Handle("/strict", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'")
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		fmt.Fprint(w, "<!doctype html><h1>Strict")
	})
	secure := harness.Serve(t, harness.Pages{"/": "<h1>Self-signed"}, harness.TLS())
	cached := harness.Serve(t, nil)
	cached.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Del("Cache-Control") // So that going back may revive the page as it was.
		fmt.Fprint(w, "<!doctype html><h1>Cached")
	})

	goTo := func(url string) string { return fmt.Sprintf("location = %q", url) }
	for i, step := range []struct{ name, script, lands string }{
		{"a link", "document.querySelector('a').click()", site.URL + "/elsewhere"},
		{"a reload", "location.reload()", site.URL + "/elsewhere"},
		{"a fragment", "location.hash = 'part'; left = false", site.URL + "/elsewhere#part"},
		{"pushState", "history.pushState(null, '', '/pushed'); left = false", site.URL + "/pushed"},
		{"a posted form", "document.body.innerHTML = '<form method=post action=/posted>'; document.forms[0].submit()", site.URL + "/posted"},
		{"a redirect", goTo("/redirect"), site.URL + "/landed"},
		{"document.write", "document.open(); document.write('<h1>Written'); document.close(); left = false", site.URL + "/landed"},
		{"a meta refresh", goTo("/refresh"), site.URL + "/refreshed"},
		{"a 404", goTo("/missing"), site.URL + "/missing"},
		{"a text file", goTo("/notes.txt"), site.URL + "/notes.txt"},
		{"JSON", goTo("/data.json"), site.URL + "/data.json"},
		{"a strict policy", goTo("/strict"), site.URL + "/strict"},
		{"self-signed HTTPS", goTo(secure.URL), secure.URL + "/"},
		{"a page that may be cached", goTo(cached.URL) + "; onpageshow = () => left = false", cached.URL + "/"},
		{"another site", goTo(site.CrossSiteURL()+"/cross-site") + "; onpageshow = () => left = false", site.CrossSiteURL() + "/cross-site"},
		{"back", "history.back()", cached.URL + "/"},
		{"forward", "history.forward()", site.CrossSiteURL() + "/cross-site"},
	} {
		passed := t.Run(step.name, func(t *testing.T) {
			app := app.With(t)
			app.Tab.Run("window.left = true; setTimeout(() => {" + step.script + "})")
			app.Tab.WaitFor(fmt.Sprintf("!window.left && location.href === %q && document.readyState === 'complete'", step.lands))
			app.Tab.Find("button", fmt.Sprintf("Comments (%d)", i))
			wantSame(t, "the comment's page", app.Comment(fmt.Sprint(i)).Page, step.lands)
			wantSame(t, "the page in status", app.Status().Page, step.lands)
		})
		if !passed {
			return
		}
	}
}

func TestEveryTabShowsTheSameReview(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<main style="margin: 80px"><a id=blank href=/blank target=_blank>New tab</a>
		<button id=open onclick="window.open('/open')">Open</button>
		<button id=popup onclick="window.open('/popup', '', 'width=900,height=500')">Popup</button>
		<button id=noopener onclick="window.open('/noopener', '', 'noopener')">No opener</button>
		<iframe src=/frame></iframe></main>`)
	first, tabs := app.Tab, []*harness.Tab{app.Tab}
	for _, way := range []string{"blank", "open", "popup", "noopener"} {
		app.Site.Set("/"+way, "<h1>"+way)
		first.Do("Page.bringToFront", nil)
		first.ClickOn("#" + way)
		app.Tab = app.World.Tab(app.URL + way)
		wantSame(t, "the comment's page", app.Comment(way).Page, app.URL+way)
		tabs = append(tabs, app.Tab)
	}
	wantSame(t, "a bar in a frame", first.Eval("!!frames[0].document.querySelector('gloss-bar')"), false)

	app.Submit()
	for _, tab := range tabs {
		tab.Run("window.stale = true")
	}
	app.OK("ready", "In every tab.")
	for _, tab := range tabs {
		wantSame(t, "a page from before ready", tab.Eval("window.stale"), nil)
		tab.Do("Page.bringToFront", nil)
		tab.Says("In every tab.")
	}

	app.Tab.Draft("Left in another tab.")
	harness.Until(t, "the draft to be stored", func() bool { return len(filesHolding(t, app.World.Home, "Left in another tab.")) > 0 })
	first.Do("Page.bringToFront", nil)
	first.Press("Approve")
	first.Says("Approve and discard 1 unsent comment?")
	first.Press("Cancel")

	for _, tab := range tabs[:len(tabs)-1] {
		tab.Close()
	}
	app.Tab.Key("End")
	wantSame(t, "running with one tab left", app.Status().Running, true)
	app.Tab.Close()
	app.Ended()
}
