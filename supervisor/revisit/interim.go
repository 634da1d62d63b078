package revisit

// The pictures from the agent's last look stand in for the Afters, until those have been taken.

import (
	"maps"

	"gloss/sessions"
)

// looked is what the agent's looks have seen during one round.
type looked struct {
	reviewID string
	round    int
	pictures map[string]sessions.Interim // by target
}

// isIn reports whether the looks were made in a review's current round.
func (l looked) isIn(review *sessions.Review) bool {
	return l.reviewID == review.ID && l.round == review.Round
}

// rememberPictures keeps a look's pictures. It drops a target's earlier picture if this look did not find it on a working page.
func (r *Revisitor) rememberPictures(review *sessions.Review, findings map[string]Finding) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.looked.isIn(review) {
		r.looked = looked{review.ID, review.Round, map[string]sessions.Interim{}}
	}
	for id, finding := range findings {
		if after := finding.After; after.Found && !after.Retry {
			r.looked.pictures[id] = sessions.Interim{Screenshot: after.Screenshot, Framed: after.Framed}
		} else {
			delete(r.looked.pictures, id)
		}
	}
}

// InterimPictures returns, by target, the pictures that the agent's looks have taken since the last round was sent.
func (r *Revisitor) InterimPictures(review *sessions.Review) map[string]sessions.Interim {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.looked.isIn(review) {
		return nil
	}
	return maps.Clone(r.looked.pictures)
}
