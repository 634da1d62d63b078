package look

// Going back to comments' places, and seeing what has become of them.

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/panics"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

const (
	// maxPreviews is how many pages are open at once.
	maxPreviews = 3
	// barHeight is the inset of a comment from before it was kept.
	barHeight = 44
)

// CommentsRequest names comments to look at.
type CommentsRequest struct {
	// Comments have one element each. See [sessions.Comment.Targets].
	Comments []sessions.Comment
	// Pins are those of the whole round. What changes in them was asked for.
	Pins []sessions.NotePin
	// Folder holds the comments' files.
	Folder home.Folder
	// ForReviewer asks for the pictures that Changes shows, in place of those that the agent is given.
	ForReviewer bool
}

// Finding is what has become of one comment.
type Finding struct {
	ID    string
	After sessions.After
	// View is nil if its page was never loaded. Comments written in the same state of a page share one.
	View *View
}

// target is a comment, and how to get to it.
type target struct {
	sessions.Comment
	wayBack  steps.WayBack
	view     sessions.View
	routes   []steps.Route
	obstacle string
}

// Comments calls found once for each comment, one call at a time, in the order in which they are done with.
func (l *Looker) Comments(ctx context.Context, request CommentsRequest, found func(Finding)) {
	var mu sync.Mutex
	report := func(finding Finding) {
		mu.Lock()
		defer mu.Unlock()
		found(finding)
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, maxPreviews)
	// Each load gets a processor: it is better to finish some than none.
	loading := make(chan struct{}, runtime.NumCPU())
	for _, group := range groupByPage(request) {
		slots <- struct{}{}
		running.Go(panics.Logged(func() {
			defer func() { <-slots }()
			tour := tour{ctx: ctx, looker: l, request: request, loading: loading}
			defer func() { tour.visit.close() }()
			for _, target := range group {
				finding := Finding{ID: target.ID}
				if err := panics.Catch(func() { finding = tour.lookAt(target) }); err != nil {
					finding.After.Reason = explain(err)
				}
				report(finding)
			}
		}))
	}
	running.Wait()
}

// groupByPage puts together the comments that may share a load, those with the fewest steps first.
func groupByPage(request CommentsRequest) (groups [][]target) {
	for _, comment := range request.Comments {
		t := newTarget(comment, request.Folder)
		i := slices.IndexFunc(groups, func(group []target) bool {
			return group[0].view == t.view && group[0].routes[0].Page == t.routes[0].Page
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], t)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b target) int { return cmp.Compare(len(a.routes[0].Steps), len(b.routes[0].Steps)) })
	}
	return groups
}

func newTarget(comment sessions.Comment, folder home.Folder) target {
	t := target{Comment: comment, wayBack: LoadWayBack(comment, folder), view: DefaultView}
	if comment.View != nil {
		t.view = *comment.View
	} else if comment.Pin != nil {
		t.view.Width, t.view.Height = comment.Pin.Viewport.Width, comment.Pin.Viewport.Height
	}
	t.routes, t.obstacle = t.wayBack.Routes()
	return t
}

// DefaultView is for a comment from before views were kept.
var DefaultView = sessions.View{Width: 1280, Height: 800, ColorScheme: sessions.Light}

// LoadWayBack reads a comment's way back. Without one there is still its page.
func LoadWayBack(comment sessions.Comment, folder home.Folder) steps.WayBack {
	wayBack, err := home.LoadPlace[steps.WayBack](folder, comment.Place)
	if err != nil {
		wayBack = steps.WayBack{Place: bar.Place{Inset: barHeight}}
	}
	wayBack.Page = comment.Location()
	return wayBack
}

func (t target) previewOptions() browser.PreviewOptions {
	options := optionsFor(t.view)
	options.Height = max(options.Height-cmp.Or(t.wayBack.ViewInset, t.wayBack.Inset), 1)
	if !options.Touch && t.Pin != nil && t.Pin.Scale <= maxScale {
		options.Scale = t.Pin.Scale
	}
	return options
}

// isRetry reports whether an earlier try for its After failed. The agent may have edited the code since.
func (t target) isRetry() bool { return t.After != nil && t.After.Retry }

// maxScale is the highest density at which a page is drawn. A pinch to zoom can give a pin any.
const maxScale = 4

// tour looks at one group's comments, in the same preview for as long as each one's steps continue the last one's.
type tour struct {
	ctx      context.Context
	looker   *Looker
	request  CommentsRequest
	loading  chan struct{} // has a value for each page that any tour is loading
	visit    *visit
	view     *View    // of the visit as it stands
	reported []string // selectors of side effects
}

