package revisit

// Deciding whether a comment's suggested text and adjusted styles are now on the page.

import (
	"slices"

	"gloss/bar"
	"gloss/browser/redact"
	"gloss/sessions"
)

// measureOutcome reads the element without the pointer if it can, because the reviewer adjusted its styles at rest.
func (e examiner) measureOutcome(target target, s sighting) sessions.Outcome {
	if goal := target.Goal(); goal != nil && len(goal.Adjustments) > 0 && s.view == e.visit.view && e.leave(target) {
		if atRest, err := e.visit.script.Compare(bar.CompareRequest{Pin: PinOf(target.Comment)}); err == nil {
			return atRest.Outcome
		}
	}
	return s.comparison.Outcome
}

// reliableOutcome returns the part of a measured outcome that is certain, given the rest of the After.
func reliableOutcome(goal *sessions.Goal, after sessions.After) sessions.Outcome {
	switch {
	case goal == nil || after.Retry:
		return sessions.Outcome{}
	case !after.Found && after.Reason == "" && goal.Text != nil && *goal.Text == "" && goal.Quote == "":
		return sessions.Outcome{Met: new(true)} // The comment asked to remove all the text, and the element was removed.
	case len(after.Unmet) == 0:
		return after.Outcome
	case after.Reason != "":
		return sessions.Outcome{} // The page may not be in the state in which the comment was written.
	}
	// Unchanged text may come from a recorded response, which cannot show a fix on the server.
	textMayBeStale := after.Recorded && !slices.ContainsFunc(after.Changes, func(c sessions.Change) bool { return c.Property == "text" })
	var outcome sessions.Outcome
	for _, unmet := range after.Unmet {
		if unmet.Property != "text" || !textMayBeStale {
			unmet.Got = redact.Secrets(unmet.Got)
			outcome.Met, outcome.Unmet = new(false), append(outcome.Unmet, unmet)
		}
	}
	return outcome
}
