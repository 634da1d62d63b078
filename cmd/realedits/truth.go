package main

import (
	"slices"
	"strings"
	"unicode"
)

// fate is what a commit did to an element.
type fate string

const (
	edited    fate = "edited"        // its tag, attributes or own text changed, or it has another parent
	holdsEdit fate = "holds an edit" // only something inside it changed
	untouched fate = "untouched"
	removed   fate = "removed"
	undecided fate = "undecided"
)

var fates = []fate{edited, holdsEdit, untouched, removed, undecided}

// truth maps each element of a page to the same element in the page's next version. It is independent of how pins are found.
type truth struct {
	before, after *page
	diffs         [2]alignment
	successor     map[*element]*element
	taken         map[*element]bool
	added         []string // the new version's lines that are not kept from the old
}

func newTruth(before, after *page) (*truth, error) {
	diffs, err := alignBothWays(before.lines, after.lines)
	if err != nil {
		return nil, err
	}
	t := &truth{before, after, diffs, map[*element]*element{}, map[*element]bool{}, nil}
	kept := map[int]bool{}
	for old, now := range diffs[0] {
		kept[now] = now >= 0 && before.lines[old] == after.lines[now]
	}
	for i, line := range after.lines {
		if !kept[i] {
			t.added = append(t.added, line)
		}
	}
	t.pairVerbatim()
	t.pairByDiff()
	return t, nil
}

func (t *truth) pair(old, now *element) {
	if t.successor[old] == nil && !t.taken[now] {
		t.successor[old], t.taken[now] = now, true
	}
}

func groupBy(elements []*element, key func(*element) string) map[string][]*element {
	groups := map[string][]*element{}
	for _, e := range elements {
		groups[key(e)] = append(groups[key(e)], e)
	}
	return groups
}

// pairVerbatim pairs markup that occurs exactly once in each version, with its descendants. A diff cannot see that it has moved.
func (t *truth) pairVerbatim() {
	markup := func(e *element) string { return e.markup }
	was, is := groupBy(t.before.elements, markup), groupBy(t.after.elements, markup)
	for _, old := range t.before.elements {
		if now := is[old.markup]; len(now) == 1 && len(was[old.markup]) == 1 && old.text != "" {
			for i := range old.descendants + 1 {
				t.pair(t.before.elements[old.index+i], t.after.elements[now[0].index+i])
			}
		}
	}
}

// pairByDiff pairs an element with the new element to which a diff maps both its start and end tags, unless the two diffs disagree.
func (t *truth) pairByDiff() {
	text := func(e *element) string { return e.text }
	was, is := groupBy(t.before.elements, text), groupBy(t.after.elements, text)
	for _, old := range t.before.elements {
		var answers []*element
		for _, diff := range t.diffs {
			if now := t.after.starting[diff[old.first]]; now != nil && now.last == diff[old.last] {
				answers = append(answers, now)
			}
		}
		if len(slices.Compact(answers)) != 1 {
			continue
		}
		now := answers[0]
		// When rows are reordered, a diff keeps their tags in place and shows their texts as changed.
		wentElsewhere := len(is[old.text]) >= len(was[old.text])
		cameFromElsewhere := len(was[now.text]) >= len(is[now.text])
		if old.text != now.text && (wentElsewhere || cameFromElsewhere) {
			continue
		}
		// In a part that was rewritten, a diff pairs any tags that happen to match.
		inPlace := old.parent == nil || (now.parent != nil && t.successor[old.parent] == now.parent && old.parent.children == now.parent.children)
		if inPlace || shareWords(old.text, now.text) || (old.text == now.text && old.own == now.own) {
			t.pair(old, now)
		}
	}
}

// shareWords reports whether most words of the shorter text are in the other.
func shareWords(a, b string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	}
	few, many := words(a), words(b)
	if len(few) > len(many) {
		few, many = many, few
	}
	count := len(few)
	return 2*len(slices.DeleteFunc(few, func(word string) bool { return slices.Contains(many, word) })) < count
}

func (t *truth) fateOf(old *element) fate {
	now := t.successor[old]
	switch {
	case now == nil && t.isRemoved(old):
		return removed
	case now == nil:
		return undecided
	case old.own != now.own || t.hasNewParent(old, now):
		return edited
	case old.markup != now.markup:
		return holdsEdit
	}
	return untouched
}

func (t *truth) hasNewParent(old, now *element) bool {
	if old.parent == nil || now.parent == nil {
		return false
	}
	if parent := t.successor[old.parent]; parent != nil {
		return parent != now.parent
	}
	return old.parent.own != now.parent.own
}

// isRemoved reports whether the element was deleted with nothing in its place, and nothing like it was added elsewhere.
func (t *truth) isRemoved(old *element) bool {
	for line := old.first; line <= old.last; line++ {
		if t.diffs[0][line] != deleted && t.diffs[1][line] != deleted {
			return false
		}
	}
	wasAdded := func(line string) bool {
		return slices.ContainsFunc(t.added, func(added string) bool { return added == line || (added[0] == line[0] && shareWords(added, line)) })
	}
	content := t.before.content(old)
	return len(content) > 0 && !slices.ContainsFunc(content, wasAdded)
}
