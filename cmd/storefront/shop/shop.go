// Package shop is the demo storefront. Three query flags change any page, and its links keep them:
//
//	?fixed  fixes the header to the top of the viewport
//	?csp    sends a strict Content-Security-Policy
//	?gloss  runs the bar inside the page, with no session; bar/src/demo reads its own flags
package shop

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"path/filepath"
	"strings"

	"gloss/bar/bundle"
)

const strictPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; " +
	"base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

//go:embed templates static
var files embed.FS

var templates = template.Must(template.ParseFS(files, "templates/*.html"))

// Handler serves the shop. bar is the folder of the bar's source.
func Handler(bar string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", showCatalogue)
	mux.HandleFunc("GET /products/{id}", showProduct)
	mux.HandleFunc("GET /cart", showCart)
	mux.HandleFunc("POST /cart", changeCart)
	mux.Handle("GET /static/", http.FileServerFS(files))
	mux.HandleFunc("GET /gloss.js", func(w http.ResponseWriter, _ *http.Request) { serveBar(w, bar) })
	return mux
}

// page is what the templates see.
type page struct {
	Title        string
	Fixed, Gloss bool
	Flags        template.URL // the query for links within the shop
	Cart         cart
	Product      product
	Products     []product
}

func showCatalogue(w http.ResponseWriter, r *http.Request) {
	render(w, r, "catalogue.html", page{Title: "Stoneware for every day", Products: catalogue})
}

func showProduct(w http.ResponseWriter, r *http.Request) {
	product, found := findProduct(r.PathValue("id"))
	if !found {
		http.NotFound(w, r)
		return
	}
	render(w, r, "product.html", page{Title: product.Name, Product: product})
}

func showCart(w http.ResponseWriter, r *http.Request) {
	render(w, r, "cart.html", page{Title: "Your cart"})
}

func changeCart(w http.ResponseWriter, r *http.Request) {
	readCart(r).changed(r.PostFormValue("add"), r.PostFormValue("remove")).write(w)
	http.Redirect(w, r, "/cart"+keptFlags(r), http.StatusSeeOther)
}

func render(w http.ResponseWriter, r *http.Request, name string, p page) {
	query := r.URL.Query()
	p.Fixed, p.Gloss, p.Flags, p.Cart = query.Has("fixed"), query.Has("gloss"), template.URL(keptFlags(r)), readCart(r)
	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, name, p); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	if query.Has("csp") {
		w.Header().Set("Content-Security-Policy", strictPolicy)
	}
	send(w, "text/html", html.Bytes())
}

func keptFlags(r *http.Request) string {
	var kept []string
	for _, flag := range []string{"gloss", "fixed", "csp"} {
		if r.URL.Query().Has(flag) {
			kept = append(kept, flag)
		}
	}
	return strings.TrimSuffix("?"+strings.Join(kept, "&"), "?")
}

// serveBar bundles the bar on every request, so that a reload shows source edits.
func serveBar(w http.ResponseWriter, bar string) {
	script, err := bundle.Build(filepath.Join(bar, "src", "demo", "main.ts"))
	if err != nil {
		http.Error(w, "The bar did not build. Fix its source, or name its folder with -bar.\n\n"+err.Error(), http.StatusInternalServerError)
		return
	}
	send(w, "text/javascript", script)
}

func send(w http.ResponseWriter, kind string, body []byte) {
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(body) // Fails only if the browser has disconnected.
}
