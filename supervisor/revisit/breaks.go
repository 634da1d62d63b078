package revisit

// Distinguishes what the agent has broken from what was already broken.

import (
	"maps"
	"slices"

	"gloss/browser/problems"
	"gloss/sessions"
)

// If less than this share of a page's content is left, a new console error is taken to mean that an error boundary is showing.
const partlyLost = 0.6

func lostContent(view View) string { return view.URL + " has lost its content" }

// hasLostContent reports whether a page shows far less content than before, and only a fault can explain the loss. Lost
// content alone is not proof of a fault, since a comment may have asked for something large to be removed.
func (t target) hasLostContent(s sighting, view View) bool {
	kept, b := s.comparison.Kept, t.baseline
	switch {
	case b == nil:
		return kept == 0 && t.trail != nil && s.lacks == "" && !view.refusesLogin()
	case !b.found, view.refusesLogin(b.problems...):
		return false
	case t.newObstacle(s) != "": // The page is in another state, which may well have less content.
		return kept == 0
	}
	logsNewError := slices.ContainsFunc(view.Problems, func(p sessions.Problem) bool {
		return p.Kind == problems.Console && !slices.ContainsFunc(b.problems, func(old sessions.Problem) bool { return old.Text == p.Text })
	})
	return s.comparison.IsWrecked || kept < partlyLost && logsNewError
}

// NoteBreak remembers the errors of a page that was judged broken. These errors never count as normal afterwards, even if
// the page has them when a later round is sent.
func (r *Revisitor) NoteBreak(keys ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, key := range keys {
		r.breaks[key] = true
	}
}

// WithoutBreaks filters error keys, keeping those that have never broken a page.
func (r *Revisitor) WithoutBreaks(keys []string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return r.breaks[key] })
}

// BrokenPage says how the page of one of the round's comments is broken, or returns "". The reviewer may be on another page.
func (r *Revisitor) BrokenPage() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.brokenAt) == 0 {
		return ""
	}
	return r.brokenAt[slices.Min(slices.Collect(maps.Keys(r.brokenAt)))]
}

// RecheckBrokenPages should be called whenever the code may have changed: when the agent
// looks, or the reviewer goes to another page.
func (r *Revisitor) RecheckBrokenPages() {
	if r.BrokenPage() != "" {
		r.TakeAfters()
	}
}

// ForgetBrokenPages should be called when the code has changed.
func (r *Revisitor) ForgetBrokenPages() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.brokenAt)
}

// noteBrokenPage records how a target's page is broken. An empty string means that it is not broken.
func (r *Revisitor) noteBrokenPage(id, how string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.brokenAt[id] = how; how == "" {
		delete(r.brokenAt, id)
	}
}

// toCheck returns the targets that await their After, and those whose page was broken when their After was taken.
func (r *Revisitor) toCheck(review *sessions.Review) []sessions.Comment {
	due := review.AwaitingAfter()
	r.mu.Lock()
	defer r.mu.Unlock()
	for id := range r.brokenAt {
		if target, ok := review.Target(id); ok && review.AgentIsReady() && !slices.ContainsFunc(due, func(c sessions.Comment) bool { return c.ID == id }) {
			due = append(due, target)
		}
	}
	return due
}
