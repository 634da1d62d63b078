package home

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"

	"gloss/sessions"
)

// GracePeriod is how long an undelivered verdict can be collected, or an interrupted session resumed.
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

// DropPendingVerdict stops a waiting verdict from being collected. Its comments stay in the review, to be offered again.
func (h Home) DropPendingVerdict(id string) error { return remove(h.pendingVerdictPath(id)) }

// VerdictClaim is the exclusive right to deliver a pending verdict to an agent. The verdict stays pending until
// [VerdictClaim.Confirm], so nothing is lost if the caller fails or dies before that.
type VerdictClaim struct {
	Verdict sessions.Verdict

	folder Folder
	lock   *flock.Flock // on the pending verdict's file
}

// ClaimPendingVerdict claims the verdict that an ended session left, if there is one. If another caller holds the
// claim, it waits until the claim is released or ctx ends.
func (h Home) ClaimPendingVerdict(ctx context.Context, id string) (*VerdictClaim, bool) {
	lock := flock.New(h.pendingVerdictPath(id), flock.SetFlag(os.O_RDONLY))
	if held, _ := lock.TryLockContext(ctx, 10*time.Millisecond); !held { // Usually because the file does not exist.
		return nil, false
	}
	verdict, folder, ok := h.readPendingVerdict(id)
	claim := &VerdictClaim{Verdict: verdict, folder: folder, lock: lock}
	if !ok || lockedFileIsGone(lock) {
		claim.Release()
		return nil, false
	}
	return claim, true
}

// Confirm records that the agent has the verdict, and releases the claim.
func (c *VerdictClaim) Confirm() error {
	if lockedFileIsGone(c.lock) { // `open` or `close` has dropped the verdict meanwhile.
		return c.lock.Unlock()
	}
	// One atomic rename both removes the pending verdict and records its delivery.
	return errors.Join(os.Rename(c.lock.Path(), c.folder.collectedPath()), c.lock.Unlock())
}

// Release leaves an unconfirmed verdict for the next `wait`.
func (c *VerdictClaim) Release() {
	_ = c.lock.Unlock() // If this fails, the lock is released when the process exits.
}

// readPendingVerdict rebuilds the verdict from its review, so that a stale or damaged file is never mistaken for an approval.
func (h Home) readPendingVerdict(id string) (sessions.Verdict, Folder, bool) {
	folder, ok := h.LatestReview(id)
	if !ok || !h.HasPendingVerdict(id) {
		return sessions.Verdict{}, "", false
	}
	pending, err := load[sessions.Verdict](h.pendingVerdictPath(id))
	if h.setAsideIfUnreadable(id, h.pendingVerdictPath(id), err) != nil {
		return sessions.Verdict{}, "", false
	}
	review, err := folder.Read()
	if err != nil || !review.HasVerdict() || review.ID != pending.ReviewID {
		return sessions.Verdict{}, "", false
	}
	return review.Verdict(string(folder)), folder, true
}

func (h Home) pendingVerdictPath(id string) string { return h.path("verdicts", id+".json") }
