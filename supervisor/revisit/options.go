package revisit

// Photographing a comment's element at the addresses that the agent has offered as options.

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/devtools"
	"gloss/browser/panics"
	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/capture"
	"gloss/supervisor/review"
	"gloss/supervisor/steps"
)

const (
	optionPicture = "option"
	// optionLimit is the total timeout for all attempts to photograph one option.
	optionLimit = 2 * time.Minute
	// optionTries is the maximum number of attempts for one way, when the browser crashes or a dev server is slow to serve scripts.
	optionTries = 3
	// optionsRetry is the delay before a retry, when there is no window or a change could not be saved.
	optionsRetry = 2 * time.Second
)

// KeepPhotographingOptions photographs options as they become pending, until ctx ends.
func (r *Revisitor) KeepPhotographingOptions(ctx context.Context) {
	for ctx.Err() == nil {
		snapshot := r.Review.Snapshot()
		var retry <-chan time.Time
		if len(snapshot.Review.WithPendingOptions()) > 0 {
			if tab, ok := r.Tab(); ok {
				r.photographOptions(ctx, tab, snapshot)
			}
			retry = time.After(optionsRetry)
		}
		select {
		case <-ctx.Done():
		case <-snapshot.Outdated:
		case <-retry:
		}
	}
}

// photographOptions photographs the pending options, and stops when the turn changes. Options that are still pending then
// start over, so that a picture begun before a ready is never presented as showing the code after that ready.
func (r *Revisitor) photographOptions(session context.Context, tab Tab, began *review.Snapshot) {
	defer r.pauseBaselines()()
	ctx, cancel := context.WithCancel(session)
	defer cancel()
	go r.cancelAtNextRound(ctx, cancel, began)
	var running errgroup.Group
	running.SetLimit(maxCopies)
	for _, comment := range began.Review.WithPendingOptions() {
		for _, option := range comment.Options() {
			if !option.Pending {
				continue
			}
			running.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				var taken sessions.OptionPicture
				if err := panics.Catch(func() { taken = r.photographOption(ctx, tab, began, comment, option) }); err != nil {
					taken.Reason = r.explain(err)
				}
				r.recordOption(ctx, began, comment.ID, option, taken)
				return nil
			})
		}
	}
	_ = running.Wait() // It fails only if the pass was stopped.
}

func (r *Revisitor) recordOption(ctx context.Context, began *review.Snapshot, id string, option sessions.Option, taken sessions.OptionPicture) {
	if ctx.Err() == nil {
		_ = r.Change("option", func(review *sessions.Review) error { // If this fails, the option stays pending.
			if isSameTurn(review, began.Review) {
				review.RecordOption(id, option, taken)
			}
			return nil
		})
	}
	if taken.Picture != "" && !slices.Contains(r.Review.Review().Files(), taken.Picture) {
		_ = began.Folder.RemoveFile(taken.Picture) // If this fails, the file is deleted with the review.
	}
}

// optionSighting is the result of following one way to an option.
type optionSighting struct {
	shot  *picture.Capture // nil if the page did not load
	found bool
	box   sessions.Box
	// problem is why the picture may not show what the agent meant, or "".
	problem string
	// final says that no other way could do better.
	final bool
	// strayed says that the steps led away from the option's address, so that the picture is not of the option.
	strayed bool
}

func (r *Revisitor) photographOption(ctx context.Context, tab Tab, snapshot *review.Snapshot, comment sessions.Comment, option sessions.Option) sessions.OptionPicture {
	address := option.Location()
	if option.Address == "" && sessions.IsMasked(address) {
		return sessions.OptionPicture{Reason: "its address had a credential, which Gloss does not store"}
	}
	ctx, cancel := context.WithTimeout(ctx, optionLimit)
	defer cancel()
	target := r.newTarget(comment.Targets()[0], snapshot)
	var best *optionSighting
	var err error
	for _, way := range waysToOption(target, address) {
		var seen optionSighting
		for range optionTries {
			seen, err = r.sightOption(ctx, tab, target, way, address)
			if mayPass := errors.Is(err, devtools.ErrGone) || errors.Is(err, context.DeadlineExceeded); !mayPass || ctx.Err() != nil {
				break
			}
		}
		if err != nil {
			break
		}
		if !seen.strayed && (best == nil || seen.found && (!best.found || seen.problem == "")) {
			best = &seen
		}
		if best != nil && (best.final || best.found && best.problem == "") {
			break
		}
	}
	switch {
	case best == nil && errors.Is(err, context.DeadlineExceeded):
		return sessions.OptionPicture{Reason: "its page took too long to photograph"}
	case best == nil: // The last way has no steps and so cannot stray. Therefore err is set.
		return sessions.OptionPicture{Reason: r.explain(err)}
	}
	return best.picture(target, capture.Store(snapshot.Folder, optionPicture, r.Log))
}

