package session

// Handling finished captures: they are kept with the note being typed, or added to the comment that the note has
// become.

import (
	"context"
	"maps"
	"slices"

	"gloss/bar"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/review"
)

func (r *reviewer) captureBeforeHover(bar.Nothing) error {
	r.capturer.BeforeHover(r.session.ctx)
	return nil
}

func (r *reviewer) capturePick(request bar.CapturePickRequest) error {
	for _, note := range r.tab.Draft().Notes {
		r.capturer.Keep(note.PickKeys()...)
	}
	r.capturer.Pick(r.session.ctx, request, r.wayBack())
	if kept := maps.Clone(r.tab.Draft().Captures); len(kept) > 0 {
		var earlier []sessions.Capture // The note may have had other elements under these keys.
		for _, picked := range append(request.Also, request.Picked) {
			earlier = append(earlier, kept[picked.Key])
			delete(kept, picked.Key)
		}
		r.tab.SetCaptures(kept)
		r.removeUnusedFiles(earlier...)
	}
	return nil
}

func (r *reviewer) pickStatus(bar.Nothing) (bar.PickStatus, error) {
	return bar.PickStatus{Inspecting: r.capturer.IsReadingPage()}, nil
}

func (r *reviewer) captureWanted(request bar.CaptureWantedRequest) (bar.PictureName, error) {
	return bar.PictureName{Name: r.capturer.Wanted(r.session.ctx, r.session.review.Snapshot().Folder, request)}, nil
}

// attachCaptures gives a new comment its pictures and details. It returns the captures whose files were written just
// now.
func (r *reviewer) attachCaptures(ctx context.Context, snapshot *review.Snapshot, note sessions.Note, comment *sessions.Comment) (written []sessions.Capture) {
	if note.ReplyTo != "" {
		return nil // A reply inherits the captures of the comment that it answers.
	}
	keys, captures := note.PickKeys(), map[string]sessions.Capture{}
	maps.Copy(captures, r.tab.Draft().Captures)
	for i, key := range keys {
		if _, ok := captures[key]; !ok && (i == 0 || r.capturer.Has(key)) {
			captures[key] = r.capturer.Collect(ctx, snapshot.Folder, *comment, key, r.wayBack())
			written = append(written, captures[key])
		}
	}
	earlier, reopens := snapshot.Review.Comment(note.Reopens)
	if reopens && !captures[keys[0]].Shows(earlier) {
		*comment = comment.Following(earlier)
		return written
	}
	written = append(written, r.outline(snapshot.Folder, keys, captures)...)
	*comment = comment.WithAll(keys, captures)
	if reopens && len(note.Also) == 0 {
		*comment = comment.WithExtrasOf(earlier)
	}
	return written
}

// outline adds to a note's captures the picture with all of its elements outlined. It returns that capture if its file
// is new.
func (r *reviewer) outline(folder home.Folder, keys []string, captures map[string]sessions.Capture) (written []sessions.Capture) {
	if len(keys) == 1 {
		return nil
	}
	key := sessions.OutlineKey(keys, captures)
	outlined, ok := r.tab.Draft().Captures[key]
	if !ok {
		outlined.Viewport = r.capturer.OutlineAll(folder, keys, captures)
		written = append(written, outlined)
	}
	captures[key] = outlined
	return written
}

// releasePicks forgets a saved note's picks, except those that may still complete its comment.
func (r *reviewer) releasePicks(note sessions.Note) {
	for _, key := range note.PickKeys() {
		if r.awaiting(key) == "" {
			r.capturer.Forget(key)
		}
	}
}

// awaiting returns the id of the target whose missing parts the pick with this key may supply, or "".
func (r *reviewer) awaiting(key string) string {
	for _, comment := range r.session.review.Snapshot().Review.Comments {
		if id := comment.Awaiting(key); id != "" {
			return id
		}
	}
	return ""
}

// pickFinished completes a comment that was saved before its capture finished, or whose capture the bar has retried.
func (r *reviewer) pickFinished(key string) {
	s, id := r.session, r.awaiting(key)
	if id == "" || !r.capturer.HasFinished(key) {
		r.keepDraftCaptures()
		return
	}
	defer r.capturer.Forget(key)
	captured := r.capturer.CollectPick(s.ctx, s.review.Snapshot().Folder, key)
	_ = s.change("complete", func(review *sessions.Review) error { // On failure the parts stay missing, and the bar shows that.
		review.RecordCapture(id, captured)
		return nil
	})
	r.removeUnusedFiles(captured)
	s.sendQueued()
}

// keepDraftCaptures stores the captures of each note that would become a new comment, and removes the captures of all other notes.
func (r *reviewer) keepDraftCaptures() {
	draft, snapshot := r.tab.Draft(), r.session.review.Snapshot()
	kept, dropped := map[string]sessions.Capture{}, maps.Clone(draft.Captures)
	for _, note := range snapshot.Review.Written(draft.Draft) {
		for _, key := range note.PickKeys() {
			if captured, ok := draft.Captures[key]; ok {
				kept[key] = captured
				delete(dropped, key)
			} else if r.capturer.HasFinished(key) {
				kept[key] = r.capturer.CollectPick(r.session.ctx, snapshot.Folder, key)
			}
		}
		r.outline(snapshot.Folder, note.PickKeys(), kept)
		delete(dropped, sessions.OutlineKey(note.PickKeys(), kept))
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
				_ = snapshot.Folder.RemoveFile(name) // If this fails, the file is deleted with the review.
			}
		}
	}
}
