package match

// What speaks for a tag.
const (
	forCommonTag   = 0.5 // div and span
	forTag         = 1.0
	forComponent   = 2.0
	forID          = 4.0
	forClass       = 1.5
	forAllClasses  = 6.0 // at most
	forValue       = 1.5
	forName        = 0.3 // of an attribute whose value code gives
	forText        = 2.0
	forEachLetter  = 0.2
	forAllText     = 6.0 // at most
	forBranch      = 2.0
	forOneRelative = 4.0  // at most
	forAllChildren = 10.0 // at most
)

// What speaks against it. Scripts change a page after it is made, so little rules a tag out alone.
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
	againstOtherName    = 4.0 // of a component, which may be imported under any name
	againstMissingChild = 2.0
	againstExtraChild   = 1.5
	againstAllChildren  = 6.0 // at most
	againstFilled       = 2.0 // at most
	againstFilledByID   = 1.0 // at most
	againstWrapper      = 2.0 // an ancestor that the template lacks
	againstParent       = 5.0
	againstFarParent    = 2.0 // beyond a component, which may have put its children elsewhere
)

// How these add up, and when they decide.
const (
	// doubtWeight makes a contradiction count for more than a likeness.
	doubtWeight = 2.0
	// fading is how much less each further ancestor counts.
	fading = 0.8
	// enough is the least net score of a tag that was found with no hint.
	enough = 3.5
	// A tag beats another in its file with this much less against it, or this much more for it.
	marginAgainst = 0.3
	marginFor     = 1.4
	// A tag beats one in another file with this much less against it, or if that one has only this share of its score.
	marginAgainstElsewhere = 1.0
	shareElsewhere         = 0.6
	// marginOwn is the difference between two tags themselves that no surroundings make up for.
	marginOwn = 2.0
	// hopeless is how far behind the best in its file a tag is not considered at all.
	hopeless = 10.0
)

// A score is what speaks for and against a match.
type score struct{ support, doubt float64 }

func (s score) net() float64 { return s.support - doubtWeight*s.doubt }

func (s score) plus(other score) score {
	return score{s.support + other.support, s.doubt + other.doubt}
}

func (s score) times(factor float64) score { return score{s.support * factor, s.doubt * factor} }

func (s score) atMost(support, doubt float64) score {
	return score{min(s.support, support), min(s.doubt, doubt)}
}
