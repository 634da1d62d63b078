package revisit

// Looking at any page, by its address.

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gloss/bar"
	"gloss/browser/devtools"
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
		missed = r.explain(err)
	}
	view.Screenshot = capture.Store(folder, LookPicture, r.Log)(png)
	return view, cmp.Or(missed, v.unanswered()), nil
}

func (v *visit) photographPage(request PageRequest) (png []byte, missed string, err error) {
	if request.Selector != "" {
		if png, missed, err = v.photographMatch(request.Selector); png != nil || err != nil {
			return png, missed, err
		}
	}
	if !request.Full {
		shot, err := v.copy.Capture(v.ctx)
		return shot.PNG, missed, err
	}
	scroller, err := v.scrollThrough()
	if err != nil {
		return nil, "", err
	}
	height := v.display.emulation.Screen.Height + scroller.Hidden
	if scroller.InPane {
		v.growTo(height)
	}
	if limit := v.copy.MaxFullHeight(); height > limit {
		missed = cmp.Or(missed, fmt.Sprintf("the page is longer than %d px, so the picture is cut off", limit))
	}
	shot, err := v.copy.CaptureFull(v.ctx)
	return shot.PNG, missed, err
}

// photographMatch gives no picture if nothing matches. It makes the window as tall as the element needs.
func (v *visit) photographMatch(selector string) (png []byte, missed string, err error) {
	locate := func() (bar.Location, error) {
		return v.locate(func() (bar.Location, error) { return v.script.LocateSelector(bar.SelectorRequest{Selector: selector}) })
	}
	location, err := locate()
	if err == nil && (!location.Found || !location.Whole) {
		var scroller bar.Scrolled
		if scroller, err = v.scrollThrough(); err == nil {
			v.growTo(v.display.emulation.Screen.Height + scroller.Hidden)
			location, err = locate()
		}
	}
	switch {
	case err != nil && v.ctx.Err() == nil && !errors.Is(err, devtools.ErrGone):
		return nil, "", fmt.Errorf("%w (%w): give one such as .card", ErrSelector, err)
	case err != nil:
		return nil, "", err
	case !location.Found:
		return nil, fmt.Sprintf("nothing in sight matches %q, so the picture is of the page", selector), nil
	case !location.Whole:
		missed = "the element does not fit in the largest window, or something clips it, so the picture has only a part of it"
	}
	_, png, _, err = v.photograph(location.Box)
	return png, missed, err
}

// scrollThrough scrolls down as far as a picture can reach, so that lazy pictures load and sections appear, and then back.
func (v *visit) scrollThrough() (bar.Scrolled, error) {
	for range v.copy.MaxFullHeight()/v.display.emulation.Screen.Height + 2 {
		if scrolled, err := v.script.ScrollOn(bar.ScrollRequest{}); err != nil || !scrolled.Moved {
			break
		}
		v.settle(0) // The page hears of the scroll only once it has been drawn.
		v.wait(hoverPause)
	}
	v.wait(scrollPause)
	defer v.settle(hoverPause)
	return v.script.ScrollOn(bar.ScrollRequest{Back: true})
}

// growTo makes the window taller, within the limit.
func (v *visit) growTo(height int) {
	v.copy.SetHeight(min(height, v.copy.MaxFullHeight()))
	v.lastShot = nil
	v.settle(hoverPause)
}
