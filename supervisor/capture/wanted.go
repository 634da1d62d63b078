package capture

// The picture of what the reviewer wants, which the bar previews on the page.

import (
	"context"
	"slices"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/sessions/home"
)

// IsReadingPage reports whether a pick is still being inspected. A preview shown meanwhile would affect the inspection's result.
func (c *Capturer) IsReadingPage() bool {
	return slices.ContainsFunc(c.picks, func(p *pick) bool { return !c.HasFinished(p.key) })
}

// Wanted photographs a previewed element with its surroundings. It returns the picture's name in folder, or "".
func (c *Capturer) Wanted(ctx context.Context, folder home.Folder, request bar.CaptureWantedRequest) string {
	viewport, err := picture.Decode(c.Viewport(ctx), request.Viewport.Width)
	if err != nil {
		return ""
	}
	framed, _, _ := viewport.Framed(picture.Box(request.Box), float64(request.Inset))
	return c.store(folder, "wanted", framed)
}
