package session

// What goes to the agent beside the reviewer's words. Gathering it never fails a comment.

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"gloss/browser/inspect"
	"gloss/browser/picture"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/internal/chans"
	"gloss/supervisor/ledger"
)

const (
	// gatherLimit is the longest that a comment or a pick is held up.
	gatherLimit = 1700 * time.Millisecond
	// inspectLimit is longer, because inspecting goes on while the reviewer types.
	inspectLimit = 8 * time.Second
	// maxGathered is how many picks a tab holds evidence for.
	maxGathered = 8
)

// evidence is what was found when an element was picked: a menu may have closed by the time the comment is added.
type evidence struct {
	key       string
	developed chan struct{} // closed once the pictures and the scale are set
	compared  chan struct{} // closed once unhovered is
	inspected chan struct{} // closed once details is complete

	element, viewport []byte
	scale             float64
	unhovered         []byte
	details           atomic.Pointer[inspect.Details]
}

// gather returns as soon as the bar may draw again.
func (t *tab) gather(r request) {
	s := t.session
	e := &evidence{key: r.Key, developed: make(chan struct{}), compared: make(chan struct{}), inspected: make(chan struct{})}
	t.gathered = slices.DeleteFunc(t.gathered, func(old *evidence) bool { return old.key == r.Key })
	t.gathered = append(slices.Delete(t.gathered, 0, max(0, len(t.gathered)+1-maxGathered)), e)

	ctx, cancel := context.WithTimeout(s.life, gatherLimit)
	defer cancel()
	shot, glanced := t.capture(ctx), t.glanced
	s.Tasks.Go(func() {
		box := picture.Box(r.Box)
		if capture, err := picture.Decode(shot, r.Viewport.Width); err == nil {
			e.element, e.viewport, e.scale = capture.Crop(box), capture.Outlined(box), capture.Scale
		}
		close(e.developed)
		e.unhovered = glanced.unhovered(box, r.Viewport.Width, e.element)
		close(e.compared)
	})
	s.Tasks.Go(func() {
		defer close(e.inspected)
		ctx, cancel := context.WithTimeout(s.life, inspectLimit)
		defer cancel()
		note := func(found inspect.Details) { e.details.Store(&found) }
		if _, err := t.Inspect(ctx, r.Element.Frame, r.Element.Key, note); err != nil {
			s.log.Warn().Err(err).Msg("could not inspect the element")
		}
	})
}

// capture gives nil if the viewport could not be photographed in time.
func (t *tab) capture(ctx context.Context) []byte {
	shot, err := t.Capture(ctx)
	if err != nil {
		t.session.log.Warn().Err(err).Msg("could not take a picture")
	}
	return shot
}

// illustrate gives a comment what there is of its pictures and details when ctx ends, and names the files it wrote.
func (t *tab) illustrate(ctx context.Context, folder home.Folder, c *sessions.Comment) (written []string) {
	store := func(kind string, png []byte) string {
		name := t.session.storePicture(folder, kind, png)
		if name != "" {
			written = append(written, name)
		}
		return name
	}
	i := slices.IndexFunc(t.gathered, func(e *evidence) bool { return e.key == c.Key })
	if c.Pin == nil || i < 0 { // A pin's element may be gone, or out of sight.
		if c.Pin == nil || c.Page == t.URL() {
			c.Screenshot = store("viewport", t.capture(ctx))
		}
		return written
	}
	e, pin := t.gathered[i], *c.Pin
	if finishes(ctx, e.developed) {
		pin.Screenshot, pin.Scale, c.Screenshot = store("element", e.element), e.scale, store("viewport", e.viewport)
	}
	if finishes(ctx, e.compared) {
		pin.Unhovered = store("element", e.unhovered)
	}
	finishes(ctx, e.inspected) // If it does not, the parts that have are still worth having.
	if found := e.details.Load(); found != nil {
		pin.Details = details(*found)
	}
	c.Pin = &pin
	return written
}

// storePicture gives the picture's name, or "" if there is none or it could not be written.
func (s *Session) storePicture(folder home.Folder, kind string, png []byte) string {
	if len(png) == 0 {
		return ""
	}
	name := kind + "-" + home.NewName()[:8] + ".png"
	if err := folder.WritePicture(name, png); err != nil {
		s.log.Error().Err(err).Msg("could not save a picture")
		return ""
	}
	return name
}

// attach stores a picture that the reviewer pasted.
func (s *Session) attach(content []byte) (any, error) {
	name := "image-" + home.NewName()[:8] + "." + strings.TrimPrefix(http.DetectContentType(content), "image/")
	snapshot := s.ledger.Snapshot()
	switch {
	case snapshot.Review.Phase == sessions.Approved:
		return nil, errors.New("this review is approved; run `gloss open` to start another")
	case len(content) > sessions.MaxPictureBytes:
		return nil, errors.New("a picture can be 10 MiB at most: paste a smaller one")
	case !home.IsPictureName(name):
		return nil, errors.New("that is not a picture that Gloss can take: use PNG, JPEG, GIF or WebP")
	}
	if err := snapshot.Folder.WritePicture(name, content); err != nil {
		return nil, ledger.SaveError(err)
	}
	return map[string]string{"name": name}, nil
}

// picture gives the bar one of the review's pictures, which a page's CSP would not let it load.
func (s *Session) picture(name string) (any, error) {
	content, err := s.ledger.Snapshot().Folder.ReadPicture(name)
	if err != nil {
		return nil, errors.New("that picture is gone")
	}
	return map[string][]byte{"data": content}, nil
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
