package revisit

// Visiting several comments with as few copies as possible.

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"gloss/bar"
	"gloss/browser/panics"
	"gloss/browser/picture"
	"gloss/browser/recording"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/review"
	"gloss/supervisor/steps"
)

// pass is one job: a look, the Afters of a round, or the baselines that are due.
type pass struct {
	*Revisitor
	ctx       context.Context
	tab       Tab
	snapshot  *review.Snapshot
	pins      []sessions.NotePin // all of the round's pins. A change inside one of them is not a side effect.
	oldErrors []string
	// forBaselines says that later pictures will be compared with those of this pass.
	forBaselines bool

	mu       sync.Mutex
	reported []sessions.SideEffect // in this pass, and in earlier rounds
}

// tour visits one group's comments. It reuses its copy as long as each comment's way continues the previous one.
type tour struct {
	*pass
	visit *visit
}

// run calls do for each comment, with up to width copies open at once. If do panics, failed is called instead.
func (p *pass) run(comments []sessions.Comment, width int, do func(*tour, target), failed func(target, error)) {
	var running sync.WaitGroup
	slots := make(chan struct{}, width)
	for _, group := range p.group(comments) {
		slots <- struct{}{}
		running.Go(func() {
			t := &tour{pass: p}
			defer func() {
				t.visit.close()
				<-slots
			}()
			for _, target := range group {
				if err := panics.Catch(func() { do(t, target) }); err != nil {
					failed(target, err)
				}
			}
		})
	}
	running.Wait()
}

// group groups the comments that may share a copy, in the order in which they were written.
func (p *pass) group(comments []sessions.Comment) (groups [][]target) {
	for _, comment := range comments {
		t := p.newTarget(comment, p.snapshot)
		first := t.waysToTry()[0]
		i := slices.IndexFunc(groups, func(group []target) bool {
			other := group[0].waysToTry()[0]
			return group[0].view == t.view && other.start == first.start && other.page == first.page
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], t)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b target) int { return cmp.Compare(a.wayBack.At, b.wayBack.At) })
	}
	groups = joinLoads(groups)
	p.putUnreachedFirst(groups)
	return groups
}

// sighting is the result of following one way.
type sighting struct {
	way way
	// found says that the element was visible and not covered. For a general comment, it says that the page was reached.
	found bool
	// box is where the element is or, if it was not found, where it was when it was picked.
	box sessions.Box
	// obstacle is why the page may not be in the state that the reviewer saw, or "".
	obstacle string
	// strayed says that the way ended on another route.
	strayed bool
	// timed says that the page ran timers, so it may look different at another time.
	timed bool
	// lacks names the storage that the copy could not be given.
	lacks string
	view  *View

	shot       *picture.Capture // nil if the page did not load
	element    []byte
	steady     bool
	comparison bar.Comparison
}

// search tries the target's ways until the callback enough accepts a sighting. It returns all
// the sightings, and at least one unless it fails.
func (t *tour) search(target target, enough func(sighting) bool) (seen []sighting, err error) {
	for ways := target.waysToTry(); len(ways) > 0; {
		way := ways[0]
		ways = ways[1:]
		if len(seen) > 0 && !t.isWorthTrying(way, seen) {
			continue
		}
		var sighted sighting
		err := retryAfterCrash(t.ctx, func() (err error) {
			sighted, err = t.sight(target, way)
			return err
		})
		if err != nil {
			return seen, err
		}
		if seen = append(seen, sighted); enough(sighted) {
			break
		}
		// The likeliest cause of the failure is that the app's data has changed, so try the other source of data next.
		if sighted.found || sighted.obstacle != "" && !sighted.view.refusesLogin() {
			ways = append(target.withOtherReads(way), ways...)
		}
	}
	return seen, nil
}

// isWorthTrying reports whether a way might give a different result from those already tried. Each try loads the page again.
func (t *tour) isWorthTrying(way way, seen []sighting) bool {
	first := seen[0]
	switch {
	case slices.ContainsFunc(seen, func(s sighting) bool { return s.way.equals(way) || s.view.unusable && s.way.page == way.page }):
		return false
	case slices.ContainsFunc(seen, func(s sighting) bool { return s.found }): // Only other data or an earlier checkpoint could do better.
		return way.start != nil && !way.hurried
	case way.hurried:
		return slices.ContainsFunc(seen, func(s sighting) bool { return s.timed })
	case way.start != nil || first.way.start == nil:
		return true
	case first.strayed || first.view.refusesLogin():
		return true
	}
	return way.omitsSteps || !t.Recorder.Now(t.ctx, t.tab.ID(), way.page).Equal(first.way.start)
}

