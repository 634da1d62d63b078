package revisit

// Side effects: changes that no comment asked for.

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"gloss/browser/picture"
	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/steps"
)

// askedChange is a change that was seen in or around a pin.
type askedChange struct {
	route  string
	seenAt int64 // in Unix milliseconds
}

// forgetAskedBefore drops the requested changes that were seen before the given time. The snapshot of a comment picked
// after that time already includes them, so if such a change appears again, it is a new change.
func (r *Revisitor) forgetAskedBefore(at int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.asked, func(_ string, change askedChange) bool { return change.seenAt < at })
}

// firstPick returns when the earliest of the comments was picked, in Unix milliseconds, or 0 if that is unknown.
func firstPick(comments []sessions.Comment, folder home.Folder) int64 {
	if len(comments) == 0 {
		return 0
	}
	first := slices.MinFunc(comments, func(a, b sessions.Comment) int { return cmp.Compare(a.CreatedAt, b.CreatedAt) })
	return LoadWayBack(first, folder).At
}

// noteAsked remembers the changes that a page's pins asked for, since the same changes may appear on other routes.
func (r *Revisitor) noteAsked(s sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, signature := range s.comparison.Asked {
		r.asked[signature] = askedChange{steps.Path(s.view.URL), time.Now().UnixMilli()}
	}
}

// wasAsked reports whether comments on other routes asked for all of a side effect's changes.
func (r *Revisitor) wasAsked(effect sessions.SideEffect) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(effect.Signatures) > 0 && !slices.ContainsFunc(effect.Signatures, func(signature string) bool {
		change, isAsked := r.asked[signature]
		return !isAsked || change.route == effect.Route
	})
}

// isNew reports whether a side effect has not yet been reported in this pass or in an earlier round. It then marks it as reported.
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
		png, _ := e.snapshot.Folder.ReadFile(target.Screenshot) // If this fails, so does the decoding below.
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
