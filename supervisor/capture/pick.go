package capture

// An element is captured when it is picked, because a menu may have closed by the time its comment is added.

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gloss/bar"
	"gloss/browser/inspect"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/steps"
)

const (
	// inspectLimit is longer than [Limit], because inspecting goes on while the reviewer types.
	inspectLimit = 8 * time.Second
	// remoteInspectLimit is how long a comment waits for an inspection that needs another machine. It is long enough for the
	// parts of the inspection that run locally.
	remoteInspectLimit = 150 * time.Millisecond
	// maxPicks is how many picks a tab holds in memory.
	maxPicks = 2 * sessions.MaxTargets
)

// pick holds what was captured for one picked element. Each group of fields may be read once its channel is closed.
type pick struct {
	key    string
	place  *place
	box    sessions.Box
	others map[string]sessions.Box

	cropped           <-chan struct{}
	element, viewport []byte
	scale             float64
	framed            []byte
	framedSize        sessions.Size

	compared  <-chan struct{}
	unhovered []byte

	inspected <-chan struct{}
	details   atomic.Pointer[inspect.Details] // readable at any time; updated as the inspection progresses
	complete  atomic.Bool                     // the inspection neither failed nor ran out of time
}

// Pick photographs the viewport, and returns as soon as the bar may draw again. The rest of the capture continues in
// the background until ctx ends.
func (c *Capturer) Pick(ctx context.Context, request bar.CapturePickRequest, wayBack steps.WayBack) {
	here := c.describePlace(ctx, wayBack)
	shot := c.Viewport(ctx)
	brief, cancel := context.WithTimeout(ctx, placeLimit)
	defer cancel()
	inset := 0
	if waitFor(brief, here.described) {
		inset = here.Inset
	}
	decode := sync.OnceValues(func() (picture.Capture, error) { return picture.Decode(shot, request.Viewport.Width) })
	for i, picked := range append([]bar.Picked{request.Picked}, request.Also[:min(len(request.Also), sessions.MaxTargets-1)]...) {
		p := &pick{key: picked.Key, place: here, box: picked.Box, others: inShot(shot, request.Others)}
		c.Forget(p.key)
		c.picks = append(slices.Delete(c.picks, 0, max(0, len(c.picks)+1-maxPicks)), p)
		p.cropped = c.start(func() {
			if viewport, err := decode(); err == nil {
				p.crop(viewport, inset, i == 0)
			}
		})
		c.examine(ctx, p, picked.Element, request.Viewport.Width)
	}
}

func (p *pick) crop(viewport picture.Capture, inset int, withViewport bool) {
	box := picture.Box(p.box)
	p.element, p.scale = viewport.Crop(box), viewport.Scale
	p.framed, p.framedSize.Width, p.framedSize.Height = viewport.Framed(box, float64(inset))
	if withViewport {
		p.viewport = viewport.Outlined(box)
	}
}

// examine starts the rest of a pick's background work: the unhovered picture and the inspection.
func (c *Capturer) examine(ctx context.Context, p *pick, element bar.Handle, viewportWidth int) {
	preHover := c.preHover
	p.compared = c.start(func() {
		<-p.cropped
		p.unhovered = cropUnhovered(preHover, picture.Box(p.box), viewportWidth, p.element)
	})
	p.inspected = c.start(func() {
		ctx, cancel := context.WithTimeout(ctx, inspectLimit)
		defer cancel()
		progress := func(found inspect.Details) { p.details.Store(&found) }
		_, err := c.page.Inspect(ctx, element.Frame, element.Key, progress)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			c.log.Warn().Err(err).Msg("could not inspect the element")
		}
		p.complete.Store(err == nil)
	})
	c.start(func() {
		<-p.compared
		<-p.inspected
		<-p.place.described
		c.finished(p.key)
	})
}

// Has reports whether there is a pick with this key.
func (c *Capturer) Has(key string) bool { return c.find(key) != nil }

// HasFinished reports whether there is a pick with this key, and its capture has ended.
func (c *Capturer) HasFinished(key string) bool {
	p := c.find(key)
	return p != nil && chans.IsClosed(p.compared) && chans.IsClosed(p.inspected) && chans.IsClosed(p.place.described)
}

// AwaitPicks waits until every pick's capture has ended, or ctx ends. It returns the keys of the picks that have
// finished.
func (c *Capturer) AwaitPicks(ctx context.Context) (keys []string) {
	for _, p := range c.picks {
		if waitFor(ctx, p.compared) && waitFor(ctx, p.inspected) && waitFor(ctx, p.place.described) {
			keys = append(keys, p.key)
		}
	}
	return keys
}

