package revisit

// Working out what has happened to a comment's element, both for the agent's look and for the comment's After.

import (
	"cmp"
	"context"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"

	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/supervisor/capture"
	"gloss/supervisor/review"
)

// maxCopies is how many pages are open at once: one more than the number of CPUs, since pages often wait, and at most three.
var maxCopies = min(runtime.NumCPU()+1, 3)

// The kinds of picture, which are the prefixes of their file names.
const (
	LookPicture  = "look"
	afterPicture = "after"
)

// missingOrOtherData is the reason given when an element is missing, but the rest of its page is unchanged.
const missingOrOtherData = "it is missing, but that may be because the app's data was changed after the comment was written"

// Finding is the result of revisiting one comment.
type Finding struct {
	After sessions.After
	// View is nil if the comment's page was never loaded. Comments that were written in the same state of a page share a View.
	View *View
}

// Look goes back to comments for the agent. It returns a finding for each of their [sessions.Comment.Targets], by id.
func (r *Revisitor) Look(ctx context.Context, tab Tab, snapshot *review.Snapshot, comments []sessions.Comment) map[string]Finding {
	var targets []sessions.Comment
	for _, comment := range comments {
		targets = append(targets, comment.Targets()...)
	}
	findings := map[string]Finding{}
	r.examineAll(ctx, tab, snapshot, targets, LookPicture, func(id string, finding Finding) { findings[id] = finding })
	for id, finding := range findings { // A comment that was reached later may have asked for one of these changes.
		finding.After.Elsewhere = slices.DeleteFunc(finding.After.Elsewhere, r.wasAsked)
		findings[id] = finding
	}
	r.rememberPictures(snapshot.Review, findings)
	r.RecheckBrokenPages()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.left = slices.DeleteFunc(slices.Collect(maps.Keys(findings)), func(id string) bool { return findings[id].After.Reason != OutOfTime })
	return findings
}

