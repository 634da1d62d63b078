package look

// Looking at any page, by its address.

import (
	"context"
	"errors"
	"fmt"

	"gloss/bar"
	"gloss/browser/devtools"
	"gloss/browser/picture"
	"gloss/sessions"
)

// PageRequest is a page to look at.
type PageRequest struct {
	URL  string
	View sessions.View
	// Selector narrows the picture to an element, and Full widens it to the whole page.
	Selector string
	Full     bool
}

// ErrSelector says that the page could not take a selector.
var ErrSelector = errors.New("that is not a CSS selector")

// Page looks at a page. missed is why the picture is not the one asked for, such as that nothing matches the selector.
func (l *Looker) Page(ctx context.Context, request PageRequest) (view View, missed string, err error) {
	v, err := l.load(ctx, request.URL, optionsFor(request.View))
	if err != nil {
		return View{}, "", err
	}
	defer v.close()
	var png []byte
	if v.loaded() {
		png, missed, err = v.photographPage(request)
	}
	if errors.Is(err, ErrSelector) {
		return View{}, "", err
	}
	if err != nil {
		missed = explain(err)
	}
	view = v.describe(request.View)
	view.Screenshot = l.Store(png)
	return view, missed, nil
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
		shot, err = v.preview.CaptureFull(v.ctx)
	} else {
		shot, err = v.preview.Capture(v.ctx)
	}
	return shot.PNG, missed, err
}
