package revisit

// An element is hovered when it is picked, and its hover style can hide a change. So it is
// also compared "at rest", without the pointer.

import (
	"encoding/json"
	"regexp"
	"slices"

	"gloss/bar"
	"gloss/browser/picture"
	"gloss/sessions"
)

// restingState is a baseline's snapshot of the element and of all visible elements, taken with nothing hovered.
type restingState struct{ appearance, styles json.RawMessage }

// leave moves the pointer off the page, and reports whether the element is still visible. An item of a hover menu is not.
func (t *tour) leave(target target) bool {
	if t.visit.hover(offThePage) != nil {
		return false
	}
	still, err := t.visit.script.Locate(bar.LocateRequest{Pin: PinOf(target.Comment)})
	return err == nil && still.Found
}

// readAtRest returns nil if the element is not visible without the pointer.
func (t *tour) readAtRest(target target) *restingState {
	if !t.leave(target) {
		return nil
	}
	comparison, err := t.visit.script.Compare(bar.CompareRequest{Pin: PinOf(target.Comment)})
	if err != nil {
		return nil
	}
	return &restingState{comparison.Appearance, t.visit.styles()}
}

// styles returns a snapshot of the visible elements, or nil.
func (v *visit) styles() json.RawMessage {
	place, _ := v.script.DescribePlace(bar.Nothing{}) // On error there are no styles, so only the element is compared.
	return place.Styles
}

// compareAtRest adds to an After the changes that are visible only when the element is not hovered. It returns the
// picture that shows the change.
func (e examiner) compareAtRest(target target, s *sighting, after *sessions.After) (element []byte) {
	var atRest *restingState
	if target.baseline != nil {
		atRest = target.baseline.atRest
	}
	looksSame := after.Changed != nil && !*after.Changed
	before, _ := e.snapshot.Folder.ReadFile(target.Pin.Unhovered) // Most pins have no hover style.
	if atRest == nil && (!looksSame || before == nil) || !e.leave(target) {
		return s.element
	}
	if atRest != nil {
		pin := PinOf(target.Comment)
		pin.Appearance = atRest.appearance
		// If the comparison fails, the After stays as it is.
		if comparison, err := e.visit.script.Compare(bar.CompareRequest{Pin: pin, Styles: atRest.styles, Restless: target.baseline.restless}); err == nil {
			if after.Changes = joinStates(after.Changes, masked(comparison.Changes)); len(after.Changes) > 0 {
				after.Changed = new(true)
			}
			s.comparison = withAskedAtRest(s.comparison, comparison)
		}
	}
	if !looksSame || before == nil {
		return s.element
	}
	// If the element looks the same with and without hover, then hover hides nothing, and the
	// stored picture differs for another reason.
	if _, element, steady, err := e.visit.photograph(s.box, "", maxShots); err == nil && steady && !picture.Same(s.element, element) && !picture.Alike(before, element) {
		after.Changed, after.Unhovered = new(true), true
		return element
	}
	return s.element
}

// withAskedAtRest drops the side effects that are only the pinned element's change, applied to other elements of the same kind. The
// hovered comparison cannot recognise them, because the hover style gives the pinned element different values from the others.
func withAskedAtRest(hovered, atRest bar.Comparison) bar.Comparison {
	hovered.Asked = slices.Concat(hovered.Asked, atRest.Asked)
	hovered.Elsewhere = slices.DeleteFunc(slices.Clone(hovered.Elsewhere), func(effect bar.Restyled) bool {
		return !slices.ContainsFunc(atRest.Elsewhere, func(other bar.Restyled) bool { return other.Selector == effect.Selector }) &&
			!slices.ContainsFunc(effect.Signatures, func(signature string) bool { return !slices.Contains(atRest.Asked, signature) })
	})
	return hovered
}

// hoverStyles matches the properties that hover rules commonly set.
var hoverStyles = regexp.MustCompile(`color|shadow|^(background|border|outline|text-decoration|opacity|fill|stroke|filter|transform|translate|scale|rotate)`)

// joinStates adds the changes that an element's hover style was hiding, and marks those that show only while it is hovered.
func joinStates(hovered, atRest []sessions.Change) (joined []sessions.Change) {
	isOnlyIn := func(others []sessions.Change, c sessions.Change) bool {
		return hoverStyles.MatchString(c.Property) && !slices.ContainsFunc(others, func(other sessions.Change) bool {
			other.More = c.More
			return other == c
		})
	}
	for _, change := range atRest {
		if isOnlyIn(hovered, change) {
			joined = append(joined, change)
		}
	}
	for _, change := range hovered {
		change.Hovered = isOnlyIn(atRest, change)
		joined = append(joined, change)
	}
	return joined
}
