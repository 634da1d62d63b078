package match

// The weights of evidence for a match.
const (
	forCommonTag   = 0.5 // div and span
	forTag         = 1.0
	forComponent   = 2.0
	forID          = 4.0
	forClass       = 1.5
	forAllClasses  = 6.0 // at most
	forValue       = 1.5
	forName        = 0.3 // an attribute whose name matches and whose value is dynamic
	forText        = 2.0
	forEachLetter  = 0.2
	forAllText     = 6.0 // at most
	forBranch      = 2.0
	forOneRelative = 4.0  // at most
	forAllChildren = 10.0 // at most
)

// The weights of evidence against a match. Scripts change a page after it is rendered, so few differences rule out a
// tag by themselves.
const (
	againstID           = 6.0
	againstMissingClass = 2.5
	againstExtraClass   = 1.0
	againstExtraClasses = 3.0 // at most
	againstValue        = 3.0
	againstMissingAttr  = 2.0
	againstExtraAttr    = 0.7
	againstExtraAttrs   = 2.0 // at most
	againstText         = 4.0
	againstExtraText    = 2.0
	againstBranch       = 6.0
	againstOtherName    = 4.0 // a different component name; a component may be imported under any name
	againstMissingChild = 2.0
	againstExtraChild   = 1.5
	againstAllChildren  = 6.0 // at most
	againstFilled       = 2.0 // at most
	againstFilledByID   = 1.0 // at most
	againstWrapper      = 2.0 // an ancestor that the template lacks
	againstParent       = 5.0
	againstFarParent    = 2.0 // a missing ancestor outside a component, which may have put its children elsewhere
)

// How the weights are combined, and the thresholds for accepting a tag.
const (
	// doubtWeight makes evidence against a match count more than evidence for it.
	doubtWeight = 2.0
	// decayPerLevel multiplies the score for each level of distance from the element.
	decayPerLevel = 0.8
	// minUnhintedScore is the lowest net score that is accepted without a hint from a framework.
	minUnhintedScore = 3.5
	// A tag beats another in the same file if it has this much less evidence against it, or this much more for it.
	marginAgainst = 0.3
	marginFor     = 1.4
	// A tag beats a rival in another file if it has this much less evidence against it, or if the rival has less than
	// this share of its score.
	marginAgainstElsewhere = 1.0
	shareElsewhere         = 0.6
	// marginOwn is a difference between two tags' own scores that matching surroundings cannot outweigh.
	marginOwn = 2.0
	// maxGapToBest is how far a tag's own score may be below the best in its file before the tag is ignored.
	maxGapToBest = 10.0
)

// A score is the evidence for (support) and against (doubt) a match.
type score struct{ support, doubt float64 }

func (s score) net() float64 { return s.support - doubtWeight*s.doubt }

func (s score) plus(other score) score {
	return score{s.support + other.support, s.doubt + other.doubt}
}

func (s score) times(factor float64) score { return score{s.support * factor, s.doubt * factor} }

func (s score) atMost(support, doubt float64) score {
	return score{min(s.support, support), min(s.doubt, doubt)}
}