// waysToOption returns the ways to try for an option's address: the comment's likeliest way back, the way with the current
// login, and then a plain load. If the option is on another route than the comment, the steps are less likely to apply, so
// a plain load comes first.
func waysToOption(target target, address string) []way {
	var ways []way
	for _, w := range []way{target.waysToTry()[0], target.currentWays()[0]} {
		if !steps.SameRoute(w.page, target.wayBack.Page) || browser.OriginOf(w.page) != browser.OriginOf(address) {
			continue // Its steps start on another page.
		}
		w.page = address
		ways = append(ways, w)
	}
	if len(ways) > 0 && !steps.SameRoute(address, target.wayBack.Page) {
		ways = slices.Insert(ways, 0, way{page: address, start: ways[0].start})
	}
	var distinct []way
	for _, w := range append(ways, way{page: address}) {
		if !slices.ContainsFunc(distinct, w.equals) {
			distinct = append(distinct, w)
		}
	}
	return distinct
}

func (r *Revisitor) sightOption(ctx context.Context, tab Tab, target target, to way, address string) (s optionSighting, err error) {
	clips := r.clipsFor(target, to)
	if to.start != nil {
		to.start = to.start.OnPage(address)
	}
	v, err := r.begin(ctx, tab, target, to, clips)
	if err != nil {
		return s, err
	}
	defer v.close()
	view, loadedAt := v.describe(target.view, r.OldErrors()), v.copy.URL()
	if !v.loaded {
		return optionSighting{problem: cmp.Or(view.Broken, "its page did not load"), final: true}, nil
	}
	var location bar.Location
	if !view.unusable { // Do not search an error page, where a heading could be mistaken for the element.
		if location, err = v.reach(target, to, target.wayBack.At); err != nil {
			return s, err
		}
		view = v.describe(target.view, r.OldErrors())
	}
	s = optionSighting{found: location.Found && !location.Covered, box: location.Box, problem: view.Broken, final: view.unusable}
	s.strayed = len(to.steps) > 0 && !isStillAt(v.copy.URL(), loadedAt)
	if !steps.SameRoute(v.copy.URL(), address) {
		s.problem = cmp.Or(s.problem, "its address leads to "+redact.URL(v.copy.URL()))
	}
	var shot picture.Capture
	if s.found && target.Pin != nil {
		shot, _, _, err = v.photograph(s.box, "", maxShots)
	} else {
		shot, err = v.capture()
	}
	s.shot = &shot
	return s, err
}

// isStillAt reports whether a page has kept the route and the parameters of an address. It may have added others.
func isStillAt(now, address string) bool {
	is, errNow := url.Parse(now)
	was, errWas := url.Parse(address)
	if errNow != nil || errWas != nil || !steps.SameRoute(now, address) {
		return false
	}
	for name, values := range was.Query() {
		if !slices.Equal(is.Query()[name], values) {
			return false
		}
	}
	return true
}

// picture stores a picture of the element with its surroundings or, if there is no element, of the whole screen.
func (s optionSighting) picture(target target, store func(png []byte) string) sessions.OptionPicture {
	taken := sessions.OptionPicture{Reason: s.problem}
	if s.shot == nil {
		return taken
	}
	if s.found && target.Pin != nil {
		if framed := frame(*s.shot, s.box, 0, store); framed != nil {
			taken.Picture, taken.Width, taken.Height = framed.Picture, framed.Width, framed.Height
			return taken
		}
	}
	screen := target.display().emulation.Screen
	taken.Picture, taken.Width, taken.Height = store(s.shot.PNG()), screen.Width, screen.Height
	switch {
	case taken.Picture == "":
		return sessions.OptionPicture{Reason: "its picture could not be saved"}
	case target.Pin != nil:
		taken.Reason = cmp.Or(s.problem, "Gloss did not find the element there") + ", so the picture is of the whole screen"
	}
	return taken
}
