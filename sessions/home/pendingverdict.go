package home

import (
	"os"
	"time"

	"gloss/sessions"
)

// GracePeriod is how long an undelivered verdict, or an interrupted session, waits to be picked up.
const GracePeriod = time.Hour

// SavePendingVerdict keeps an ended session's undelivered verdict for one `wait`, which needs no supervisor to collect it.
func (h Home) SavePendingVerdict(id string, verdict sessions.Verdict) error {
	return save(h.pendingVerdictPath(id), verdict)
}

// HasPendingVerdict reports whether an ended session's verdict is waiting.
func (h Home) HasPendingVerdict(id string) bool {
	return time.Since(modified(h.pendingVerdictPath(id))) < GracePeriod
}

// PendingVerdictIDs lists the ended sessions that left a verdict.
func (h Home) PendingVerdictIDs() []string { return idsIn(h.path("verdicts")) }

// CollectPendingVerdict gives a waiting verdict to one caller only.
func (h Home) CollectPendingVerdict(id string) (sessions.Verdict, bool) {
	folder, ok := h.LatestReview(id)
	if !ok || !h.HasPendingVerdict(id) {
		return sessions.Verdict{}, false
	}
	verdict, err := load[sessions.Verdict](h.pendingVerdictPath(id))
	if h.setAsideIfUnreadable(id, h.pendingVerdictPath(id), err) != nil {
		return sessions.Verdict{}, false
	}
	// The verdict is rebuilt from the review, so that a stale or damaged file never passes for approval.
	review, err := folder.Read()
	if err != nil || !review.HasVerdict() || review.ID != verdict.ReviewID {
		return sessions.Verdict{}, false
	}
	// One rename both claims the verdict and records that it was delivered.
	return review.Verdict(string(folder)), os.Rename(h.pendingVerdictPath(id), folder.collectedPath()) == nil
}

// DropPendingVerdict stops a waiting verdict from being collected. Its comments stay in the review, to be offered again.
func (h Home) DropPendingVerdict(id string) error { return remove(h.pendingVerdictPath(id)) }

func (h Home) pendingVerdictPath(id string) string { return h.path("verdicts", id+".json") }
