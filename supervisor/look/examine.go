package look

// Photographing a comment's place, and comparing it with what the reviewer saw.

import (
	"cmp"
	"slices"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/capture"
)

// examine gives the comment's After and, for the agent, a picture of the viewport.
func (t *tour) examine(target target, location bar.Location) (after sessions.After, viewport []byte, err error) {
	v, store, forReviewer := t.visit, t.looker.Store, t.request.ForReviewer
	var shot picture.Capture
	var element []byte
	var steady bool
	if location.Found && target.Pin != nil {
		shot, element, steady, err = v.photograph(location.Box)
	} else {
		shot, err = v.capture(v.preview.Capture)
	}
	if err != nil {
		return after, nil, err
	}
	if forReviewer {
		after.Framed = capture.Frame(shot, location.Box, 0, store)
	} else {
		viewport = shot.PNG()
	}
	if after.Found = location.Found; !after.Found {
		return after, viewport, nil
	}

	comparison, err := v.script.Compare(bar.CompareRequest{Pin: pinOf(target.Comment), Styles: target.wayBack.Styles, Pins: t.request.Pins})
	if err != nil {
		return sessions.After{}, nil, err
	}
	after.Elsewhere = t.sideEffects(target, shot, comparison.Elsewhere)
	if target.Pin == nil {
		after.Screenshot = store(viewport)
		return after, viewport, nil
	}
	// A page that a device has shrunk has another size than the view. Without the bar its edges fall on other pixels.
	comparable := steady && target.Pin.Viewport == sessions.Size{Width: target.view.Width, Height: target.view.Height}
	after = capture.Judge(after, target.Pin, t.request.Folder, capture.Now{
		Difference: comparison.Difference, Element: element, Scale: shot.Scale, Comparable: comparable, Inset: target.wayBack.Inset,
	})
	if after.Changed != nil && !*after.Changed {
		if changed := t.changedUnderHover(target, location.Box, element); changed != nil {
			element, after.Changed, after.Unhovered = changed, new(true), true
		}
	}
	after.Screenshot = store(element)
	return after, viewport, nil
}

// changedUnderHover is the element without the pointer on it, if that has changed though its hover style has not.
func (t *tour) changedUnderHover(target target, box sessions.Box, hovered []byte) []byte {
	v := t.visit
	before, err := t.request.Folder.ReadFile(target.Pin.Unhovered)
	if err != nil || v.preview.Hover(t.ctx, -1, -1) != nil { // Most pins have no hover style.
		return nil
	}
	v.settleHover()
	// An item of a menu that opens on hover has gone now.
	if still, err := v.script.Locate(bar.LocateRequest{Pin: pinOf(target.Comment)}); err != nil || !still.Found || still.Box != box {
		return nil
	}
	// With no hover style there is nothing for one to hide, and the first picture differs for another reason.
	if _, element, steady, err := v.photograph(box); err == nil && steady && !picture.Same(hovered, element) && !picture.Same(before, element) {
		return element
	}
	return nil
}

// sideEffects photographs the restyled elements that this tour has not reported already.
func (t *tour) sideEffects(target target, now picture.Capture, restyled []bar.Restyled) (effects []sessions.SideEffect) {
	restyled = slices.DeleteFunc(restyled, func(r bar.Restyled) bool { return slices.Contains(t.reported, r.Selector) })
	var before picture.Capture
	hasBefore := false
	if len(restyled) > 0 && t.request.ForReviewer && target.Parent() == "" {
		png, _ := t.request.Folder.ReadFile(target.Screenshot) // Without it, decoding fails.
		decoded, err := picture.Decode(picture.Shot{PNG: png, Pinch: picture.Pinch{Width: float64(target.view.Width) / cmp.Or(target.wayBack.Shrink, 1)}}, 0)
		before, hasBefore = decoded, err == nil
	}
	for _, r := range restyled {
		t.reported = append(t.reported, r.Selector)
		effect := sessions.SideEffect{
			Selector: redact.Secrets(r.Selector), Text: redact.Secrets(r.Text), Changes: capture.Masked(r.Changes),
			After: capture.Frame(now, r.Box, 0, t.looker.Store),
		}
		if hasBefore {
			effect.Before = capture.Frame(before, r.Was, target.wayBack.Inset, t.looker.Store)
		}
		effects = append(effects, effect)
	}
	return effects
}
