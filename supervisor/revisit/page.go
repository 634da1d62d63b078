package revisit

// Looking at any page, by its address.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gloss/bar"
	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
	"gloss/supervisor/steps"
)

// maxScrolls is enough to scroll a pane of 400 px past the height of the longest picture.
const maxScrolls = 24

// PageRequest is a page to look at.
type PageRequest struct {
	URL  string
	View sessions.View
	// PixelRatio is that of the reviewer's tab, or 0.
	PixelRatio float64
	// Selector narrows the picture to an element, and Full widens it to the whole page.
	Selector string
	Full     bool
}

// ErrSelector says that the page rejected a selector as invalid.
var ErrSelector = errors.New("that is not a CSS selector")

// LookAtPage loads a page with the reviewer's current login, and stores its picture in folder. missed says why the picture
// is not what was requested, for example because nothing matches the selector.
func (r *Revisitor) LookAtPage(ctx context.Context, tab Tab, folder home.Folder, request PageRequest) (view View, missed string, err error) {
	defer r.pauseBaselines()()
	err = retryAfterCrash(ctx, func() error {
		view, missed, err = r.lookAtPage(ctx, tab, folder, request)
		return err
	})
	return view, missed, err
}

func (r *Revisitor) lookAtPage(ctx context.Context, tab Tab, folder home.Folder, request PageRequest) (view View, missed string, err error) {
	player := r.Recorder.Play(r.Recorder.Now(ctx, tab.ID(), request.URL), false)
	v, err := load(ctx, tab, player, displayOf(request.View, request.PixelRatio), way{page: request.URL}, 0)
	if err != nil {
		return View{}, "", err
	}
	defer v.close()
	var png []byte
	if v.loaded {
		v.pauseUntil(0)
		png, missed, err = v.photographPage(request)
	}
	view = v.describe(request.View, r.OldErrors())
	if view.blank && view.Broken == "" && r.hadContent(v, folder) && !view.refusesLogin() {
		view.Broken = lostContent(view)
	}
	switch {
	case errors.Is(err, ErrSelector) || errors.Is(err, devtools.ErrGone) && !view.unusable:
		return View{}, "", err
	case err != nil:
		missed = r.explain(err)
	}
	view.Screenshot = capture.Store(folder, LookPicture, r.Log)(png)
	return view, cmp.Or(missed, v.unanswered()), nil
}

func (v *visit) photographPage(request PageRequest) (png []byte, missed string, err error) {
	match := bar.SelectorRequest{Selector: request.Selector}
	if match.Selector != "" {
		location, err := v.locate(func() (bar.Location, error) { return v.script.LocateSelector(match) })
		switch {
		case err != nil && v.ctx.Err() == nil && !errors.Is(err, devtools.ErrGone):
			return nil, "", fmt.Errorf("%w (%w): give one such as .card", ErrSelector, err)
		case err != nil:
			return nil, "", err
		case location.Found && location.Whole:
			_, png, _, err = v.photograph(location.Box, "", maxShots)
			return png, "", err
		}
	} else if !request.Full {
		shot, err := v.copy.Capture(v.ctx)
		return shot.PNG, "", err
	}
	area, err := v.unfold(match)
	if err != nil {
		return nil, "", err
	}
	if limit := v.copy.MaxFullHeight(); match.Selector != "" && area.Width == 0 {
		missed = fmt.Sprintf("nothing in sight matches %q, so the picture is of the page", match.Selector)
	} else if area.Height > float64(limit) {
		missed = fmt.Sprintf("it is longer than %d px, so the picture is cut off", limit)
	}
	shot, err := v.copy.CaptureFull(v.ctx, picture.Box(area))
	return shot.PNG, missed, err
}

// unfold scrolls down as far as a picture can reach, so that lazy images load and sections
// appear. It then expands the content to its full height.
func (v *visit) unfold(match bar.SelectorRequest) (area sessions.Box, err error) {
	for range maxScrolls {
		if moved, err := v.script.ScrollOn(match); err != nil || !moved {
			break
		}
		v.settle(0) // The page gets the scroll event only after a frame has been drawn.
		v.settle(hoverPause)
	}
	v.wait(scrollPause)
	if _, err = v.script.Unfold(match); err != nil {
		return area, err
	}
	v.settle(hoverPause)
	return v.script.Unfold(match) // The page may have rendered more in the added space.
}

// hadContent reports whether a page that is now blank had text or images when the latest comment on it was written.
func (r *Revisitor) hadContent(v *visit, folder home.Folder) bool {
	for _, comment := range slices.Backward(r.Review.Review().Comments) {
		if steps.SameRoute(comment.Location(), v.copy.URL()) {
			comparison, err := v.script.Compare(bar.CompareRequest{Styles: LoadWayBack(comment, folder).Styles})
			return err == nil && comparison.Kept == 0
		}
	}
	return false
}
