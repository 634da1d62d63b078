package match

// Builds a file's tree from its fragments.

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/net/html"
)

type kind int

const (
	element kind = iota
	// A component may render anything, and may put its children anywhere.
	component
	// A block is a component with no tag: a fragment's root, a macro, a layout's block.
	block
	text
	hole
	// A choice renders at most one of its children, which are branches. A loop does that any number of times.
	choice
	loop
	branch
)

type node struct {
	kind     kind
	parent   *node
	children []*node

	// tag is "" if the tag name is dynamic.
	tag   string
	attrs []attribute
	// spread is true if code may add any attribute.
	spread bool
	// branch is as in [Element].
	branch int
	// loose is true if the start tag is conditional but the content is not.
	loose bool
	// start and end are its start tag's offsets in the file.
	start, end int

	// text is a text node's content without white space, or a hole's code.
	text string
}

func (n *node) add(child *node) *node {
	child.parent = n
	n.children = append(n.children, child)
	return child
}

func (n *node) isTag() bool { return n.kind == element || n.kind == component }

// File is a parsed file.
type File struct {
	name, text string
	syntax     syntax
	tags       []*node
	hasCode    bool
}

// Parse reads a file whose lines end in "\n". It accepts any text, and never fails.
func Parse(name, content string) *File {
	f := &File{name: name, text: content, syntax: syntaxOf(name)}
	r := &reader{text: content, syntax: f.syntax, unclosed: map[string]bool{}}
	switch f.syntax {
	case script, typeScript, program:
		r.readScript(len(content))
	case indented:
		r.readIndented()
	default:
		r.readMarkup(len(content))
	}
	if len(r.fragments) > 0 {
		f.hasCode = f.syntax != markup || bytes.ContainsAny(r.fragments[0].text, marks)
	}
	for _, part := range r.fragments {
		(&builder{file: f, fragment: part, open: []*node{{kind: block}}}).build()
	}
	f.addCreatedElements()
	f.addRenderCalls(r.renderCalls)
	return f
}

// position gives an offset's line and column, from 1. Columns count UTF-16 units, as in a source map.
func (f *File) position(offset int) (line, column int) {
	before := f.text[:offset]
	return strings.Count(before, "\n") + 1, len(utf16.Encode([]rune(before[strings.LastIndexByte(before, '\n')+1:]))) + 1
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	voidTags = setOf("area base br col embed hr img input link meta source track wbr")
	// unseenTags are ignored in both the page and the template, because tools add and remove them.
	unseenTags = setOf("script style link meta base")
	// groupingTags leave no element of their own.
	groupingTags = setOf("ng-container Fragment React.Fragment Teleport teleport Transition transition KeepAlive keep-alive Suspense th:block")
	anyTags      = setOf("component Component svelte:element svelte:component Dynamic")
	// closedBy has, for each tag whose end tag is optional, the start tags that end it.
	closedBy = map[string]map[string]bool{
		"li": setOf("li"), "dt": setOf("dt dd"), "dd": setOf("dt dd"), "option": setOf("option optgroup"),
		"td": setOf("td th tr tbody tfoot"), "th": setOf("td th tr tbody"), "tr": setOf("tr tbody tfoot"),
		"thead": setOf("tbody"), "head": setOf("body"),
		"p": setOf("p div ul ol dl table form section article aside header footer nav main h1 h2 h3 h4 h5 h6 pre hr blockquote"),
	}
)

// A builder builds one fragment's tree. Regions and elements need not nest in each other.
type builder struct {
	file     *File
	fragment *fragment
	open     []*node // elements and branches, outermost first
	regions  []*node // the branch or block that each unclosed mark opened
	// branches counts, for each parent, its children's v-if branches.
	branches map[*node]int
}

func (b *builder) top() *node { return b.open[len(b.open)-1] }

func (b *builder) push(n *node) {
	if len(b.open) < maxNesting {
		b.open = append(b.open, n)
	}
}

func (b *builder) build() {
	tokens := html.NewTokenizer(bytes.NewReader(b.fragment.text))
	for at := 0; ; {
		token := tokens.Next()
		raw := string(tokens.Raw())
		switch token {
		case html.ErrorToken:
			for _, unclosed := range b.open[1:] { // The element continues in another string or file.
				unclosed.add(&node{kind: hole})
			}
			return
		case html.TextToken:
			b.addText(raw, at)
		case html.StartTagToken, html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
			b.startTag(tokens, raw, at, token == html.SelfClosingTagToken)
		case html.EndTagToken:
			b.endTag(b.tagName(raw[2:]))
		}
		at += len(raw)
	}
}

func (b *builder) addText(raw string, at int) {
	for {
		length := strings.IndexAny(raw, marks)
		literal := raw
		if length >= 0 {
			literal = raw[:length]
		}
		if words := squeeze(html.UnescapeString(literal)); words != "" {
			b.top().add(&node{kind: text, text: words})
		}
		if length < 0 {
			return
		}
		b.addMark(raw[length], at+length)
		raw, at = raw[length+1:], at+length+1
	}
}

