package match

import (
	"slices"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

const (
	maxNeedles = 40
	// needleAncestors is how many ancestors are searched for needles, together with their children.
	needleAncestors = 3
)

var plainWord = lazyregexp.New(`[A-Za-z]{4,}`)

// Needles are ids, classes and words in and around the element, the nearest first. Its template very likely contains at
// least one of them.
func (t ElementTree) Needles() (needles []string) {
	lineage := t.lineage()
	for _, around := range slices.Backward(lineage[max(0, len(lineage)-1-needleAncestors):]) {
		for _, e := range append([]*Element{around}, around.Children...) {
			if e == nil {
				continue
			}
			for _, needle := range strings.Fields(e.Attrs["id"] + " " + e.Attrs["class"] + " " + plainWord().FindString(e.Text)) {
				if len(needles) < maxNeedles && !slices.Contains(needles, needle) {
					needles = append(needles, needle)
				}
			}
		}
	}
	return needles
}
