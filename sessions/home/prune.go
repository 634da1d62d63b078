package home

import (
	"errors"
	"os"
	"strings"
	"time"
)

// Retention is how long ended reviews, their logs and unused logins are kept.
const Retention = 14 * 24 * time.Hour

// Prune deletes expired files. It never deletes a running session's review, or files that were set aside.
func (h Home) Prune(now time.Time) error {
	errs := []error{h.pruneLogins(now)}
	for _, entry := range entries(h.path("reviews")) {
		_, err := h.removeReviews(entry.Name(), now.Add(-Retention))
		errs = append(errs, err)
	}
	for folder, age := range map[string]time.Duration{"listeners": Retention, "logs": Retention, "notices": Retention, "requests": GracePeriod, "verdicts": GracePeriod} {
		for _, entry := range entries(h.path(folder)) {
			path := h.path(folder, entry.Name())
			owner, _, _ := strings.Cut(entry.Name(), ".")
			if now.Sub(modified(path)) > age && owner != "supervisor" && !h.HasRecord(owner) {
				errs = append(errs, remove(path))
			}
		}
	}
	return errors.Join(errs...)
}

// Forget deletes the logins of a session's repository and the session's ended reviews. It returns the number of reviews deleted.
func (h Home) Forget(who Identity) (reviews int, err error) {
	reviews, err = h.forgetReviews(who.ID())
	return reviews, errors.Join(err, h.ForgetLogins(who.Repository()))
}

// ForgetAll deletes every login and every ended review, and counts the reviews.
func (h Home) ForgetAll() (reviews int, err error) {
	errs := []error{h.forgetAllLogins()}
	for _, entry := range entries(h.path("reviews")) {
		count, err := h.forgetReviews(entry.Name())
		reviews, errs = reviews+count, append(errs, err)
	}
	return reviews, errors.Join(errs...)
}

func (h Home) forgetReviews(id string) (int, error) {
	count, err := h.removeReviews(id, time.Now().Add(Retention))
	return count, errors.Join(err, h.DropPendingVerdict(id))
}

// removeReviews deletes a session's ended reviews that were last changed before a time.
func (h Home) removeReviews(id string, before time.Time) (count int, err error) {
	current, _ := h.LatestReview(id)
	for _, number := range h.reviewNumbers(id) {
		folder := h.reviewFolder(id, number)
		if (folder != current || !h.HasRecord(id)) && modified(string(folder)).Before(before) {
			err = errors.Join(err, os.RemoveAll(string(folder)))
			count++
		}
	}
	_ = os.Remove(h.path("reviews", id)) // Only if it is empty.
	return count, err
}
