package home

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"time"

	"gloss/sessions"
)

// currentRevision is raised for a migration that needs no new [Format], because an earlier release can still open the
// result. The revision is stored in each review, because the user may run the earlier release again and create more old
// reviews.
const currentRevision = 1

// MigrateReviews migrates each review that an earlier release wrote, with its drafts and places. It calls change on the
// review, and saves the result. change gets the key of the review's session, or "" if the session has ended. Only the
// supervisor may call this, while no session is running.
//
// If a migration fails or is killed, the next call repeats it. That is safe because each file is replaced atomically,
// migrating a file twice changes nothing, and the revision is written last.
func (h Home) MigrateReviews(change func(*Stored, sessions.AddressKey) error) (err error) {
	for _, entry := range entries(h.path("reviews")) {
		key, keyErr := h.ensureAddressKey(entry.Name())
		err = errors.Join(err, keyErr)
		for folder := range h.Reviews(entry.Name()) {
			err = errors.Join(err, folder.migrate(key, change))
		}
	}
	return err
}

// ensureAddressKey returns a session's address key, and creates one if an earlier release started the session. It
// returns "" for a session that has ended.
func (h Home) ensureAddressKey(id string) (sessions.AddressKey, error) {
	record, err := load[SessionRecord](h.recordPath(id))
	switch {
	case isUnreadable(err), errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil, record.AddressKey != "":
		return record.AddressKey, err
	}
	record.AddressKey = sessions.AddressKey(NewToken())
	return record.AddressKey, save(h.recordPath(id), record)
}

// migrate skips unreadable files. The session that opens them sets them aside.
func (f Folder) migrate(key sessions.AddressKey, change func(*Stored, sessions.AddressKey) error) error {
	if file, err := load[struct{ Revision int }](f.reviewPath()); err == nil && file.Revision >= currentRevision {
		return nil
	}
	if _, err := f.readReview(); isUnreadable(err) {
		return nil
	}
	endedAt := modified(string(f))
	defer os.Chtimes(string(f), time.Time{}, endedAt) //nolint:errcheck // At worst the review is kept for longer.

	if err := f.migrateFiles(key); err != nil {
		return err
	}
	review, err := f.readReview()
	if err != nil {
		return err
	}
	drafts, err := load[[]TabDraft](f.draftsPath())
	if err != nil && !isUnreadable(err) && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	stored := Stored{Folder: f, Review: review, Drafts: drafts}
	if err := change(&stored, key); err != nil {
		return err
	}
	if len(drafts) > 0 {
		if err := f.SaveDrafts(stored.Drafts); err != nil {
			return err
		}
	}
	return f.Save(stored.Review)
}

// migrateFiles migrates the data that the Go types do not parse: anchors, and the addresses that are no longer stored.
func (f Folder) migrateFiles(key sessions.AddressKey) error {
	paths := []string{f.reviewPath(), f.journalPath(), f.draftsPath()}
	for _, name := range f.Places() {
		paths = append(paths, f.filePath(name))
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if migrated := migrateAddresses(migrateAnchors(content), key); err == nil && !bytes.Equal(migrated, content) {
			err = writeDurably(path, migrated)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func isUnreadable(err error) bool {
	_, is := errors.AsType[*UnreadableError](err)
	return is
}
