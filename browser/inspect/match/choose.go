package match

// Chooses among candidates. It is better to return no result than a wrong result.

import (
	"cmp"
	"slices"
)

const maxCandidates = 100

// Shortlist sorts candidates, best first, and keeps at most maxCandidates.
func Shortlist(all []Candidate) []Candidate {
	slices.SortFunc(all, func(a, b Candidate) int {
		return cmp.Or(compareBool(b.unfinished, a.unfinished), cmp.Compare(b.total.net(), a.total.net()),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Offset, b.Offset))
	})
	return all[:min(len(all), maxCandidates)]
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Fits reports whether a candidate is similar enough to the element to be accepted with no hint from a framework.
func (c Candidate) Fits() bool {
	return c.total.net() >= minUnhintedScore && c.own.doubt <= c.own.support+againstExtraText
}

// Flawless reports whether there is no evidence against a candidate.
func (c Candidate) Flawless() bool { return c.total.doubt == 0 }

// Choose returns the candidate that beats all others. hinted is true if a framework has named the file. If the only
// close rivals are on the same line, the result has no column.
func Choose(all []Candidate, hinted bool) (best Candidate, found bool) {
	all = Shortlist(all)
	if len(all) == 0 || all[0].unfinished {
		return best, false
	}
	// Matching surroundings can hide a mismatch in the tag itself, and a tag in a partial template has no surroundings.
	// So prefer a tag that is clearly better by itself and has less evidence against it.
	for i, c := range all {
		if c.Fits() && c.own.net()-all[0].own.net() >= marginOwn && all[0].total.doubt-c.total.doubt >= marginAgainstElsewhere {
			all[0], all[i] = c, all[0]
		}
	}
	best = all[0]
	if !best.Fits() && (!hinted || best.total.doubt > best.total.support+againstExtraClasses) {
		return Candidate{}, false
	}
	for _, rival := range all[1:] {
		switch {
		case best.beats(rival):
		case rival.File == best.File && rival.Line == best.Line:
			best.Column = 0
		default:
			return Candidate{}, false
		}
	}
	return best, true
}

func (c Candidate) beats(rival Candidate) bool {
	lessDoubt := rival.total.doubt - c.total.doubt
	if c.File != rival.File {
		// A static copy of the page, such as a mock-up, matches better than the template that produced the page.
		mayBeCopy := c.Static && !rival.Static && rival.Fits()
		isLessLike := c.own.doubt-rival.own.doubt >= marginOwn
		return lessDoubt >= marginAgainstElsewhere || !mayBeCopy && !isLessLike && rival.total.net() < shareElsewhere*c.total.net()
	}
	if lessDoubt >= marginAgainst && max(c.total.net()-rival.total.net(), c.own.net()-rival.own.net()) >= doubtWeight*marginAgainst {
		return true
	}
	// A tag in a helper has fewer matching surroundings, which is not evidence against it. So compare total scores only
	// if the best tag is unconditional or both are in one fragment.
	if c.fixed || c.root == rival.root {
		return c.total.net()-rival.total.net() >= marginFor
	}
	return c.own.net()-rival.own.net() >= marginFor
}
