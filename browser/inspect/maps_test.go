//go:build !nobrowser

package inspect_test

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"gloss/browser/browsertest"
	"gloss/browser/inspect"
)

// appMap maps the second line of reactSite's script to line 3, column 3.
const appMap = `{"version": 3, "sources": ["/app/src/App.jsx"], "sourcesContent": ["\n\n  <p>Hi</p>"], "mappings": ";AAEE"}`

// reactSite marks its paragraph as React 19 would, in a script that names the given map.
func reactSite(mapURL string, more files) files {
	more["/"] = "<style>p { top: 0 }</style><p>Hi</p><script src=/app.js></script>"
	more["/app.js"] = `const jsxDEV = () => Error('react-stack-top-frame')
document.querySelector('p').__reactFiber$x = {type: 'p', _debugOwner: {name: 'App'}, _debugStack: jsxDEV()}
//# sourceMappingURL=` + mapURL
	return more
}

func TestSourceMaps(t *testing.T) {
	right, fileOnly := at("src/App.jsx", 3, 3, "App"), at("src/App.jsx", 0, 0, "App")
	with := func(old, replacement string) string { return strings.Replace(appMap, old, replacement, 1) }
	for name, c := range map[string]struct {
		sourceMap string
		want      *inspect.Source
	}{
		"plain":              {appMap, right},
		"indexed":            {`{"sections": [null, {"map": {"mappings": ""}}, {"offset": {"line": 1}, "map": ` + with(";AAEE", "AAEE") + `}]}`, right},
		"relative source":    {with("/app/src", "../src"), right},
		"webpack's source":   {with("/app/src", "webpack://shop/./src"), right},
		"outside":            {with("/app/src", "/application"), at("/application/App.jsx", 3, 3, "App")},
		"another tag":        {with("<p>", "<b>"), fileOnly},
		"past the end":       {with("AAEE", "AAgBE"), fileOnly},
		"a library":          {with("/app/src", "/app/node_modules/ui"), nil},
		"no mapping on line": {with(";AAEE", "AAEE;;AAAA"), nil},
		"bad index":          {with("AAEE", "AUEE"), nil},
		"no path":            {with("App.jsx", `App\n.jsx`), nil},
		"not JSON":           {"<html>", nil},
		"too many sources":   {with(`.jsx"`, `.jsx"`+strings.Repeat(`,""`, 50_000)), nil},
		"too large":          {appMap + strings.Repeat(" ", 16<<20), nil},
	} {
		t.Run(name, func(t *testing.T) {
			url := serve(t, reactSite("app.js.map", files{"/app.js.map": c.sourceMap}))
			equal(t, "the source", open(t, url, "/app").inspect("p").Source, c.want)
		})
	}
}

func TestWhereMapsComeFrom(t *testing.T) {
	right := at("src/App.jsx", 3, 3, "App")
	var strayed atomic.Bool
	other := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		strayed.Store(true)
		files{"/map": appMap}.ServeHTTP(w, r)
	}))
	site := func(mapURL string) http.Handler {
		mux := http.NewServeMux()
		mux.Handle("/", reactSite(mapURL, files{"/map": appMap}))
		mux.Handle("/moved", http.RedirectHandler("/map", http.StatusFound))
		mux.Handle("/away", http.RedirectHandler(other+"/map", http.StatusFound))
		return mux
	}
	secure := httptest.NewTLSServer(site("/map"))
	defer secure.Close()

	for name, c := range map[string]struct {
		url  string
		want *inspect.Source
	}{
		"inline":            {serve(t, site("data:application/json;base64,"+base64.StdEncoding.EncodeToString([]byte(appMap)))), right},
		"self-signed":       {strings.Replace(secure.URL, "127.0.0.1", "localhost", 1), right},
		"redirect at home":  {serve(t, site("/moved")), right},
		"redirect away":     {serve(t, site("/away")), nil},
		"another origin":    {serve(t, site(other+"/map")), nil},
		"a file of its own": {serve(t, site("file://"+writeMap(t))), nil},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, "the source", open(t, c.url, "/app").inspect("p").Source, c.want)
		})
	}
	if strayed.Load() {
		t.Error("another origin was asked for a map")
	}
}

func writeMap(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "map")
	if err := os.WriteFile(path, []byte(appMap), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheMapOfARebuiltScriptIsNotUsed(t *testing.T) {
	var rebuilt atomic.Bool
	site := reactSite("/map", files{"/map": appMap})
	p := open(t, serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if rebuilt.Load() && r.URL.Path == "/app.js" {
			files{"/app.js": "\n" + site["/app.js"]}.ServeHTTP(w, r)
			return
		}
		site.ServeHTTP(w, r)
	})), "/app")
	rebuilt.Store(true)
	equal(t, "the source", p.inspect("p").Source, nil)
}

func TestAMapThatNeverLoadsLosesOnlyTheSource(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", reactSite("/map", files{}))
	mux.HandleFunc("/map", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	request := open(t, serve(t, mux), "/app").request("p")

	ctx, timeUp := context.WithTimeout(t.Context(), browsertest.Patience)
	defer timeUp()
	request.Progress = func(sofar inspect.Details) {
		if sofar.HTML != "" && sofar.Role != "" && sofar.Styles != nil {
			timeUp()
		}
	}
	got := inspect.Element(ctx, request)
	equal(t, "what ended it", ctx.Err(), context.Canceled)
	equal(t, "the markup", got.HTML, "<p>Hi</p>")
	equal(t, "the source", got.Source, nil)
}
