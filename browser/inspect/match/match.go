package match

// Scores each of a file's tags as the possible source of an element.

import "slices"

// maxSteps limits the work on one file. A file that needs more gives no result. If it might have had a match, the
// results from other files are discarded too.
const maxSteps = 2_000_000

// Candidate is a tag that could have produced the element.
type Candidate struct {
	File         string
	Line, Column int
	// EndLine is the line on which the start tag ends. Offset is the byte offset at which it begins.
	EndLine, Offset int
	// Static is true if the file is HTML with no code. Page is true if the tag is inside a body element.
	Static, Page bool

	// own is the score of the tag and its content. total also includes its ancestors and siblings.
	own, total score
	// fixed is true if the tag is not in a condition or loop within its parent. root numbers the fragment that holds the tag.
	fixed bool
	root  int
	// unfinished is true if scoring stopped at maxSteps.
	unfinished bool
}

type matcher struct {
	file     *File
	authored bool
	lineage  []*Element
	path     []int
	compared map[comparison]score
	steps    int
}

// Candidates lists the file's tags that could have produced the element.
func (f *File) Candidates(tree ElementTree) []Candidate {
	m := &matcher{file: f, authored: tree.Authored, lineage: tree.lineage(), path: tree.Path, compared: map[comparison]score{}}
	if m.lineage == nil {
		return nil
	}
	depth := len(m.lineage) - 1
	var found []Candidate
	roots := map[*node]int{}
	likely, bestOwn := m.likelyTags()
	for _, n := range likely {
		c := Candidate{File: f.name, Offset: n.start, EndLine: n.end, Static: !f.hasCode, fixed: n.parent == container(n)}
		c.own, _ = m.compareDeep(n, m.lineage[depth], childLevels)
		c.total = c.own.plus(m.surroundings(n, depth))
		root := n
		for ; root.parent != nil; root = root.parent {
			c.Page = c.Page || root.tag == "body"
		}
		if roots[root] == 0 {
			roots[root] = len(roots) + 1
		}
		c.root = roots[root]
		if m.steps > maxSteps && bestOwn < 0 {
			return nil
		}
		if m.steps > maxSteps {
			return []Candidate{{File: f.name, unfinished: true}}
		}
		found = append(found, c)
	}
	found = Shortlist(found)
	for i := range found {
		c := &found[i]
		c.Line, c.Column = f.position(c.Offset)
		c.EndLine, _ = f.position(max(c.Offset, c.EndLine-1))
	}
	return found
}

// likelyTags returns the tags that match well enough for their surroundings to be compared. best is the highest of
// their own net scores.
func (m *matcher) likelyTags() (likely []*node, best float64) {
	subject := m.lineage[len(m.lineage)-1]
	own := func(n *node) float64 {
		s, _ := m.compareDeep(n, subject, childLevels)
		return s.net()
	}
	best = impossible.net()
	for _, n := range m.file.tags {
		// Allow some differences, because scripts change classes and text. Skip a tag with much more evidence against
		// it than for it.
		if alone, possible := m.compare(n, subject); possible && alone.doubt <= alone.support+againstExtraClasses {
			likely, best = append(likely, n), max(best, own(n))
		}
	}
	return slices.DeleteFunc(likely, func(n *node) bool { return own(n) < best-maxGapToBest }), best
}

// container is the nearest tag or block around a node.
func container(n *node) *node {
	around := n.parent
	for !around.isTag() && around.kind != block {
		around = around.parent
	}
	return around
}

// surroundings scores the siblings and ancestors of a tag, supposing that it made lineage[depth].
func (m *matcher) surroundings(n *node, depth int) (total score) {
	for weight := 1.0; depth > 0; weight *= decayPerLevel {
		parent := container(n)
		isExact := m.isParent(parent)
		// Scripts and tools put their dialogs and panels at the ends of the body.
		openEnds := !isExact || parent.kind == component || parent.loose || parent.tag == "body"
		total = total.plus(m.siblings(n, depth, openEnds).times(weight))
		for !m.isParent(parent) || parent.loose && !m.couldBe(parent, depth-1) {
			if isExact = false; parent.parent == nil {
				return total
			}
			parent = container(parent)
		}
		found, at := m.ancestor(parent, depth, isExact)
		if total = total.plus(found.times(weight)); at < 0 {
			break
		}
		n, depth = parent, at
	}
	return total
}

// isParent reports whether a container has a counterpart in the element's tree.
func (m *matcher) isParent(n *node) bool {
	return n.kind == element || n.kind == component && m.authored
}

func (m *matcher) couldBe(n *node, depth int) bool {
	s, possible := m.compare(n, m.lineage[depth])
	return possible && s.net() >= 0
}

func (m *matcher) siblings(n *node, depth int, openEnds bool) score {
	parent := m.lineage[depth-1]
	if len(parent.Children) > maxChildren {
		return score{}
	}
	written := container(n)
	a := alignment{matcher: m, elements: parent.Children, levels: 2, pinned: n, index: m.path[depth-1]}
	if parent.Partial { // The tags at either end may correspond to elements that the tree leaves out.
		written = around(written, n, a.index, len(a.elements)-1-a.index)
	}
	return a.run(written, openEnds || parent.Partial).atMost(forAllChildren, 4*againstAllChildren)
}

// around returns a copy of parent that keeps the child containing n, and only the given numbers of children before and after it.
func around(parent, n *node, before, after int) *node {
	for n.parent != parent {
		n = n.parent
	}
	tags := slices.DeleteFunc(slices.Clone(parent.children), func(child *node) bool { return child.kind == text })
	index := slices.Index(tags, n)
	return &node{children: tags[max(0, index-before):min(len(tags), index+after+1)]}
}

// ancestor finds the ancestor of lineage[depth] that tag n produced, and returns its score and index. The index is -1 if there is
// no such ancestor. With isExact, any ancestor but the parent is penalised.
func (m *matcher) ancestor(n *node, depth int, isExact bool) (best score, at int) {
	best, at = score{doubt: againstFarParent}, -1
	if isExact {
		best.doubt = againstParent
	}
	wrappers := score{}
	for i := depth - 1; i >= 0; i-- {
		s, possible := m.compare(n, m.lineage[i])
		if s = s.atMost(forAllChildren, againstParent).plus(wrappers); possible && s.net() > best.net() {
			best, at = s, i
		}
		if isExact && m.lineage[i].Tag != "tbody" {
			wrappers.doubt += againstWrapper
		}
	}
	return best, at
}

// Uses gives the lines on which a component's tag is written.
func (f *File) Uses(name string) (lines []int) {
	for _, n := range f.tags {
		if n.kind == component && n.tag == name {
			line, _ := f.position(n.start)
			lines = append(lines, line)
		}
	}
	return lines
}
