package home

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	"gloss/sessions"
)

// MigrateReviews rewrites every stored review and its drafts as change leaves them, unless a migration of this name has
// been completed. One that fails is run again at the next call. The caller is the supervisor, with no session running.
func (h Home) MigrateReviews(name string, change func(*Stored) error) (err error) {
	done := h.path("migrations", name+".json")
	if exists(done) {
		return nil
	}
	for _, entry := range entries(h.path("reviews")) {
		for folder := range h.Reviews(entry.Name()) {
			err = errors.Join(err, folder.migrate(change))
		}
	}
	if err != nil {
		return err
	}
	return writeJSON(done, time.Now().UnixMilli())
}

// migrate leaves what is unreadable as it is, for the session that opens it to set aside.
func (f Folder) migrate(change func(*Stored) error) error {
	review, err := f.readReview()
	if isUnreadable(err) {
		return nil
	} else if err != nil {
		return err
	}
	drafts, err := load[[]TabDraft](f.draftsPath())
	if err != nil && !isUnreadable(err) && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	endedAt := modified(string(f))
	defer os.Chtimes(string(f), time.Time{}, endedAt) //nolint:errcheck // At worst the review is kept for longer.

	stored := Stored{Folder: f, Review: review, Drafts: drafts}
	if err = change(&stored); !f.holdsExactly(stored.Review) {
		err = errors.Join(err, f.Save(stored.Review))
	}
	if len(drafts) > 0 {
		err = errors.Join(err, f.SaveDrafts(stored.Drafts))
	}
	return err
}

// holdsExactly reports whether the review's files have nothing more or less than saving it would write.
func (f Folder) holdsExactly(review *sessions.Review) bool {
	data, err := load[json.RawMessage](f.reviewPath())
	var file reviewFile
	if err != nil || json.Unmarshal(data, &file) != nil || exists(f.journalPath()) {
		return false
	}
	wanted, err := json.Marshal(reviewFile{*review, file.Base})
	return err == nil && bytes.Equal(data, wanted)
}

func isUnreadable(err error) bool {
	_, is := errors.AsType[*UnreadableError](err)
	return is
}
