package capture

// An element is captured when it is picked, because a menu may have closed by the time its comment is added.

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"gloss/bar"
	"gloss/browser/inspect"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
)

const (
	// inspectLimit is longer than [Limit], because inspecting goes on while the reviewer types.
	inspectLimit = 8 * time.Second
	// maxPicks is how many picks a tab holds in memory.
	maxPicks = 8
)

// pick is what was found for one note. Each part may be read once its channel is closed.
type pick struct {
	key string

	cropped           <-chan struct{}
	element, viewport []byte
	scale             float64

	compared  <-chan struct{}
	unhovered []byte

	inspected <-chan struct{}
	details   atomic.Pointer[inspect.Details] // readable at any time: it fills up as the inspection goes
}

// Pick photographs the viewport, and returns as soon as the bar may draw again. The rest goes on until ctx ends.
func (c *Capturer) Pick(ctx context.Context, request bar.CapturePickRequest) {
	p := &pick{key: request.Key}
	c.Forget(request.Key)
	c.picks = append(slices.Delete(c.picks, 0, max(0, len(c.picks)+1-maxPicks)), p)

	shot, preHover, box, width := c.viewport(ctx), c.preHover, picture.Box(request.Box), request.Viewport.Width
	p.cropped = c.start(func() {
		if viewport, err := picture.Decode(shot, width); err == nil {
			p.element, p.viewport, p.scale = viewport.Crop(box), viewport.Outlined(box), viewport.Scale
		}
	})
	p.compared = c.start(func() {
		<-p.cropped
		p.unhovered = preHover.crop(box, width, p.element)
	})
	p.inspected = c.start(func() {
		ctx, cancel := context.WithTimeout(ctx, inspectLimit)
		defer cancel()
		progress := func(found inspect.Details) { p.details.Store(&found) }
		if _, err := c.page.Inspect(ctx, request.Element.Frame, request.Element.Key, progress); err != nil {
			c.log.Warn().Err(err).Msg("could not inspect the element")
		}
	})
}

// Attach gives a new comment what there is of its pictures and details when ctx ends, and writes the pictures into folder.
func (c *Capturer) Attach(ctx context.Context, folder home.Folder, comment *sessions.Comment) {
	i := slices.IndexFunc(c.picks, func(p *pick) bool { return p.key == comment.Key })
	if comment.Pin == nil || i < 0 { // A pin's element may be gone, or out of sight.
		if comment.Pin == nil || comment.Page == c.page.URL() {
			comment.Screenshot = c.store(folder, "viewport", c.viewport(ctx).PNG)
		}
		return
	}
	p, pin := c.picks[i], *comment.Pin
	if finishes(ctx, p.cropped) {
		pin.Screenshot, pin.Scale = c.store(folder, "element", p.element), p.scale
		comment.Screenshot = c.store(folder, "viewport", p.viewport)
	}
	if finishes(ctx, p.compared) {
		pin.Unhovered = c.store(folder, "element", p.unhovered)
	}
	finishes(ctx, p.inspected) // If it does not, the parts that have are still worth having.
	if found := p.details.Load(); found != nil {
		pin.Details = details(*found)
	}
	comment.Pin = &pin
}

// Forget drops a note's pick.
func (c *Capturer) Forget(key string) {
	c.picks = slices.DeleteFunc(c.picks, func(p *pick) bool { return p.key == key })
}

func finishes(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
	case <-ctx.Done():
	}
	return chans.IsClosed(done)
}

func details(found inspect.Details) sessions.Details {
	d := sessions.Details{HTML: found.HTML, Role: found.Role, Name: found.Name, Source: (*sessions.Source)(found.Source)}
	for _, rule := range found.Styles {
		d.Styles = append(d.Styles, sessions.Rule(rule))
	}
	return d
}
