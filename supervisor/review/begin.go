package review

import (
	"errors"
	"io/fs"
	"time"

	"gloss/sessions"
	"gloss/sessions/home"
)

// Begin starts a session's next review. The review is empty, but offers to restore any comments that the last review
// never delivered.
func Begin(h home.Home, id string) (*Store, error) {
	// Do this first, so that no wait collects the verdict after its comments have been offered.
	if err := h.DropPendingVerdict(id); err != nil {
		return nil, err
	}
	last, err := h.OpenLatestReview(id)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !home.WasSetAside(err) {
		return nil, err
	}
	folder, review := h.NextReview(id), newReview()
	if last.Review != nil {
		previous := last.Review.Clone()
		for _, draft := range last.Drafts {
			previous.Offer(FromDraft(previous, draft, "")...)
		}
		review.Offer(previous.Leftovers()...)
		_ = StoreDrawings(last.Folder, review.Offered) // The text and the strokes are offered even if this fails.
	}
	for _, name := range review.Files() {
		if err := last.Folder.ShareFile(name, folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, SaveError(err)
		}
	}
	writer := folder.Writer()
	if err := writer.Save(review); err != nil {
		return nil, SaveError(err)
	}
	if len(review.Offered) > 0 {
		last.Review.HandOver()
		// If this fails, the old copies are deleted when that review is pruned.
		if last.Folder.Save(last.Review) == nil {
			_, _ = last.Folder.SaveDrafts(nil), last.Folder.KeepOnlyFiles(last.Review.Files())
		}
	}
	return newStore(writer, review), nil
}

func newReview() *sessions.Review { return sessions.New(home.NewName(), time.Now().UnixMilli()) }