func (b *builder) addMark(mark byte, at int) {
	switch mark {
	case markHole:
		b.top().add(&node{kind: hole, text: b.fragment.code[at]})
	case markIf:
		b.openRegion(b.top().add(&node{kind: choice}).add(&node{kind: branch}))
	case markLoop:
		b.openRegion(b.top().add(&node{kind: loop}).add(&node{kind: branch}))
	case markBlock:
		b.openRegion(b.top().add(&node{kind: block}))
	default:
		b.closeRegion(mark == markElse)
	}
}

func (b *builder) openRegion(region *node) {
	b.regions = append(b.regions, region)
	b.push(region)
}

func (b *builder) closeRegion(openNext bool) {
	if len(b.regions) == 0 {
		return
	}
	region := b.regions[len(b.regions)-1]
	index := slices.Index(b.open, region)
	if openNext && (index < 0 || region.kind != branch) {
		return
	}
	b.regions = b.regions[:len(b.regions)-1]
	if index < 0 {
		return
	}
	for _, unclosed := range b.open[index+1:] {
		unclosed.loose = true
		unclosed.add(&node{kind: hole})
	}
	switch {
	case openNext:
		b.open = b.open[:index]
		b.openRegion(region.parent.add(&node{kind: branch}))
	case region.kind == block:
		b.open = b.open[:index]
	default:
		b.open = slices.Delete(b.open, index, index+1)
	}
}

// tagName returns a tag's name. Unlike the tokenizer, it keeps the case of a component's name.
func (b *builder) tagName(raw string) string {
	name := raw[:max(0, strings.IndexAny(raw, " \t\n/><"+marks))]
	if b.fragment.components && name != "" && (name[0] < 'a' || strings.Contains(name, ".")) {
		return name
	}
	return strings.ToLower(name)
}

func (b *builder) isComponent(name string) bool {
	syntax := b.file.syntax
	return name[0] < 'a' || strings.ContainsAny(name, ".:") || syntax == vue && strings.Contains(name, "-") ||
		syntax == blade && strings.HasPrefix(name, "x-")
}

func (b *builder) startTag(tokens *html.Tokenizer, raw string, at int, selfClosing bool) {
	name := b.tagName(raw[1:])
	if name == "" || unseenTags[name] {
		return
	}
	for !b.fragment.components && b.top().kind == element && closedBy[b.top().tag][name] {
		b.open = b.open[:len(b.open)-1]
	}
	n := &node{tag: name, start: int(b.fragment.offsets[at]), end: int(b.fragment.offsets[at+len(raw)-1]) + 1}
	var code []string
	for i := range len(raw) {
		if raw[i] == markHole {
			code = append(code, b.fragment.code[at+i])
		}
	}
	directives := n.readAttributes(tokens, raw[1+len(name):], code)
	parent := b.top()
	if directives.branch && b.file.syntax == vue {
		if b.branches == nil {
			b.branches = map[*node]int{}
		}
		if b.branches[parent]++; !directives.keyed && directives.region != loop {
			n.branch = b.branches[parent]
		}
	}
	if directives.region != 0 {
		parent = parent.add(&node{kind: directives.region}).add(&node{kind: branch})
	}
	b.addTag(n, parent, directives)
	if anyTags[name] || len(name) == 1 && raw[2] == markHole { // As in <h{{ level }}>.
		n.tag, n.spread = "", true
	}
	if directives.fills {
		n.add(&node{kind: hole})
		n = n.add(&node{kind: choice}).add(&node{kind: branch, tag: name}) // The written content may be replaced.
	}
	if !selfClosing && !voidTags[name] {
		b.push(n)
	}
}

// addTag decides what kind of node a tag is, and adds it.
func (b *builder) addTag(n, parent *node, d directives) {
	isOutlet := n.tag == "ng-content" || n.tag == "slot" && (b.file.syntax == vue || b.file.syntax == braces)
	isTemplate := n.tag == "template" || n.tag == "ng-template"
	switch {
	case isTemplate && d.slot:
		n.kind = block
	case isTemplate && d.region == 0, n.tag == "noscript": // Its content is shown somewhere else, if at all.
		n.kind = block
		return
	case isOutlet:
		parent.add(&node{kind: hole})
		n.kind, parent = branch, parent.add(&node{kind: choice})
	case isTemplate || groupingTags[n.tag]:
		n.kind = branch
	case b.isComponent(n.tag) && !anyTags[n.tag]:
		n.kind = component
	}
	if parent.add(n); n.isTag() {
		b.file.tags = append(b.file.tags, n)
	}
}

func (b *builder) endTag(name string) {
	for i := len(b.open) - 1; i > 0; i-- {
		n := b.open[i]
		if n.tag == name || n.kind == element && n.tag == "" && (anyTags[name] || name == "h") {
			b.open = b.open[:i]
			return
		}
	}
}
