package revisit

// Comments that were written on separate loads of one page, with no steps, can share one load in a copy.

import (
	"cmp"
	"slices"
	"time"
)

// isPlainLoad reports whether a way only loads its page from a checkpoint, with no steps and with live data from the server.
func (w way) isPlainLoad() bool {
	return w.start != nil && len(w.steps) == 0 && !w.withReads && !w.hurried
}

// loadsLike reports whether two ways are plain loads of one page, with the same cookies and storage.
func (w way) loadsLike(other way) bool {
	return w.isPlainLoad() && other.isPlainLoad() && w.page == other.page && w.start.IsInterchangeable(other.start)
}

// timeOnPage is how long the page had been open when the element was picked, limited to what a copy replays.
func (t target) timeOnPage(w way) time.Duration {
	return min(max(time.Duration(t.wayBack.At-w.at)*time.Millisecond, minPause), maxPause)
}

// joinLoads merges the groups whose comments all need only the same plain load. A copy's clock cannot go back, so the group whose
// first element was picked soonest after its load comes first. Each group must be sorted by the time of the pick.
func joinLoads(groups [][]target) (joined [][]target) {
	firstWay := func(t target) way { return t.waysToTry()[0] }
	isPlain := func(group []target) bool {
		return !slices.ContainsFunc(group, func(t target) bool { return !firstWay(t).isPlainLoad() })
	}
	var sets [][][]target
	for _, group := range groups {
		i := slices.IndexFunc(sets, func(set [][]target) bool {
			other := set[0]
			return other[0].view == group[0].view && isPlain(other) && isPlain(group) && firstWay(other[0]).loadsLike(firstWay(group[0]))
		})
		if i < 0 {
			i, sets = len(sets), append(sets, nil)
		}
		sets[i] = append(sets[i], group)
	}
	for _, set := range sets {
		slices.SortStableFunc(set, func(a, b []target) int {
			return cmp.Compare(a[0].timeOnPage(firstWay(a[0])), b[0].timeOnPage(firstWay(b[0])))
		})
		joined = append(joined, slices.Concat(set...))
	}
	return joined
}

// canBeReusedFor reports whether a visit that began at another checkpoint can be reused for a way. The visit's page must be
// untouched, and neither load may depend on recorded responses, because each load has its own.
func (v *visit) canBeReusedFor(target target, w way) bool {
	return v.loaded && !v.disturbed && w.loadsLike(v.way) && v.paused <= target.timeOnPage(w) &&
		!v.copy.Recorded() && target.trail != nil && !target.recorder.Wrote(target.trail.clip, w.at, target.wayBack.At)
}

// timeOfPick is when a target was picked, on the clock of the load that the visit is repeating.
func (v *visit) timeOfPick(target target, w way) int64 {
	if w.start == v.way.start {
		return target.wayBack.At
	}
	return target.wayBack.At - w.at + v.way.at
}