// Collect returns a new comment's pictures and details, and writes the pictures into folder. If ctx ends first, it
// returns the parts that are ready.
func (c *Capturer) Collect(ctx context.Context, folder home.Folder, comment sessions.Comment, key string, wayBack steps.WayBack) sessions.Capture {
	if comment.Pin != nil && c.Has(key) {
		return c.CollectPick(ctx, folder, key)
	}
	var found sessions.Capture
	// Photograph the current page only if the comment is about this page.
	onItsPage := comment.Location() == c.page.URL() || comment.Pin == nil && comment.Reopens == ""
	if onItsPage {
		here := c.describePlace(ctx, wayBack)
		found.Viewport = c.store(folder, "viewport", c.Viewport(ctx).PNG)
		c.collectPlace(ctx, folder, here, &found)
	}
	switch {
	case comment.Pin != nil: // Its element was gone, or was picked in a browser that has since exited.
		found.Missing = []sessions.Part{sessions.PicturePart, sessions.SourcePart}
	case onItsPage && found.Viewport == "":
		found.Missing = []sessions.Part{sessions.PicturePart}
	}
	return found
}

// CollectPick is [Capturer.Collect] for a key that has been picked.
func (c *Capturer) CollectPick(ctx context.Context, folder home.Folder, key string) (found sessions.Capture) {
	p := c.find(key)
	found.Others = p.others
	if waitFor(ctx, p.cropped) {
		found.Element, found.Viewport, found.Scale = c.store(folder, "element", p.element), c.store(folder, "viewport", p.viewport), p.scale
		if name := c.store(folder, "framed", p.framed); name != "" {
			found.Framed = &sessions.Framed{Picture: name, Width: p.framedSize.Width, Height: p.framedSize.Height}
		}
	}
	if waitFor(ctx, p.compared) {
		found.Unhovered = c.store(folder, "element", p.unhovered)
	}
	c.collectPlace(ctx, folder, p.place, &found)
	if c.Remote {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, remoteInspectLimit)
		defer cancel()
	}
	finished := waitFor(ctx, p.inspected) // On a timeout, partial details are still useful.
	if inspected := p.details.Load(); inspected != nil {
		found.Details, found.Declarations = details(*inspected), declarations(*inspected)
	}
	if found.Element == "" {
		found.Missing = append(found.Missing, sessions.PicturePart)
	}
	if !p.complete.Load() && found.Source == nil || c.Remote && !finished {
		found.Missing = append(found.Missing, sessions.SourcePart)
	}
	return found
}

func (c *Capturer) find(key string) *pick {
	if i := slices.IndexFunc(c.picks, func(p *pick) bool { return p.key == key }); i >= 0 {
		return c.picks[i]
	}
	return nil
}

// Keep moves these picks to the end of the list, so that they are evicted last.
func (c *Capturer) Keep(keys ...string) {
	for _, key := range keys {
		if p := c.find(key); p != nil {
			c.Forget(key)
			c.picks = append(c.picks, p)
		}
	}
}

// Forget drops a pick.
func (c *Capturer) Forget(key string) {
	c.picks = slices.DeleteFunc(c.picks, func(p *pick) bool { return p.key == key })
}

func waitFor(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
	case <-ctx.Done():
	}
	return chans.IsClosed(done)
}

func declarations(found inspect.Details) map[string]sessions.Declaration {
	if len(found.Declarations) == 0 {
		return nil
	}
	all := map[string]sessions.Declaration{}
	for property, declaration := range found.Declarations {
		all[property] = sessions.Declaration(declaration)
	}
	return all
}

func details(found inspect.Details) sessions.Details {
	d := sessions.Details{HTML: found.HTML, Role: found.Role, Name: found.Name, Computed: found.Computed, Checkout: found.Checkout}
	if s := found.Source; s != nil {
		d.Source = &sessions.Source{File: s.File, Line: s.Line, Column: s.Column, Components: s.Components, Guessed: s.Guessed}
		for _, use := range s.UsedAt {
			d.Source.UsedAt = append(d.Source.UsedAt, sessions.Use(use))
		}
	}
	for _, rule := range found.Styles {
		d.Styles = append(d.Styles, sessions.Rule(rule))
	}
	return d
}
