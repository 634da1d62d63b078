package revisit

// What has changed that no comment asked for.

import (
	"cmp"
	"slices"

	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/supervisor/steps"
)

// noteAsked remembers the changes that a page's pins asked for, since the same ones may show on other routes.
func (r *Revisitor) noteAsked(s sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, signature := range s.comparison.Asked {
		r.askedOn[signature] = steps.Path(s.view.URL)
	}
}

// wasAsked reports whether comments on other routes asked for all of a side effect's changes.
func (r *Revisitor) wasAsked(effect sessions.SideEffect) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(effect.Signatures) > 0 && !slices.ContainsFunc(effect.Signatures, func(signature string) bool {
		route, isAsked := r.askedOn[signature]
		return !isAsked || route == effect.Route
	})
}

// isNew reports whether a side effect has been reported neither in this pass nor in an earlier round, and notes it.
func (p *pass) isNew(effect sessions.SideEffect) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if slices.ContainsFunc(p.reported, func(old sessions.SideEffect) bool {
		isSame := old.Selector == effect.Selector || old.Name == effect.Name && slices.Equal(old.Signatures, effect.Signatures)
		return isSame && slices.Equal(old.Changes, effect.Changes)
	}) {
		return false
	}
	p.reported = append(p.reported, effect)
	return true
}

// sideEffects photographs the elements outside the pins that have changed.
func (e examiner) sideEffects(target target, s sighting) (effects []sessions.SideEffect) {
	e.noteAsked(s)
	restyled := s.comparison.Elsewhere
	var before picture.Capture
	hasBefore := false
	if len(restyled) > 0 && e.forReviewer && target.Parent() == "" {
		png, _ := e.snapshot.Folder.ReadFile(target.Screenshot) // Without it, decoding fails.
		decoded, err := picture.Decode(picture.Shot{PNG: png, Pinch: picture.Pinch{Width: float64(target.view.Width) / cmp.Or(target.wayBack.Shrink, 1)}}, 0)
		before, hasBefore = decoded, err == nil
	}
	for _, r := range restyled {
		effect := sessions.SideEffect{
			Selector: redact.Secrets(r.Selector), Name: redact.Secrets(r.Name), Route: steps.Path(s.view.URL),
			Text: redact.Secrets(r.Text), Changes: masked(r.Changes), Signatures: r.Signatures,
		}
		if e.wasAsked(effect) || !e.isNew(effect) {
			continue
		}
		effect.After = frame(*s.shot, r.Box, 0, e.store)
		if hasBefore {
			effect.Before = frame(before, r.Was, target.wayBack.Inset, e.store)
		}
		effects = append(effects, effect)
	}
	return effects
}
