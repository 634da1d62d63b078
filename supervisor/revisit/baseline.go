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

// baselineLimit is the time limit for one comment's baseline.
const baselineLimit = time.Minute

// baseline records which way leads back to a comment, which errors are normal there, and what differs without any edit.
type baseline struct {
	way      way
	found    bool
	obstacle string
	// problems are the errors that the page already had.
	problems []sessions.Problem
	// drift is how the element in the copy differed from the element as it was picked. restless names the styles in the
	// viewport that also differed.
	drift    bar.Difference
	restless []string
	// styles is a snapshot of the visible elements. It is only set if the comment's way back has none.
	styles json.RawMessage
	// atRest is set for an element that has a hover style.
	atRest *restingState
	// element is the element's picture, if the element was stable. box is where it was in the viewport.
	element []byte
	box     sessions.Box
	// confirmedAt is when a recheck last showed that the reviewer's later writes had not changed the element, in Unix milliseconds.
	confirmedAt int64
	// rechecked says that [tour.recheck] has run.
	rechecked bool
}

// isFaithful reports whether the copy showed the element with the text, size and styles that the reviewer saw.
func (b *baseline) isFaithful() bool { return b.found && len(b.drift.Changes) == 0 && !b.drift.Moved }

// waysToTry returns the ways to the target, starting with the baseline's way if there is a baseline. If that way found the
// element, it is followed by a way with the current login, and then by its [target.variants].
func (t target) waysToTry() []way {
	switch b := t.baseline; {
	case b == nil:
		return t.ways()
	case !b.found:
		return []way{b.way}
	default:
		first := t.withReadsIfWrote(b.way) // An app that offers Undo may send its write after the baseline.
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

// takeBaselines takes the baselines that are due. It uses one copy at a time, because the reviewer is using the machine.
// More urgent work cancels it.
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
		if ctx.Err() == context.Canceled { //nolint:errorlint // Err returns this exact value.
			return
		}
		r.Log.Info().Str("comment", target.ID).Bool("taken", b != nil).Bool("found", b != nil && b.found).Msg("baseline")
		r.mu.Lock()
		defer r.mu.Unlock()
		r.baselines[keyOf(target.Comment)] = b
	}
	p.run(due, 1, func(t *tour, target target) { keep(target, t.takeBaseline(target)) }, func(target target, _ error) { keep(target, nil) })
}

// baselinesToTake returns the targets that have no baseline and that the agent has not answered yet. It registers stop
// as the way to cancel them, and drops the baselines of deleted comments.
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

// baselinesToRecheck returns the targets of the round just sent whose data the reviewer may
// have changed since their baselines were taken.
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

// recheck confirms a baseline if the element's text and order are unchanged. If they have changed, the cause may be either
// the app's data or the agent, so the baseline is not confirmed.
func (t *tour) recheck(target target) *baseline {
	b, now := *target.baseline, time.Now().UnixMilli()
	b.rechecked = true
	if s, err := t.sight(target, b.way); err == nil && s.found && !slices.ContainsFunc(s.comparison.Changes, mayBeData) {
		b.confirmedAt = now
	}
	return &b
}

// takeBaseline tries the target's ways, and keeps the result that is closest to what the reviewer saw. It returns nil if
// there is no reliable result.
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
	b.drift.Changes = slices.Concat(b.drift.Changes, b.drift.Unknown)
	if b.drift.Appearance = nil; best.steady {
		b.element, b.box = best.element, best.box
	}
	learnt := *b
	learnt.problems, learnt.restless = best.view.Problems, best.comparison.Differing
	if distance(best) == 0 { // The search stopped at this sighting, so the copy still shows it.
		if target.wayBack.Styles == nil {
			learnt.styles = t.visit.styles()
		}
		if best.comparison.HasHoverStyle {
			learnt.atRest = t.readAtRest(target)
		}
	}
	if review := t.Review.Review(); review.Phase != sessions.Reviewing && !review.Unseen() || review.AgentSeenAt > target.CreatedAt {
		// The agent may have edited the code. Keep the baseline only if the element is unchanged, which still
		// proves that the way works.
		if target.Pin == nil || !b.isFaithful() {
			return nil
		}
		if picked, _ := t.snapshot.Folder.ReadFile(target.Pin.Screenshot); !picture.Alike(picked, b.element) { // A missing picture matches nothing.
			return nil
		}
		return b
	}
	return &learnt
}

// distance counts the differences between a sighting and the element as it was picked.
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
