//go:build !nobrowser

package inspect_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/browsertest"
	"gloss/browser/inspect"
	"gloss/browser/inspect/search"
	"gloss/browser/inspect/search/searchtest"
)

var chromium *browsertest.Browser

func TestMain(m *testing.M) {
	var err error
	if chromium, err = browsertest.Start("--ignore-certificate-errors"); err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	chromium.Close()
	os.Exit(code)
}

// page is a tab, set up as the browser package would set it up.
type page struct {
	*browsertest.Tab
	t   *testing.T
	dir string
	// project stands in for the files in dir, if it is set.
	project fs.FS
}

func open(t *testing.T, url, dir string) page {
	t.Helper()
	tab := chromium.NewTab(t)
	tab.Do("Page.enable", nil)
	tab.Do("Runtime.enable", nil)
	tab.Navigate(url)
	return page{Tab: tab, t: t, dir: dir}
}

// files serves text by path. "/" is HTML.
type files map[string]string

func (f files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	text, found := f[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	kind := "text/html; charset=utf-8"
	if strings.HasSuffix(r.URL.Path, ".css") {
		kind = "text/css"
	} else if strings.HasSuffix(r.URL.Path, ".js") {
		kind = "text/javascript"
	}
	w.Header().Set("Content-Type", kind)
	fmt.Fprint(w, text)
}

func serve(t *testing.T, site http.Handler) string {
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}

// request names an element of the innermost frame by a selector, or by an expression that starts with "document".
func (p page) request(element string) inspect.Request {
	p.t.Helper()
	if !strings.HasPrefix(element, "document") {
		element = fmt.Sprintf("document.querySelector(%q)", element)
	}
	var request inspect.Request
	browsertest.Eventually(p.t, element, func() error {
		var frames proto.PageGetFrameTreeResult
		if err := p.Call("Page.getFrameTree", nil, &frames); err != nil {
			return err
		}
		tree := frames.FrameTree
		for len(tree.ChildFrames) > 0 {
			tree = tree.ChildFrames[0]
		}
		var world proto.PageCreateIsolatedWorldResult
		if err := p.Call("Page.createIsolatedWorld", browsertest.Params{"frameId": tree.Frame.ID, "worldName": "gloss"}, &world); err != nil {
			return err
		}
		var found proto.RuntimeEvaluateResult
		if err := p.Call("Runtime.evaluate", browsertest.Params{"expression": element, "contextId": world.ExecutionContextID}, &found); err != nil {
			return err
		}
		if found.Result.Subtype != proto.RuntimeRemoteObjectSubtypeNode {
			return fmt.Errorf("it is %s", found.Result.Subtype)
		}
		request = inspect.Request{Session: p.Session, Object: found.Result.ObjectID, FrameID: tree.Frame.ID, FrameURL: tree.Frame.URL, Dir: p.dir, Dial: new(net.Dialer).DialContext, Search: p.search}
		return nil
	})
	return request
}

func (p page) search(ctx context.Context, query search.Query) (search.Answer, error) {
	project := p.project
	if project == nil {
		project = os.DirFS(p.dir)
	}
	return search.Run(ctx, searchtest.Files{FS: project, At: p.dir}, query), nil
}

func (p page) inspect(element string) inspect.Details {
	p.t.Helper()
	return details(p.request(element))
}

func details(r inspect.Request) inspect.Details {
	ctx, cancel := context.WithTimeout(context.Background(), browsertest.Patience)
	defer cancel()
	return inspect.Element(ctx, r)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %s\nwant %s", what, asJSON(got), asJSON(want))
	}
}

func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}
