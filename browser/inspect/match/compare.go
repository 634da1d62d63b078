package match

// Compares one tag with one element, ignoring their ancestors, siblings and children.

import (
	"slices"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

var (
	// stateAttrs are those that scripts and the browser commonly change.
	stateAttrs = setOf("style value checked selected disabled hidden open tabindex width height aria-expanded aria-hidden " +
		"aria-selected aria-checked aria-pressed aria-current aria-invalid data-state x-cloak xmlns")
	generatedPrefixes = []string{"data-v-", "data-astro-", "data-hk", "_ng", "ng-", "svelte-", "astro-", "cdk-", "mat-mdc-", "mdc-"}
)

func isGenerated(name string) bool {
	return slices.ContainsFunc(generatedPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// compare reports false if the tag cannot have made the element.
func (m *matcher) compare(n *node, e *Element) (s score, possible bool) {
	switch {
	case e == nil:
		return s, false
	case n.tag == "":
	case e.Names != nil && e.isCalled(n.tag):
		s.support = forComponent
	case e.Names != nil && e.endsName(n.tag):
		s = score{forTag, againstExtraAttr}
	case e.Names != nil && n.kind == component:
		s.doubt = againstOtherName
	case e.Names != nil || !strings.EqualFold(n.tag, e.Tag) || n.tag[0] < 'a':
		return s, false
	case n.tag == "div" || n.tag == "span":
		s.support = forCommonTag
	default:
		s.support = forTag
	}
	if n.branch != 0 && e.Branch != 0 {
		if n.branch == e.Branch {
			s.support += forBranch
		} else {
			s.doubt += againstBranch
		}
	} else if m.authored && n.branch != 0 {
		s.doubt += againstExtraAttr
	}
	words := compareText(n, e).atMost(forAllText, mostAgainstContent(n, e))
	return s.plus(m.compareClasses(n, e)).plus(m.compareAttributes(n, e)).plus(words), true
}

// mostAgainstContent limits the penalty for content that differs. The limit is low for a tag that a script may have
// filled: one that is empty, or has an id.
func mostAgainstContent(n *node, e *Element) float64 {
	if slices.ContainsFunc(n.attrs, func(a attribute) bool { return a.name == "id" && a.value == e.Attrs["id"] }) {
		return againstFilledByID
	}
	if len(n.children) == 0 {
		return againstFilled
	}
	return againstAllChildren
}

// takesAnyAttribute reports whether code may add attributes to the tag. Vue passes a component's attributes on to its
// root element.
func (m *matcher) takesAnyAttribute(n *node) bool {
	return n.spread || m.file.syntax == vue && container(n).parent == nil
}

func (m *matcher) compareClasses(n *node, e *Element) (s score) {
	actual := strings.Fields(e.Attrs["class"])
	var written []string
	open := m.takesAnyAttribute(n)
	for _, a := range n.attrs {
		if a.name != "class" {
			continue
		}
		for class := range strings.FieldsSeq(a.value) {
			written = append(written, class)
			if strings.Contains(class, string(markHole)) {
				open = true
			} else if !a.optional && !slices.Contains(actual, class) {
				s.doubt += againstMissingClass
			}
		}
	}
	extra := 0.0
	for _, class := range actual {
		switch {
		case slices.Contains(written, class):
			s.support += forClass
		case open && hasWord(m.file.text[n.start:max(n.start, n.end)], class):
			s.support += forClass
		case !open && !isGenerated(class):
			extra += againstExtraClass
		}
	}
	return score{min(s.support, forAllClasses), s.doubt + min(extra, againstExtraClasses)}
}

// hasWord reports whether code contains word as a whole class name, and not as part of a longer name.
func hasWord(code, word string) bool {
	inName := func(i int) bool { return i >= 0 && i < len(code) && (isWordByte(code[i]) || code[i] == '-') }
	for from := 0; ; {
		i := strings.Index(code[from:], word)
		if i < 0 {
			return false
		}
		if from += i + 1; !inName(from-2) && !inName(from-1+len(word)) {
			return true
		}
	}
}

func (m *matcher) compareAttributes(n *node, e *Element) (s score) {
	sameName := func(a, b string) bool { return a == b || e.Names != nil && plainName(a) == plainName(b) }
	extra := 0.0
	for name, value := range e.Attrs {
		if name == "class" {
			continue
		}
		best, written := score{doubt: againstID}, false
		for _, a := range n.attrs {
			if sameName(a.name, name) {
				written = true
				if found := compareValue(a, value); found.net() > best.net() {
					best = found
				}
			}
		}
		switch {
		case written:
			s = s.plus(best)
		case !m.takesAnyAttribute(n) && !stateAttrs[name] && !isGenerated(name):
			extra += againstExtraAttr
		}
	}
	for _, a := range n.attrs {
		_, has := e.Attrs[a.name]
		if _, hasPlain := e.Attrs[plainName(a.name)]; has || hasPlain || a.optional || a.name == "class" || stateAttrs[a.name] {
			continue
		}
		if s.doubt += againstMissingAttr; a.name == "id" {
			s.doubt += againstID - againstMissingAttr
		}
	}
	s.doubt += min(extra, againstExtraAttrs)
	return s
}

// pathCall matches a call of a helper with a path, as in {{ url "/orders/%d" .ID }}.
var (
	pathCall    = lazyregexp.New(`^[\s=-]*[\w.]+[ (]\s*["'](/[\w/%.-]+)["'][^"'?|]*$`)
	placeholder = lazyregexp.New(`%\w`)
)

func compareValue(a attribute, actual string) score {
	if call := pathCall().FindStringSubmatch(a.code); call != nil && (a.name == "href" || a.name == "action") {
		if holdsInOrder(actual, placeholder().Split(call[1], -1), false) {
			return score{support: forValue}
		}
		return score{doubt: againstValue}
	}
	pieces := strings.Split(squeeze(a.value), string(markHole))
	literal := strings.Join(pieces, "")
	switch fits := holdsInOrder(squeeze(actual), pieces, true); {
	case fits && len(pieces) > 1 && len(literal) < 3:
		return score{support: forName}
	case fits && a.name == "id":
		return score{support: forID}
	case fits:
		return score{support: forValue}
	case stateAttrs[a.name] || a.name == "src": // Bundlers rewrite image URLs.
		return score{}
	case a.name == "id":
		return score{doubt: againstID}
	}
	return score{doubt: againstValue}
}

// holdsInOrder reports whether actual contains the pieces in order. If whole is set, actual must also start with the
// first piece and end with the last.
func holdsInOrder(actual string, pieces []string, whole bool) bool {
	actual, cut := strings.CutSuffix(actual, "…")
	for i, piece := range pieces {
		at := strings.Index(actual, piece)
		switch {
		case at < 0 && cut:
			return i > 0 || !whole || strings.HasPrefix(piece, actual)
		case at < 0, whole && i == 0 && at > 0:
			return false
		case whole && i == len(pieces)-1 && !cut:
			return strings.HasSuffix(actual, piece) && (i > 0 || actual == piece)
		}
		actual = actual[at+len(piece):]
	}
	return true
}

// wording is the text that is written directly inside a tag.
type wording struct {
	always, sometimes, code []string
	// open is true if code or a component may add more text.
	open bool
}

func (w *wording) collect(n *node, conditional bool) {
	for _, child := range n.children {
		switch {
		case child.kind == text && conditional:
			w.sometimes = append(w.sometimes, child.text)
		case child.kind == text:
			w.always = append(w.always, child.text)
		case child.kind == hole:
			w.code, w.open = append(w.code, child.text), true
		case child.kind == component:
			w.open = true
		case child.kind != element:
			w.open = w.open || child.kind == block
			w.collect(child, conditional || child.kind != branch)
		}
	}
}

func compareText(n *node, e *Element) score {
	var w wording
	w.collect(n, e.Names != nil) // A component does not have to render its children.
	actual, literal := squeeze(e.Text), strings.Join(w.always, "")
	worth := func(words string) float64 {
		if len(words) < 2 {
			return forName
		}
		return min(forText+forEachLetter*float64(len(words)), forAllText)
	}
	isFixed := !w.open && w.sometimes == nil
	switch {
	case literal != "" && (isFixed && !holdsInOrder(actual, []string{literal}, true) || !holdsInOrder(actual, w.always, false)):
		return score{doubt: againstText}
	case literal != "":
		return score{support: worth(literal)}
	case actual == "":
		return score{}
	}
	for _, words := range w.sometimes {
		if strings.Contains(actual, words) || holdsInOrder(actual, []string{words}, true) {
			return score{support: worth(words)}
		}
	}
	for _, code := range w.code {
		if code = squeeze(code); strings.Contains(code, `"`+actual+`"`) || strings.Contains(code, "'"+actual+"'") {
			return score{support: worth(actual)}
		}
	}
	if w.open {
		return score{}
	}
	return score{doubt: againstExtraText}
}