// putUnreachedFirst moves the groups that the last look had no time for to the front, so that the next look makes progress.
func (r *Revisitor) putUnreachedFirst(groups [][]target) {
	r.mu.Lock()
	defer r.mu.Unlock()
	done := func(group []target) int {
		if slices.ContainsFunc(group, func(t target) bool { return slices.Contains(r.left, t.ID) }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(groups, func(a, b []target) int { return done(a) - done(b) })
}

// examineAll calls found once for each target as it finishes. The calls never overlap.
func (r *Revisitor) examineAll(ctx context.Context, tab Tab, snapshot *review.Snapshot, targets []sessions.Comment, kind string, found func(id string, finding Finding)) {
	defer r.pauseBaselines()()
	var mu sync.Mutex
	report := func(target target, finding Finding) {
		mu.Lock()
		defer mu.Unlock()
		found(target.ID, finding)
	}
	store := capture.Store(snapshot.Folder, kind, r.Log)
	inRounds := snapshot.Review.InRoundsOf(targets)
	r.forgetAskedBefore(firstPick(inRounds, snapshot.Folder))
	p := &pass{Revisitor: r, ctx: ctx, tab: tab, snapshot: snapshot, pins: pinsOf(inRounds), oldErrors: r.OldErrors()}
	for _, comment := range snapshot.Review.Comments {
		for _, target := range comment.Targets() {
			if target.After != nil && target.SentIn < snapshot.Review.Round-1 {
				p.reported = append(p.reported, target.After.Elsewhere...)
			}
		}
	}
	p.run(targets, maxCopies,
		func(t *tour, target target) { report(target, examiner{t, store, kind == afterPicture}.examine(target)) },
		func(target target, err error) { report(target, Finding{After: sessions.After{Reason: r.explain(err)}}) })
}

// examiner turns a tour's sightings into findings.
type examiner struct {
	*tour
	store func(png []byte) string
	// forReviewer selects the pictures for the bar's Changes view, instead of the pictures for the agent.
	forReviewer bool
}

func (e examiner) examine(target target) Finding {
	if target.wayBack.AnswersForm {
		return Finding{After: sessions.After{Reason: "its page was shown after a form was sent, and Gloss does not send a form again"}}
	}
	if target.AddressIsLost() {
		return Finding{After: sessions.After{Reason: addressLost, Retry: true}}
	}
	var seen []sighting
	err := e.ctx.Err()
	if err == nil {
		seen, err = e.search(target, func(s sighting) bool { return s.found && target.newObstacle(s) == "" && !e.mayShowLaterData(target, s) })
	}
	if len(seen) == 0 {
		return Finding{After: sessions.After{Reason: e.explain(err), Retry: true}}
	}
	s := seen[len(seen)-1]
	if i := slices.IndexFunc(seen, func(s sighting) bool { return s.found }); i >= 0 && (!s.found || target.newObstacle(s) != "") {
		s = seen[i]
	}
	var after sessions.After
	switch {
	case s.found:
		after = e.compare(target, s)
	case seen[0].view.Broken != "":
		s, after = seen[0], sessions.After{Reason: seen[0].view.Broken, Retry: true}
	case err != nil:
		s, after = seen[0], sessions.After{Reason: e.explain(err), Retry: true}
	default:
		if s, after = seen[0], (sessions.After{Reason: e.whyMissing(target, seen)}); after.Reason == "" {
			after.Elsewhere = e.sideEffects(target, s)
		}
	}
	after.Recorded, after.Retry = s.view.Recorded, after.Retry || s.view.Broken != ""
	if (after.Recorded || after.Retry) && after.Changed != nil && !*after.Changed {
		after.Changed = nil // The copy cannot show a fix on the server, or a fix in code that would run after the page's crash.
	}
	after.Outcome = reliableOutcome(target.Goal(), after)
	if s.shot == nil {
		return Finding{after, s.view}
	}
	if !e.forReviewer && s.view.Screenshot == "" {
		s.view.Screenshot = e.store(s.shot.PNG())
	}
	if target.Pin != nil && (after.Found || after.Reason == "" || after.Reason == missingOrOtherData) { // Never present another state of the page as the element's.
		if after.Framed = frame(*s.shot, s.box, 0, e.store); e.forReviewer {
			after.Screen = e.store(s.shot.Outlined(picture.Box(s.box)))
		}
	}
	return Finding{after, s.view}
}

// mayShowLaterData reports whether an element's new text may come from a write that the reviewer made after the pick.
func (e examiner) mayShowLaterData(target target, s sighting) bool {
	return slices.ContainsFunc(s.comparison.Changes, mayBeData) && !s.way.withReads && e.wroteSince(target)
}

func mayBeData(c sessions.Change) bool {
	return c.Property == "text" && !isClockTick(c) || c.Property == "order"
}

// wroteSince reports whether the reviewer has written to the server since the element was last seen as it was picked.
func (r *Revisitor) wroteSince(target target) bool {
	since := target.wayBack.At
	if target.baseline != nil {
		since = max(since, target.baseline.confirmedAt)
	}
	return target.trail != nil && r.Recorder.Wrote(target.trail.clip, since, math.MaxInt64)
}

// newObstacle returns a sighting's obstacle, or "" if the baseline had the same obstacle and still showed what the reviewer saw.
func (t target) newObstacle(s sighting) string {
	if b := t.baseline; b != nil && b.isFaithful() && b.obstacle == s.obstacle {
		return ""
	}
	return s.obstacle
}

// whyMissing explains why an element was not found. It returns "" only if the element was removed:
// the baseline reached it, and every step worked again.
func (e examiner) whyMissing(target target, seen []sighting) string {
	s, b := seen[0], target.baseline
	obstacle, wasReached := target.newObstacle(s), b != nil && b.found
	hadRecordedData := slices.ContainsFunc(seen, func(s sighting) bool { return s.way.withReads && s.view.Recorded })
	switch {
	case wasReached && obstacle == "" && s.comparison.IsOtherPage:
		return "its page now shows something else"
	case wasReached && obstacle == "" && !hadRecordedData && e.wroteSince(target):
		return missingOrOtherData
	case wasReached:
		return obstacle
	case target.trail == nil && (target.wayBack.Trail != "" || len(target.wayBack.Steps) > 0):
		return cmp.Or(obstacle, "Gloss did not find it") + ", and the recording of the way there is lost, as it is at a restart"
	case obstacle != "":
		return obstacle
	case s.lacks != "":
		return "Gloss did not find it in a copy of the page, which lacks " + s.lacks
	case b != nil:
		return "Gloss could not get back to it even before the code changed"
	}
	return "Gloss did not find it, and had not tried the way there before the code changed, so it may or may not have been removed"
}

// compare returns the After of a comment whose element or page was found.
func (e examiner) compare(target target, s sighting) sessions.After {
	after := sessions.After{Found: true, Reason: target.newObstacle(s)}
	isSameState := after.Reason == ""
	if after.Reason == "" && e.mayShowLaterData(target, s) { // There was no recorded data to decide with.
		after.Reason = "it differs, but that may be because the app's data was changed after the comment was written"
	}
	if target.Pin == nil {
		after.Screenshot = e.store(s.shot.PNG())
	} else {
		after = e.compareElement(target, &s, after)
	}
	if isSameState {
		after.Elsewhere = e.sideEffects(target, s)
	}
	return after
}

// compareElement adds the picture and the changes of a pinned element to its After. It may correct the sighting's side effects.
func (e examiner) compareElement(target target, s *sighting, after sessions.After) sessions.After {
	element := s.element
	after.Appearance = s.comparison.Appearance
	if after.Reason == "" { // Otherwise a difference may only mean that the page is in another state.
		after = judge(after, target.Pin, e.snapshot.Folder, evidence{
			Difference: s.comparison.Difference, element: element, box: s.box, scale: s.shot.Scale, baseline: target.baseline,
			// If a device scaled the page down, its size differs from the view's. Without the bar, its edges then fall on other pixels.
			comparable: s.steady && target.Pin.Viewport == sessions.Size{Width: target.view.Width, Height: target.view.Height},
		})
		if s.view == e.visit.view { // The copy still shows this sighting.
			element = e.compareAtRest(target, s, &after)
		}
	}
	after.Screenshot, after.Outcome = e.store(element), e.measureOutcome(target, *s)
	return after
}
