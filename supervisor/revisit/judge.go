package revisit

// Judging whether a pinned element has changed.

import (
	"math"
	"regexp"
	"slices"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
)

// evidence holds the latest observation of a pinned element.
type evidence struct {
	bar.Difference
	element []byte
	box     sessions.Box // in the viewport
	scale   float64
	// comparable says that the element was stable, in a viewport of the same size as at the pick.
	comparable bool
	baseline   *baseline // may be nil
}

// judge returns the After with the changes since the element was picked. It ignores whatever also differed in the baseline.
func judge(after sessions.After, pin *sessions.Pin, folder home.Folder, now evidence) sessions.After {
	changes, moved, b := now.Changes, now.Moved, now.baseline
	if b != nil && !b.found {
		return after // The baseline did not find the element, so this way is not reliable.
	}
	if b != nil {
		changes, moved = slices.DeleteFunc(slices.Clone(changes), b.drifts), moved && b.isFaithful()
	}
	ticked := slices.ContainsFunc(changes, isClockTick)
	if ticked {
		changes, moved = slices.DeleteFunc(slices.Clone(changes), func(c sessions.Change) bool { return isClockTick(c) || isSize(c) }), false
	}
	after.Changes, after.Appearance = masked(changes), now.Appearance
	switch {
	case len(changes) > 0 || moved:
		after.Changed = new(true)
	case ticked, b != nil && !b.isFaithful() && (len(now.Changes) > 0 || now.Moved): // The difference may occur without any edit, so Gloss cannot tell.
	case now.comparable && math.Abs(pin.Scale-now.scale) < 0.001:
		after.Changed = pixelsChanged(folder, pin, now)
	}
	return after
}

// drifts reports whether the baseline shows that a change can happen without any edit. If the text varies, so can the element's size.
func (b *baseline) drifts(change sessions.Change) bool {
	return slices.ContainsFunc(b.drift.Changes, func(drift sessions.Change) bool {
		return drift.Property == change.Property && drift.Of == change.Of || isSize(change) && drift.Property == "text"
	})
}

// isSureChange reports whether [judge] always counts this change, regardless of the other changes. b may be nil.
func (b *baseline) isSureChange(change sessions.Change) bool {
	return !isClockTick(change) && !isSize(change) && (b == nil || !b.drifts(change))
}

func isSize(c sessions.Change) bool {
	return c.Of == "" && (c.Property == "width" || c.Property == "height")
}

// timeOfDay also matches relative times, such as "5 minutes ago".
var timeOfDay = regexp.MustCompile(`(?i)\b\d{1,2}:\d\d(:\d\d)?(\s?[ap]m)?|(about |less than )?\b(an?|a few|\d+) ?(s|sec|second|m|min|minute|h|hr|hour)s? ago|just now`)

// isClockTick reports whether a text differs only in a time. The baseline often misses
// this, since it is taken within the same minute.
func isClockTick(c sessions.Change) bool {
	return c.Property == "text" && timeOfDay.MatchString(c.From) && timeOfDay.ReplaceAllString(c.From, "") == timeOfDay.ReplaceAllString(c.To, "") && timeOfDay.MatchString(c.To)
}

// masked returns the changes with any credentials in the page's text or styles masked.
func masked(changes []sessions.Change) (safe []sessions.Change) {
	for _, change := range changes {
		change.From, change.To = redact.Secrets(change.From), redact.Secrets(change.To)
		safe = append(safe, change)
	}
	return safe
}

// pixelsChanged compares the element's pictures. It returns nil if they are inconclusive.
func pixelsChanged(folder home.Folder, pin *sessions.Pin, now evidence) *bool {
	picked, err := folder.ReadFile(pin.Screenshot)
	if err != nil {
		return nil
	}
	unhovered, _ := folder.ReadFile(pin.Unhovered) // Most pins have none.
	if picture.Same(picked, now.element) || picture.Same(unhovered, now.element) {
		return new(false)
	}
	// Small differences count only if one browser drew both pictures on the same device pixels. Only a baseline can show
	// that, because a pin's box is rounded.
	whole, before, drawnAlike := pin.Box, picked, false
	if pin.Region != nil {
		whole = *pin.Region
	}
	if b := now.baseline; b != nil {
		if !picture.Alike(picked, b.element) && !picture.Alike(unhovered, b.element) { // The element looks different at each load.
			return nil
		}
		before, drawnAlike = b.element, picture.Same(picked, b.element) && picture.Aligned(picture.Box(b.box), picture.Box(now.box), now.scale)
	}
	switch {
	case picture.Same(before, now.element):
		return new(false)
	case pin.Quote == "" && !picture.Covers(picked, picture.Box(whole), pin.Scale): // Only part of the element was visible.
		return nil
	case drawnAlike || !picture.Alike(before, now.element):
		return new(true)
	}
	return nil
}

// frame stores a picture of the box with its surroundings, leaving out the top inset
// pixels. It returns nil if there is no picture.
func frame(shot picture.Capture, box sessions.Box, inset int, store func(png []byte) string) *sessions.Framed {
	png, width, height := shot.Framed(picture.Box(box), float64(inset))
	if name := store(png); name != "" {
		return &sessions.Framed{Picture: name, Width: width, Height: height}
	}
	return nil
}
