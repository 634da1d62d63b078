package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// page is one version of a page's body, written out for diffing: a line for each tag, set of attributes and text.
type page struct {
	html     string // with each element's index in data-n
	lines    []string
	elements []*element
	starting map[int]*element // by line
}

type element struct {
	index       int
	parent      *element
	first, last int // the lines of its two tags
	children    int
	descendants int
	own         string // its tag, attributes and text nodes
	markup      string // all its lines
	text        string
	// pickable is false for what a click never picks: an icon in a control, the parts of a drawing, a line break.
	pickable bool
}

var (
	unseenTags     = []string{"script", "style", "template", "noscript", "link", "meta"}
	unpickableTags = []string{"body", "br", "wbr", "option", "optgroup", "source", "track", "col", "colgroup"}
)

func parsePage(source string) (*page, error) {
	document, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	p := &page{starting: map[int]*element{}}
	for node := range document.Descendants() {
		if node.Type == html.ElementNode && node.Data == "body" {
			p.read(node, nil)
			break
		}
	}
	var rendered strings.Builder
	err = html.Render(&rendered, document)
	p.html = rendered.String()
	return p, err
}

func (p *page) read(node *html.Node, parent *element) *element {
	e := &element{index: len(p.elements), parent: parent, first: len(p.lines)}
	p.elements = append(p.elements, e)
	p.starting[e.first] = e
	p.lines = append(p.lines, "<"+node.Data)
	if attributes := attributesOf(node); attributes != "" {
		p.lines = append(p.lines, "="+attributes)
	}
	own := slices.Clone(p.lines[e.first:])
	var texts []string
	for child := range node.ChildNodes() {
		if text := oneLine(child.Data); child.Type == html.TextNode && text != "" {
			p.lines, own, texts = append(p.lines, `"`+text), append(own, text), append(texts, text)
		} else if child.Type == html.ElementNode && !slices.Contains(unseenTags, child.Data) {
			e.children++
			texts = append(texts, p.read(child, e).text)
		}
	}
	e.last, e.descendants = len(p.lines), len(p.elements)-e.index-1
	p.lines = append(p.lines, ">"+node.Data)
	e.own, e.markup = strings.Join(own, "\n"), strings.Join(p.lines[e.first:], "\n")
	e.text = oneLine(strings.Join(texts, " "))
	e.pickable = isPickable(node, e.text)
	node.Attr = append(node.Attr, html.Attribute{Key: "data-n", Val: strconv.Itoa(e.index)})
	return e
}

func attributesOf(node *html.Node) string {
	var pairs []string
	for _, attribute := range node.Attr {
		pairs = append(pairs, fmt.Sprintf("%s=%q", attribute.Key, oneLine(attribute.Val)))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func isPickable(node *html.Node, text string) bool {
	for around := range node.Ancestors() {
		isIcon := text == "" && node.Data != "img" && (around.Data == "a" || around.Data == "button")
		if isIcon || around.Data == "svg" {
			return false
		}
	}
	return !slices.Contains(unpickableTags, node.Data)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// content is the element's texts or, if it has none, its attributes.
func (p *page) content(e *element) []string {
	kind := `"`
	if e.text == "" {
		kind = "="
	}
	return slices.DeleteFunc(slices.Clone(p.lines[e.first:e.last]), func(line string) bool { return !strings.HasPrefix(line, kind) })
}

// wraps reports whether outer holds inner and nothing else.
func wraps(outer, inner *element) bool {
	for at := inner; at.parent != nil && at.parent.descendants == at.descendants+1 && at.parent.text == at.text; at = at.parent {
		if at.parent == outer {
			return true
		}
	}
	return false
}
