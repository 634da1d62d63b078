package home

import (
	"os"
	"time"

	"gloss/sessions"
)

// Grace is how long an undelivered verdict, or an interrupted session, waits to be picked up.
const Grace = time.Hour

// LeaveVerdict keeps an ended session's undelivered verdict for one `wait`, which needs no supervisor to collect it.
func (h Home) LeaveVerdict(id string, verdict sessions.Verdict) error {
	return save(h.parcelPath(id), verdict)
}

// HasVerdict reports whether an ended session's verdict is waiting.
func (h Home) HasVerdict(id string) bool { return time.Since(modified(h.parcelPath(id))) < Grace }

// VerdictIDs lists the ended sessions that left a verdict.
func (h Home) VerdictIDs() []string { return idsIn(h.path("verdicts")) }

// CollectVerdict gives a waiting verdict to one caller only.
func (h Home) CollectVerdict(id string) (sessions.Verdict, bool) {
	folder, ok := h.LatestReview(id)
	if !ok || !h.HasVerdict(id) {
		return sessions.Verdict{}, false
	}
	verdict, err := load[sessions.Verdict](h.parcelPath(id))
	if h.setAsideIfUnreadable(id, h.parcelPath(id), err) != nil {
		return sessions.Verdict{}, false
	}
	// The review has the last word: a stale or damaged parcel must never pass for approval.
	review, err := folder.Read()
	if err != nil || !review.HasVerdict() || review.ID != verdict.ReviewID {
		return sessions.Verdict{}, false
	}
	// One rename both claims the verdict and records that it was delivered.
	return review.Verdict(string(folder)), os.Rename(h.parcelPath(id), folder.collectedPath()) == nil
}

// DropVerdict stops a waiting verdict from being collected. Its comments stay in the review, to be offered again.
func (h Home) DropVerdict(id string) error { return remove(h.parcelPath(id)) }

func (h Home) parcelPath(id string) string { return h.path("verdicts", id+".json") }
