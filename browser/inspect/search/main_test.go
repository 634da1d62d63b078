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

func show(place search.Place) string {
	text := strings.TrimSuffix(fmt.Sprintf("%s:%d", strings.TrimPrefix(place.File, "/app/"), place.Line), ":0")
	if place.Guessed {
		text += "?"
	}
	return text
}

// pins describes, as describe.js would, each of a page's elements that has a "pin" attribute. That holds what is expected.
func pins(t *testing.T, page string) (targets []match.Target, wants []string) {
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
				targets, wants = append(targets, match.Target{Root: root, Path: path}), append(wants, a.Val)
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
	if len(targets) == 0 {
		t.Fatal("the page has no pins")
	}
	return targets, wants
}

// check searches for each of a page's pins, with what a framework has said.
func (p project) check(t *testing.T, hint search.Element, page string) {
	t.Helper()
	targets, wants := pins(t, page)
	for i, target := range targets {
		hint.Target = target
		if got := p.find(t, hint); got != wants[i] {
			t.Errorf("pin %d, a %s, is at %q and not %q", i+1, target.Tag(), got, wants[i])
		}
	}
}