func (t *tour) lookAt(target target) Finding {
	finding := Finding{ID: target.ID}
	if target.wayBack.AnswersForm {
		finding.After.Reason = answeredForm
		return finding
	}
	if err := t.ctx.Err(); err != nil {
		finding.After = sessions.After{Reason: explain(err), Retry: true}
		return finding
	}
	location, reason, err := t.reach(target)
	if t.visit == nil {
		finding.After = sessions.After{Reason: explain(err), Retry: true}
		return finding
	}
	retry := false
	if !location.Found && err == nil {
		if view := t.visit.describe(target.view); view.mayHideElements() {
			reason, retry = view.Broken, true
		}
	}
	var viewport []byte
	// The reviewer is shown no picture of some other state of the page.
	if err == nil && t.visit.loaded() && (reason == "" || !t.request.ForReviewer) {
		finding.After, viewport, err = t.examine(target, location)
	}
	if err != nil {
		reason, retry = explain(err), true
	}
	finding.After.Reason, finding.After.Retry, finding.View = reason, retry, t.describe(target.view, viewport)
	return finding
}

// reach tries each route until the element is in sight. reason is why it is not, or "" if it has simply gone.
func (t *tour) reach(target target) (location bar.Location, reason string, err error) {
	options := target.previewOptions()
	options.CodeIsUnchanged = t.request.ForReviewer && !target.isRetry()
	for _, route := range target.routes {
		if err := t.goTo(route, options); err != nil || !t.visit.loaded() {
			return bar.Location{}, "", err
		}
		v := t.visit
		if v.preview.Health(t.ctx).Compile != nil {
			return bar.Location{}, "", nil
		}
		location, err = v.locate(func() (bar.Location, error) {
			location, err := v.script.Locate(bar.LocateRequest{Pin: pinOf(target.Comment), Pose: target.wayBack.Pose})
			location.Found = location.Found || target.Pin == nil
			return location, err
		})
		if err != nil || location.Found && !location.Covered {
			return location, "", err
		}
		reason = cmp.Or(reason, v.skipped)
		if arrived := v.preview.URL(); !steps.SameRoute(arrived, route.Page) {
			reason = cmp.Or(reason, fmt.Sprintf("its page now leads to %s", v.describe(target.view).URL))
		}
	}
	if reason = cmp.Or(target.obstacle, reason); location.Covered {
		reason = cmp.Or(reason, "something of the page's own lies over it")
	}
	location.Found = false
	return location, reason, nil
}

func (t *tour) goTo(route steps.Route, options browser.PreviewOptions) (err error) {
	v := t.visit
	if v != nil && !v.loaded() && v.route.Page == route.Page {
		return nil // It would fail again, as slowly.
	}
	if v == nil || v.spent || !route.Continues(v.route) || options.Height != v.options.Height || options.Scale != 0 && options != v.options {
		v.close()
		t.view = nil
		if t.visit, err = t.load(route.Page, options); err != nil || !t.visit.loaded() {
			return err
		}
	}
	if len(route.Steps) > len(t.visit.route.Steps) {
		t.view = nil
	}
	return t.visit.follow(route)
}

func (t *tour) load(page string, options browser.PreviewOptions) (*visit, error) {
	t.loading <- struct{}{}
	defer func() { <-t.loading }()
	return t.looker.load(t.ctx, page, options)
}

// describe brings the view up to date. Its picture is the first that was taken in that state.
func (t *tour) describe(view sessions.View, viewport []byte) *View {
	now := t.visit.describe(view)
	if t.view == nil {
		t.view = &View{}
	}
	if now.Screenshot = t.view.Screenshot; now.Screenshot == "" {
		now.Screenshot = t.looker.Store(viewport)
	}
	*t.view = now
	return t.view
}

// pinOf is the comment's pin as the script needs it, or nil.
func pinOf(comment sessions.Comment) *sessions.NotePin {
	pin := comment.Pin.ForBar()
	if pin != nil {
		pin.URL = comment.Location()
	}
	return pin
}

// Pins are those of the comments, for a [CommentsRequest].
func Pins(comments []sessions.Comment) []sessions.NotePin {
	pins := []sessions.NotePin{}
	for _, comment := range comments {
		for _, target := range comment.Targets() {
			if pin := pinOf(target); pin != nil {
				pins = append(pins, *pin)
			}
		}
	}
	return pins
}
