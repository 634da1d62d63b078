package revisit

// A comment's baseline: what a copy of its page shows before the agent has changed anything.

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"gloss/bar"
	"gloss/browser/panics"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/supervisor/review"
)

// baselineLimit bounds the search for one comment's.
const baselineLimit = time.Minute

// baseline shows which way leads back to a comment, which errors are normal there, and what differs with no edit.
type baseline struct {
	way      way
	found    bool
	obstacle string
	// problems are those that the page had.
	problems []sessions.Problem
	// drift is how the element differed from the pick, and restless names all that differed in sight.
	drift    bar.Difference
	restless []string
	// styles are those in sight, if the way back has none.
	styles json.RawMessage
	// atRest is set for an element that has a hover style.
	atRest *restingState
	// element is its picture, if that held still.
	element []byte
	// confirmedAt is when the element was last seen unchanged by the reviewer's later writes, in Unix milliseconds.
	confirmedAt int64
	// rechecked says that this has been tried.
	rechecked bool
}

// isFaithful reports whether the copy showed the element with the text, size and styles that the reviewer saw.
func (b *baseline) isFaithful() bool { return b.found && len(b.drift.Changes) == 0 && !b.drift.Moved }

// waysToTry start with the baseline's. The current login and that way's variants follow only if it led to the element.
func (t target) waysToTry() []way {
	switch b := t.baseline; {
	case b == nil:
		return t.ways()
	case !b.found:
		return []way{b.way}
	default:
		first := t.withReadsIfWrote(b.way) // An app that offers Undo writes late.
		return slices.Concat([]way{first}, t.currentWays()[:1], t.variants(first))
	}
}

func (r *Revisitor) keepTakingBaselines(ctx context.Context) {
	for {
		snapshot := r.Review.Snapshot()
		panics.Logged(func() { r.takeBaselines(ctx, snapshot) })()
		select {
		case <-ctx.Done():
			return
		case <-snapshot.Outdated:
		case <-r.baselinesDue:
		}
	}
}

// takeBaselines uses one copy at a time, since the reviewer is at work. It stops for anything more urgent.
func (r *Revisitor) takeBaselines(ctx context.Context, snapshot *review.Snapshot) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	due := r.baselinesToTake(snapshot.Review, cancel)
	due = append(due, r.baselinesToRecheck(snapshot)...)
	if len(due) == 0 {
		return
	}
	tab, ok := r.Tab()
	if !ok {
		return
	}
	ctx, cancel = context.WithTimeout(ctx, time.Duration(len(due))*baselineLimit)
	defer cancel()
	p := &pass{Revisitor: r, ctx: ctx, tab: tab, snapshot: snapshot, pins: []sessions.NotePin{}, forBaselines: true}
	keep := func(target target, b *baseline) {
		if ctx.Err() == context.Canceled { //nolint:errorlint // That is the very error.
			return
		}
		r.Log.Info().Str("comment", target.ID).Bool("taken", b != nil).Bool("found", b != nil && b.found).Msg("baseline")
		r.mu.Lock()
		defer r.mu.Unlock()
		r.baselines[keyOf(target.Comment)] = b
	}
	p.run(due, 1, func(t *tour, target target) { keep(target, t.takeBaseline(target)) }, func(target target, _ error) { keep(target, nil) })
}

// baselinesToTake are the targets that lack one and that the agent has yet to answer. stop is how they give way.
// It also forgets the baselines of comments that have gone.
func (r *Revisitor) baselinesToTake(review *sessions.Review, stop func()) (due []sessions.Comment) {
	r.mu.Lock()
	defer r.mu.Unlock()
	present := map[string]bool{}
	for _, comment := range review.Comments {
		isOpen := review.Phase != sessions.Approved && (!comment.Sent() || comment.SentIn == review.Round-1 && review.Phase != sessions.Reviewing)
		for _, target := range comment.Targets() {
			present[keyOf(target)] = true
			if _, tried := r.baselines[keyOf(target)]; isOpen && !tried && r.urgent == 0 {
				due = append(due, target)
			}
		}
	}
	maps.DeleteFunc(r.baselines, func(key string, _ *baseline) bool { return !present[key] })
	r.stopBaselines = stop
	return due
}

// baselinesToRecheck are the targets of a round that has just been sent whose data the reviewer may have changed since their baselines.
func (r *Revisitor) baselinesToRecheck(snapshot *review.Snapshot) (due []sessions.Comment) {
	r.mu.Lock()
	isPaused := r.urgent > 0
	r.mu.Unlock()
	for _, comment := range snapshot.Review.Comments {
		if isPaused || comment.SentIn != snapshot.Review.Round-1 || snapshot.Review.Phase == sessions.Reviewing || snapshot.Review.Phase == sessions.Approved {
			continue
		}
		for _, one := range comment.Targets() {
			if t := r.newTarget(one, snapshot); t.Pin != nil && t.baseline != nil && t.baseline.found && !t.baseline.rechecked && !t.baseline.way.withReads && r.wroteSince(t) {
				due = append(due, one)
			}
		}
	}
	return due
}

// recheck confirms a baseline if the element still has its text and its order. If it has not, either the data or the agent may be the cause.
func (t *tour) recheck(target target) *baseline {
	b, now := *target.baseline, time.Now().UnixMilli()
	b.rechecked = true
	if s, err := t.sight(target, b.way); err == nil && s.found && !slices.ContainsFunc(s.comparison.Changes, mayBeData) {
		b.confirmedAt = now
	}
	return &b
}

// takeBaseline keeps the way that comes closest to what the reviewer saw. It is nil if nothing can be learnt.
func (t *tour) takeBaseline(target target) *baseline {
	if target.baseline != nil {
		return t.recheck(target)
	}
	if target.wayBack.AnswersForm || target.AddressIsLost() || t.ctx.Err() != nil {
		return nil
	}
	seen, err := t.search(target, func(s sighting) bool { return distance(s) == 0 })
	if err != nil || seen[0].shot == nil {
		return nil
	}
	best := slices.MinFunc(seen, func(a, b sighting) int { return distance(a) - distance(b) })
	b := &baseline{way: best.way, found: best.found, obstacle: best.obstacle, drift: best.comparison.Difference}
	if b.drift.Appearance = nil; best.steady {
		b.element = best.element
	}
	learnt := *b
	learnt.problems, learnt.restless = best.view.Problems, best.comparison.Differing
	if distance(best) == 0 { // The copy still shows that sighting.
		if target.wayBack.Styles == nil {
			learnt.styles = t.visit.styles()
		}
		if best.comparison.HasHoverStyle {
			learnt.atRest = t.readAtRest(target)
		}
	}
	if review := t.Review.Review(); review.Phase != sessions.Reviewing && !review.Unseen() || review.AgentSeenAt > target.CreatedAt {
		// The agent may have edited the code. An element that is just as it was picked still shows that the way works.
		if target.Pin == nil || !b.isFaithful() {
			return nil
		}
		if picked, _ := t.snapshot.Folder.ReadFile(target.Pin.Screenshot); !picture.Alike(picked, b.element) { // A missing picture is like none.
			return nil
		}
		return b
	}
	return &learnt
}

// distance counts the ways in which a sighting differs from the pick.
func distance(s sighting) int {
	const missing = 100
	count := len(s.comparison.Changes)
	if s.comparison.Moved {
		count++
	}
	if !s.found {
		count += missing
	}
	return count
}
