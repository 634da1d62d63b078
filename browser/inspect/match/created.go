package match

// Treats an element that a script creates with a function call as if it were a tag.

import (
	"strings"

	"gloss/browser/internal/lazyregexp"
)

const (
	// creationReach is how many bytes after createElement are searched for assignments to the element.
	creationReach = 800
	maxCallLength = 4000
)

var (
	creation = lazyregexp.New("([\\w$.]+)\\s*=\\s*(document\\.createElement\\(['\"`]([\\w-]+)['\"`]\\))")
	// setting captures the variable, the property or attribute that is set, and the value if it is a string literal.
	setting = lazyregexp.New(`([\w$.]+?)\.(?:setAttribute\(['"]([\w-]+)['"],|classList\.(add)\(|(\w+)\s*=)\s*(?:['"]([^'"\n]*)['"]\s*(?:[;)\n]|$))?`)
)

var (
	// renderCall matches a call in a render function, as in h('a', {href}, 'Home').
	renderCall  = lazyregexp.New(`^(?:h|createElement)\(\s*['"]([a-z][\w-]*)['"]\s*[,)]`)
	literalProp = lazyregexp.New(`([\w-]+)['"]?:\s*['"]([^'"\n]*)['"]\s*(?:,|$)`)
	ownProps    = lazyregexp.New(`^\s*\{([^{}]*?)\s*\}`)
)

// noteRenderCall records the reader's offset if it is at a call that may create an element.
func (r *reader) noteRenderCall(word string) {
	if (word == "h" || word == "createElement" && !strings.HasSuffix(r.text[:r.at], "document.")) && r.peek(len(word)) == '(' {
		r.renderCalls = append(r.renderCalls, r.at)
	}
}

// addRenderCalls adds a tag for each call, with the call's literal properties as attributes. A call in another call's
// arguments becomes a descendant of that tag.
func (f *File) addRenderCalls(starts []int) {
	type call struct {
		n   *node
		end int
	}
	open := []call{{&node{kind: block}, len(f.text) + 1}}
	for _, start := range starts {
		near := &reader{text: f.text[start:min(len(f.text), start+maxCallLength)]}
		found := renderCall().FindStringSubmatch(near.text[:min(len(near.text), 100)])
		if found == nil {
			continue
		}
		near.at = strings.IndexByte(near.text, '(')
		near.skipParentheses()
		for open[len(open)-1].end <= start {
			open = open[:len(open)-1]
		}
		n := &node{tag: found[1], start: start, end: start + len(found[0]), spread: true}
		if props := ownProps().FindStringSubmatch(near.text[len(found[0]):]); props != nil {
			n.end += len(props[0])
			for _, prop := range literalProp().FindAllStringSubmatch(props[1], -1) {
				n.addAttribute(attribute{name: strings.ToLower(prop[1]), value: prop[2]})
			}
		}
		parent := &node{kind: block}
		if len(open) > 1 && len(open) < maxNesting {
			parent = open[len(open)-1].n.add(parent)
		}
		parent.add(n).add(&node{kind: block})
		f.tags, open = append(f.tags, n), append(open, call{n, start + near.at})
	}
}

func (f *File) addCreatedElements() {
	if !strings.Contains(f.text, "document.createElement(") {
		return
	}
	for _, at := range creation().FindAllStringSubmatchIndex(f.text, -1) {
		variable, after := f.text[at[2]:at[3]], f.text[at[1]:min(len(f.text), at[1]+creationReach)]
		after, _, _ = strings.Cut(after, " "+variable+" = ")
		n := &node{kind: element, tag: f.text[at[6]:at[7]], start: at[4], end: at[5], spread: true, parent: &node{kind: block}}
		n.parent.children = []*node{n}
		content := &node{kind: hole}
		for _, set := range setting().FindAllStringSubmatch(after, -1) {
			name, value := strings.ToLower(set[2]+set[3]+set[4]), set[5]
			switch {
			case set[1] != variable:
			case isOneOf(name, "textcontent innertext") && value != "":
				n.children = append(n.children, &node{kind: text, text: squeeze(value)})
			case isOneOf(name, "classname class add"):
				n.attrs = append(n.attrs, attribute{name: "class", value: value + " " + string(markHole), optional: name == "add"})
			case value != "":
				n.attrs = append(n.attrs, attribute{name: name, value: value, optional: name != "id"})
			}
		}
		n.children = append(n.children, content)
		f.tags = append(f.tags, n)
	}
}