// sight follows one way, and photographs the page that it reaches.
func (t *tour) sight(target target, way way) (s sighting, err error) {
	defer func() {
		if err != nil && t.visit != nil {
			t.visit.spent = true
		}
	}()
	if err := t.open(target, way); err != nil {
		return s, err
	}
	s = sighting{way: way, lacks: t.visit.player.Start().Lacks()}
	if t.visit.loaded {
		err = t.arrive(target, &s)
	}
	v, old := t.visit, t.oldErrors
	if target.baseline != nil {
		old = slices.Concat(old, t.WithoutBreaks(sessions.ErrorKeys(target.baseline.problems)))
	}
	// Comments that were written in the same state of a page share one view, which keeps the first screenshot.
	s.view = cmp.Or(v.view, &View{})
	now := v.describe(target.view, old)
	if now.Broken == "" && err == nil && s.shot != nil && target.hasLostContent(s, now) {
		now.Broken = lostContent(now)
	}
	now.Screenshot = s.view.Screenshot
	*s.view, v.view = now, s.view
	if now.failedToLoad { // The page crashed during the steps.
		return sighting{way: way, view: s.view}, nil
	}
	return s, err
}

// open makes sure that the tour has a visit that is at the start of a way, or partway along it.
func (t *tour) open(target target, way way) (err error) {
	v := t.visit
	if v != nil && !v.spent && v.display == target.display() && (way.continues(v.way) || v.canBeReusedFor(target, way) || !v.loaded && v.way.page == way.page) {
		return nil // If the page did not load, another attempt would fail just as slowly.
	}
	v.close()
	t.visit, err = t.begin(t.ctx, t.tab, target, way, t.clipsFor(target, way))
	return err
}

// begin opens a new copy at the start of a way. The clips answer its requests.
func (r *Revisitor) begin(ctx context.Context, tab Tab, target target, way way, clips []recording.Clip) (*visit, error) {
	start := way.start
	if start == nil {
		start = r.Recorder.Now(ctx, tab.ID(), way.page)
	}
	player := r.Recorder.Play(start, way.withReads, clips...)
	return load(ctx, tab, player, target.display(), way, way.timeOfStep(0, target.wayBack.At))
}

// reach takes the way's remaining steps, and looks for the target's element.
func (v *visit) reach(target target, way way, pickedAt int64) (bar.Location, error) {
	if err := v.follow(way, pickedAt); err != nil {
		return bar.Location{}, err
	}
	request := bar.LocateRequest{Pin: PinOf(target.Comment), Pose: target.wayBack.Pose}
	return v.locate(func() (bar.Location, error) { return v.script.Locate(request) })
}

// arrive takes the way's steps, looks for the element, and fills in the sighting.
func (t *tour) arrive(target target, s *sighting) (err error) {
	v := t.visit
	var location bar.Location
	if v.view != nil && !v.view.unusable || v.copy.Health(t.ctx).Compile == nil {
		if location, err = v.reach(target, s.way, v.timeOfPick(target, s.way)); err != nil {
			return err
		}
	}
	arrived := v.copy.URL()
	s.strayed, s.timed = !steps.SameRoute(arrived, target.wayBack.Page), v.active
	s.found, s.box, s.obstacle = location.Found && !location.Covered, location.Box, v.obstacle
	switch {
	case s.strayed:
		s.obstacle = cmp.Or(s.obstacle, "its page now leads to "+redact.URL(arrived))
		// A page that redirects may still have the element. But if the way started on another route and ended on the
		// wrong route, it has failed.
		s.found = s.found && steps.SameRoute(s.way.page, target.wayBack.Page)
	case location.Covered:
		s.obstacle = cmp.Or(s.obstacle, "something of the page's own lies over it")
	case s.way.omitsSteps:
		s.obstacle = "its steps could not be repeated"
	case !s.found && v.copy.Overdue():
		s.obstacle = cmp.Or(s.obstacle, "the page was still waiting for its server")
	case !s.found:
		s.obstacle = cmp.Or(s.obstacle, v.unanswered())
	}

	return t.observe(target, s, location.Drawing)
}

// observe adds the pictures and the comparison to a sighting. drawing is the [bar.Location.Drawing] from locating the element.
func (t *tour) observe(target target, s *sighting, drawing string) (err error) {
	v, pin := t.visit, PinOf(target.Comment)
	request := bar.CompareRequest{Pin: pin, Styles: target.wayBack.Styles, Pins: t.pins, ForBaseline: t.forBaselines}
	if target.baseline != nil {
		request.Restless = target.baseline.restless
	}
	var shot picture.Capture
	switch s.shot = &shot; {
	case !s.found || pin == nil:
		shot, err = v.capture()
	case !v.pictures.heldStill || t.forBaselines:
		shot, s.element, s.steady, err = v.photograph(s.box, drawing, maxShots)
	default: // Only the pointer has moved since the page was stable. One screenshot is enough, unless pixels must be compared.
		if s.comparison, err = v.script.Compare(request); err != nil {
			return err
		}
		limit := maxShots
		if slices.ContainsFunc(s.comparison.Changes, target.baseline.isSureChange) {
			limit = 1
		}
		shot, s.element, s.steady, err = v.photograph(s.box, drawing, limit)
		return err
	}
	if err == nil {
		s.comparison, err = v.script.Compare(request)
	}
	return err
}
