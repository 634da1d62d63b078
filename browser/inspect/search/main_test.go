package search_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/net/html"

	"gloss/browser/inspect/match"
	"gloss/browser/inspect/search"
	"gloss/browser/inspect/search/searchtest"
)

// project has a text for each file.
type project map[string]string

func (p project) search(t *testing.T, query search.Query) search.Answer {
	files := fstest.MapFS{}
	for name, text := range p {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return search.Run(t.Context(), searchtest.Files{FS: files, At: "/app"}, query)
}

// find gives "file:line" for an element, with "?" after a guess.
func (p project) find(t *testing.T, sought search.Element) string {
	return show(p.search(t, search.Query{Elements: []search.Element{sought}, Page: "/shop"}).Elements[0])
}

func show(location search.Location) string {
	text := strings.TrimSuffix(fmt.Sprintf("%s:%d", strings.TrimPrefix(location.File, "/app/"), location.Line), ":0")
	if location.Guessed {
		text += "?"
	}
	return text
}

// pins describes, as describe.js would, each element of a page that has a "pin" attribute. The attribute holds the
// expected result.
func pins(t *testing.T, page string) (trees []match.ElementTree, wants []string) {
	t.Helper()
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	root := &match.Element{}
	var describe func(n *html.Node, e *match.Element, path []int)
	describe = func(n *html.Node, e *match.Element, path []int) {
		e.Tag, e.Attrs = n.Data, map[string]string{}
		for _, a := range n.Attr {
			if a.Key == "pin" {
				trees, wants = append(trees, match.ElementTree{Root: root, Path: path}), append(wants, a.Val)
			} else {
				e.Attrs[a.Key] = a.Val
			}
		}
		for child := range n.ChildNodes() {
			switch child.Type {
			case html.TextNode:
				e.Text += child.Data
			case html.ElementNode:
				e.Children = append(e.Children, &match.Element{})
				last := len(e.Children) - 1
				describe(child, e.Children[last], append(path[:len(path):len(path)], last))
			}
		}
	}
	describe(document, root, nil)
	if len(trees) == 0 {
		t.Fatal("the page has no pins")
	}
	return trees, wants
}

// check searches for each of a page's pins, with the given framework hint.
func (p project) check(t *testing.T, hint search.Element, page string) {
	t.Helper()
	trees, wants := pins(t, page)
	for i, tree := range trees {
		hint.Target = tree
		if got := p.find(t, hint); got != wants[i] {
			t.Errorf("pin %d, a %s, is at %q and not %q", i+1, tree.Tag(), got, wants[i])
		}
	}
}
