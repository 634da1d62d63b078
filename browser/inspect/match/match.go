package match

// Scores each of a file's tags as the source of a target.

import "slices"

// maxSteps bounds the work on one file. A file that needs more has no answer, and vetoes those of others if it might have had one.
const maxSteps = 2_000_000

// Candidate is a tag that could have made the target.
type Candidate struct {
	File         string
	Line, Column int
	// EndLine is where the start tag ends, and Offset where it begins.
	EndLine, Offset int
	// Static says that the file is HTML with no code in it, and Page that the tag is in a whole document.
	Static, Page bool

	// own is the score of the tag and what is in it, and total that with its surroundings.
	own, total score
	// fixed says that its parent always shows it, and root tells its fragment from others in the file.
	fixed bool
	root  int
	// unfinished says that the score could not be worked out.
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

// Candidates lists the file's tags that could have made the target.
func (f *File) Candidates(target Target) []Candidate {
	m := &matcher{file: f, authored: target.Authored, lineage: target.lineage(), path: target.Path, compared: map[comparison]score{}}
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

// likelyTags are those whose surroundings are worth the work of comparing. best is the highest of their own net scores.
func (m *matcher) likelyTags() (likely []*node, best float64) {
	subject := m.lineage[len(m.lineage)-1]
	own := func(n *node) float64 {
		s, _ := m.compareDeep(n, subject, childLevels)
		return s.net()
	}
	best = impossible.net()
	for _, n := range m.file.tags {
		// Scripts change classes and text, but a tag with much more against it than for it is another tag.
		if alone, possible := m.compare(n, subject); possible && alone.doubt <= alone.support+againstExtraClasses {
			likely, best = append(likely, n), max(best, own(n))
		}
	}
	return slices.DeleteFunc(likely, func(n *node) bool { return own(n) < best-hopeless }), best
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
	for weight := 1.0; depth > 0; weight *= fading {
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

// isParent reports whether a container has a counterpart in the target's tree.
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
	if parent.Partial { // The tags at either end may have made the elements that were left out.
		written = around(written, n, a.index, len(a.elements)-1-a.index)
	}
	return a.run(written, openEnds || parent.Partial).atMost(forAllChildren, 4*againstAllChildren)
}

// around copies a parent with only so many of its children before and after the one that holds n.
func around(parent, n *node, before, after int) *node {
	for n.parent != parent {
		n = n.parent
	}
	tags := slices.DeleteFunc(slices.Clone(parent.children), func(child *node) bool { return child.kind == text })
	index := slices.Index(tags, n)
	return &node{children: tags[max(0, index-before):min(len(tags), index+after+1)]}
}

// ancestor finds the element above lineage[depth] that a tag made, or gives -1. With isExact that should be the parent.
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
