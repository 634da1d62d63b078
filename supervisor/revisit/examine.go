package revisit

// Saying what has become of a comment, for the agent's look and for its After alike.

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/capture"
	"gloss/supervisor/review"
)

// maxCopies is how many pages are open at once, if there are as many processors.
const maxCopies = 3

// The kinds of picture, as they start a file's name.
const (
	LookPicture  = "look"
	afterPicture = "after"
)

// Finding is what has become of one comment.
type Finding struct {
	After sessions.After
	// View is nil if its page was never loaded. Comments written in the same state of a page share one.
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
	return findings
}

// examineAll calls found once for each target, one call at a time, in the order in which they are done with.
func (r *Revisitor) examineAll(ctx context.Context, tab Tab, snapshot *review.Snapshot, targets []sessions.Comment, kind string, found func(id string, finding Finding)) {
	defer r.pauseBaselines()()
	var mu sync.Mutex
	report := func(target target, finding Finding) {
		mu.Lock()
		defer mu.Unlock()
		found(target.ID, finding)
	}
	store := capture.Store(snapshot.Folder, kind, r.Log)
	p := &pass{Revisitor: r, ctx: ctx, tab: tab, folder: snapshot.Folder, pins: pinsOf(snapshot.Review.InRoundsOf(targets)), oldErrors: r.OldErrors()}
	p.run(targets, min(maxCopies, runtime.NumCPU()),
		func(t *tour, target target) { report(target, examiner{t, store, kind == afterPicture}.examine(target)) },
		func(target target, err error) { report(target, Finding{After: sessions.After{Reason: explain(err)}}) })
}

// examiner turns a tour's sightings into findings.
type examiner struct {
	*tour
	store func(png []byte) string
	// forReviewer asks for the pictures that Changes shows, in place of those that the agent is given.
	forReviewer bool
}

func (e examiner) examine(target target) Finding {
	if target.wayBack.AnswersForm {
		return Finding{After: sessions.After{Reason: "its page is the answer to a form, which Gloss does not send again"}}
	}
	var seen []sighting
	err := e.ctx.Err()
	if err == nil {
		seen, err = e.search(target, func(s sighting) bool { return s.found && target.newObstacle(s) == "" })
	}
	if len(seen) == 0 {
		return Finding{After: sessions.After{Reason: explain(err), Retry: true}}
	}
	s := seen[len(seen)-1]
	if i := slices.IndexFunc(seen, func(s sighting) bool { return s.found }); i >= 0 && (!s.found || target.newObstacle(s) != "") {
		s = seen[i]
	}
	var after sessions.After
	switch {
	case s.found:
		after = e.compare(target, s)
	case seen[0].view.mayHideElements:
		s, after = seen[0], sessions.After{Reason: seen[0].view.Broken, Retry: true}
	case err != nil:
		s, after = seen[0], sessions.After{Reason: explain(err), Retry: true}
	default:
		s, after = seen[0], sessions.After{Reason: whyMissing(target, seen[0])}
	}
	if after.Recorded = s.view.Recorded; after.Recorded && after.Changed != nil && !*after.Changed {
		after.Changed = nil // A fix on the server would not show.
	}
	switch {
	case s.shot == nil:
	case !e.forReviewer && s.view.Screenshot == "":
		s.view.Screenshot = e.store(s.shot.PNG())
	case e.forReviewer && (after.Found || after.Reason == ""): // The reviewer is shown no picture of some other state of the page.
		after.Framed = frame(*s.shot, s.box, 0, e.store)
	}
	return Finding{after, s.view}
}

// newObstacle is a sighting's, unless the baseline met the same one and still showed what the reviewer saw.
func (t target) newObstacle(s sighting) string {
	if b := t.baseline; b != nil && b.isFaithful() && b.obstacle == s.obstacle {
		return ""
	}
	return s.obstacle
}

// whyMissing is "" only for an element that has gone: the baseline reached it, and every step has worked again.
func whyMissing(target target, s sighting) string {
	obstacle, b := target.newObstacle(s), target.baseline
	switch {
	case b != nil && b.found:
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

// compare is the After of a comment whose place has been reached.
func (e examiner) compare(target target, s sighting) sessions.After {
	after := sessions.After{Found: true, Reason: target.newObstacle(s)}
	if after.Reason == "" {
		after.Elsewhere = e.sideEffects(target, s)
	}
	if target.Pin == nil {
		after.Screenshot = e.store(s.shot.PNG())
		return after
	}
	element := s.element
	after.Appearance = s.comparison.Appearance
	if after.Reason == "" { // Otherwise any difference may be that of another state of the page.
		after = judge(after, target.Pin, e.folder, evidence{
			Difference: s.comparison.Difference, element: element, scale: s.shot.Scale, inset: target.wayBack.Inset,
			// A page that a device has shrunk has another size than the view. Without the bar its edges fall on other pixels.
			comparable: s.steady && target.Pin.Viewport == sessions.Size{Width: target.view.Width, Height: target.view.Height},
			inCopy:     true, baseline: target.baseline,
		})
	}
	if after.Changed != nil && !*after.Changed {
		if changed := e.changedUnderHover(target, s); changed != nil {
			element, after.Changed, after.Unhovered = changed, new(true), true
		}
	}
	after.Screenshot = e.store(element)
	return after
}

// changedUnderHover is the element without the pointer on it, if that has changed though its hover style has not.
func (e examiner) changedUnderHover(target target, s sighting) []byte {
	v := e.visit
	before, err := e.folder.ReadFile(target.Pin.Unhovered)
	if err != nil || v.hover(bar.Point{X: -1, Y: -1}) != nil { // Most pins have no hover style.
		return nil
	}
	// An item of a menu that opens on hover has gone now.
	if still, err := v.script.Locate(bar.LocateRequest{Pin: PinOf(target.Comment)}); err != nil || !still.Found || still.Box != s.box {
		return nil
	}
	// With no hover style there is nothing for one to hide, and the first picture differs for another reason.
	if _, element, steady, err := v.photograph(s.box); err == nil && steady && !picture.Same(s.element, element) && !picture.Alike(before, element) {
		return element
	}
	return nil
}

// sideEffects photographs the restyled elements that did not differ in the baseline too, and that this tour has not reported already.
func (e examiner) sideEffects(target target, s sighting) (effects []sessions.SideEffect) {
	restyled := slices.DeleteFunc(s.comparison.Elsewhere, func(r bar.Restyled) bool {
		return slices.Contains(e.reported, r.Selector) || target.baseline != nil && slices.Contains(target.baseline.restless, r.Selector)
	})
	var before picture.Capture
	hasBefore := false
	if len(restyled) > 0 && e.forReviewer && target.Parent() == "" {
		png, _ := e.folder.ReadFile(target.Screenshot) // Without it, decoding fails.
		decoded, err := picture.Decode(picture.Shot{PNG: png, Pinch: picture.Pinch{Width: float64(target.view.Width) / cmp.Or(target.wayBack.Shrink, 1)}}, 0)
		before, hasBefore = decoded, err == nil
	}
	for _, r := range restyled {
		e.reported = append(e.reported, r.Selector)
		effect := sessions.SideEffect{
			Selector: redact.Secrets(r.Selector), Text: redact.Secrets(r.Text), Changes: masked(r.Changes),
			After: frame(*s.shot, r.Box, 0, e.store),
		}
		if hasBefore {
			effect.Before = frame(before, r.Was, target.wayBack.Inset, e.store)
		}
		effects = append(effects, effect)
	}
	return effects
}
