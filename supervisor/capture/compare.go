package capture

// Judging whether a pinned element has changed.

import (
	"math"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
)

// Now is a pinned element as it has just been seen.
type Now struct {
	bar.Difference
	Element []byte
	Scale   float64
	// Comparable says that it held still, in a viewport of the pin's size.
	Comparable bool
	// Inset is how far the bar pushed the page down at the pick, in CSS pixels, if it does not now.
	Inset int
}

// Judge is after with what has changed since the pin was picked.
func Judge(after sessions.After, pin *sessions.Pin, folder home.Folder, now Now) sessions.After {
	after.Changes, after.Appearance = Masked(now.Changes), now.Appearance
	switch {
	case len(now.Changes) > 0 || now.Moved:
		after.Changed = new(true)
	case now.Comparable && math.Abs(pin.Scale-now.Scale) < 0.001:
		// At some zooms the inset is no whole number of the screen's pixels, and the same element is then painted differently.
		_, fraction := math.Modf(float64(now.Inset)*now.Scale + 0.1)
		if changed := pixelsChanged(folder, pin, now.Element); fraction < 0.2 || changed != nil && !*changed {
			after.Changed = changed
		}
	}
	return after
}

// Masked is the changes without any credentials that the page's text or styles hold.
func Masked(changes []sessions.Change) (masked []sessions.Change) {
	for _, change := range changes {
		masked = append(masked, sessions.Change{Property: change.Property, From: redact.Secrets(change.From), To: redact.Secrets(change.To)})
	}
	return masked
}

// pixelsChanged is nil where the first picture is missing, or showed only part of the element.
func pixelsChanged(folder home.Folder, pin *sessions.Pin, after []byte) *bool {
	before, err := folder.ReadFile(pin.Screenshot)
	if err != nil {
		return nil
	}
	unhovered, _ := folder.ReadFile(pin.Unhovered) // Most pins have none.
	if picture.Same(before, after) || picture.Same(unhovered, after) {
		return new(false)
	}
	whole := pin.Box
	if pin.Region != nil {
		whole = *pin.Region
	}
	if pin.Quote == "" && !picture.Covers(before, picture.Box(whole), pin.Scale) {
		return nil
	}
	return new(true)
}

// Frame stores a picture of the box with its surroundings, below the top inset pixels. It is nil if there is none.
func Frame(shot picture.Capture, box sessions.Box, inset int, store func(png []byte) string) *sessions.Framed {
	png, width, height := shot.Framed(picture.Box(box), float64(inset))
	if name := store(png); name != "" {
		return &sessions.Framed{Picture: name, Width: width, Height: height}
	}
	return nil
}
