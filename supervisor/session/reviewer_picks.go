package session

// Where a pick's captures go once they are all there: with the note that is being typed, or to the comment that it has become.

import (
	"maps"
	"slices"

	"gloss/bar"
	"gloss/sessions"
)

func (r *reviewer) captureBeforeHover(bar.Nothing) error {
	r.capturer.BeforeHover(r.session.ctx)
	return nil
}

func (r *reviewer) capturePick(request bar.CapturePickRequest) error {
	r.capturer.Pick(r.session.ctx, request, r.wayBack())
	if kept := r.tab.Draft().Captures; len(kept) > 0 {
		earlier, others := kept[request.Key], maps.Clone(kept) // The note may have been pointed at another element.
		delete(others, request.Key)
		r.tab.SetCaptures(others)
		r.removeUnusedFiles(earlier)
	}
	return nil
}

// pickFinished completes a comment that was added before its captures were all there, or that the bar tried again for.
func (r *reviewer) pickFinished(key string) {
	s := r.session
	snapshot := s.review.Snapshot()
	i := slices.IndexFunc(snapshot.Review.Comments, func(c sessions.Comment) bool { return c.Key == key || c.ID == key })
	if i < 0 || !r.capturer.HasFinished(key) {
		r.keepDraftCaptures()
		return
	}
	defer r.capturer.Forget(key)
	if comment := snapshot.Review.Comments[i]; len(comment.Missing) > 0 && !comment.Sent() {
		captured := r.capturer.CollectPick(s.ctx, snapshot.Folder, key)
		_ = s.change("complete", func(review *sessions.Review) error { // It stays missing, which the bar shows.
			review.RecordCapture(comment.ID, captured)
			return nil
		})
		r.removeUnusedFiles(captured)
	}
}

// keepDraftCaptures stores the captures of each note that holds anything, and removes those of notes that have gone.
func (r *reviewer) keepDraftCaptures() {
	draft, snapshot := r.tab.Draft(), r.session.review.Snapshot()
	kept, dropped := map[string]sessions.Capture{}, maps.Clone(draft.Captures)
	for _, note := range snapshot.Review.Unsaved(draft.Draft).Written() {
		if captured, ok := draft.Captures[note.Key]; ok {
			kept[note.Key] = captured
			delete(dropped, note.Key)
		} else if r.capturer.HasFinished(note.Key) {
			kept[note.Key] = r.capturer.CollectPick(r.session.ctx, snapshot.Folder, note.Key)
		}
	}
	if len(dropped) > 0 || len(kept) != len(draft.Captures) {
		r.tab.SetCaptures(kept)
		r.removeUnusedFiles(slices.Collect(maps.Values(dropped))...)
	}
}

// removeUnusedFiles deletes those of the captures' files that the review does not refer to.
func (r *reviewer) removeUnusedFiles(captures ...sessions.Capture) {
	if len(captures) == 0 {
		return
	}
	snapshot := r.session.review.Snapshot()
	used := snapshot.Review.Files()
	for _, captured := range captures {
		for _, name := range captured.Files() {
			if !slices.Contains(used, name) {
				_ = snapshot.Folder.RemoveFile(name) // Failing that, it goes with the review.
			}
		}
	}
}
