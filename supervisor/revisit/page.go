package revisit

// Looking at any page, by its address.

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gloss/bar"
	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
)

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

// ErrSelector says that the page could not take a selector.
var ErrSelector = errors.New("that is not a CSS selector")

// LookAtPage loads a page with the reviewer's current login, and stores its picture in folder.
// missed is why the picture is not the one asked for, such as that nothing matches the selector.
func (r *Revisitor) LookAtPage(ctx context.Context, tab Tab, folder home.Folder, request PageRequest) (view View, missed string, err error) {
	defer r.pauseBaselines()()
	view, missed, err = r.lookAtPage(ctx, tab, folder, request)
	if errors.Is(err, devtools.ErrGone) && ctx.Err() == nil { // The browser may have crashed, and is started again.
		return r.lookAtPage(ctx, tab, folder, request)
	}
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
	switch {
	case errors.Is(err, ErrSelector) || errors.Is(err, devtools.ErrGone) && !view.unusable:
		return View{}, "", err
	case err != nil:
		missed = explain(err)
	}
	view.Screenshot = capture.Store(folder, LookPicture, r.Log)(png)
	return view, cmp.Or(missed, v.unanswered()), nil
}

func (v *visit) photographPage(request PageRequest) (png []byte, missed string, err error) {
	if request.Selector != "" {
		location, err := v.locate(func() (bar.Location, error) {
			return v.script.LocateSelector(bar.SelectorRequest{Selector: request.Selector})
		})
		switch {
		case err != nil && v.ctx.Err() == nil && !errors.Is(err, devtools.ErrGone):
			return nil, "", fmt.Errorf("%w (%w): give one such as .card", ErrSelector, err)
		case err != nil:
			return nil, "", err
		case location.Found && (location.Whole || !request.Full):
			_, element, _, err := v.photograph(location.Box)
			return element, "", err
		case !location.Found:
			missed = fmt.Sprintf("nothing in sight matches %q, so the picture is of the page", request.Selector)
		}
	}
	var shot picture.Shot
	if request.Full {
		shot, err = v.copy.CaptureFull(v.ctx)
	} else {
		shot, err = v.copy.Capture(v.ctx)
	}
	return shot.PNG, missed, err
}
