package match

// Aligns a tag's children with an element's children, much as a regular expression is matched against a string.

import (
	"math"
	"slices"
)

const (
	maxChildren = 100
	// childLevels is how far below a tag its descendants are compared.
	childLevels = 3
)

var impossible = score{doubt: math.Inf(1)}

// An alignment finds the best way in which a template's nodes could have produced a list of sibling elements.
type alignment struct {
	*matcher
	elements []*Element
	levels   int
	// If pinned is set, only that node may match elements[index].
	pinned *node
	index  int
}

// A row holds, at index i, the best score for matching the first i elements.
type row []score

func (r row) offer(i int, s score) bool {
	better := s.net() > r[i].net()+1e-9
	if better {
		r[i] = s
	}
	return better
}

func (r row) merge(other row) (improved bool) {
	for i, s := range other {
		improved = r.offer(i, s) || improved
	}
	return improved
}

// run scores the parent's children. With openEnds, any elements may come before and after them.
func (a alignment) run(parent *node, openEnds bool) score {
	start := slices.Repeat(row{impossible}, len(a.elements)+1)
	start[0] = score{}
	ends := score{doubt: againstExtraChild}
	if openEnds {
		ends = score{}
	}
	return a.skip(a.sequence(parent.children, a.skip(start, ends)), ends)[len(a.elements)]
}

// skip allows elements that match no tag, and adds cost for each.
func (a alignment) skip(before row, cost score) row {
	after := slices.Clone(before)
	for i := range a.elements {
		if a.pinned == nil || i != a.index {
			after.offer(i+1, after[i].plus(cost))
		}
	}
	return after
}

func (a alignment) sequence(nodes []*node, r row) row {
	for _, n := range nodes {
		if a.steps++; a.steps > maxSteps {
			break
		}
		switch {
		case n.kind == text:
		case n.kind == hole && a.authored && a.file.syntax == vue:
		case n.kind == element, n.kind == component && (a.authored || n == a.pinned):
			r = a.tag(n, r)
		case n.kind == branch:
			r = a.sequence(n.children, r)
		case n.kind == choice || n.kind == loop:
			r = a.region(n, r)
		default:
			r = a.skip(r, score{})
		}
	}
	return r
}

func (a alignment) region(n *node, before row) row {
	after := slices.Clone(before)
	for again := true; again && a.steps <= maxSteps; {
		again = false
		for _, option := range n.children {
			again = after.merge(a.sequence(option.children, before)) || again
		}
		again, before = again && n.kind == loop, after
	}
	return after
}

func (a alignment) tag(n *node, before row) row {
	after := make(row, len(before))
	for i, s := range before {
		after[i] = s.plus(score{doubt: againstMissingChild})
	}
	for i, e := range a.elements {
		switch {
		case math.IsInf(before[i].doubt, 1):
		case a.pinned != nil && i == a.index:
			if n == a.pinned {
				after.offer(i+1, before[i])
			}
		default:
			if s, possible := a.compareDeep(n, e, a.levels); possible {
				after.offer(i+1, before[i].plus(s.atMost(forOneRelative, againstMissingChild+againstExtraChild)))
			}
		}
	}
	if n.loose {
		return a.skip(after, score{})
	}
	return a.skip(after, score{doubt: againstExtraChild})
}

type comparison struct {
	n      *node
	e      *Element
	levels int
}

// compareDeep compares a tag with an element, including their descendants down to the given number of levels.
func (m *matcher) compareDeep(n *node, e *Element, levels int) (score, bool) {
	key := comparison{n, e, levels}
	s, known := m.compared[key]
	if known {
		return s, s != impossible
	}
	s, possible := m.compare(n, e)
	switch {
	case !possible:
		s = impossible
	case levels > 0 && !e.Partial && len(e.Children) <= maxChildren:
		children := alignment{matcher: m, elements: withoutImplied(n, e), levels: levels - 1}.run(n, n.kind == component)
		if n.kind == component { // A component does not have to render its children.
			children = score{support: max(0, children.net())}
		}
		s = s.plus(children.atMost(forAllChildren, mostAgainstContent(n, e)).times(decayPerLevel))
	}
	m.compared[key] = s
	return s, possible
}

// withoutImplied returns an element's children. If the browser added a tbody, it returns the tbody's rows.
func withoutImplied(n *node, e *Element) []*Element {
	if n.tag == "table" && len(e.Children) == 1 && e.Children[0] != nil && e.Children[0].Tag == "tbody" && !holdsTag(n, "tbody") {
		return e.Children[0].Children
	}
	return e.Children
}

func holdsTag(n *node, tag string) bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return child.tag == tag || !child.isTag() && holdsTag(child, tag) })
}
