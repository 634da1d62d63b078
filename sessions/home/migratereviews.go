package home

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"time"

	"gloss/sessions"
)

// currentRevision is raised for a migration that needs no new [Format], because an earlier release can still open the result.
// It is kept in each review, since that release may be run again and write more of them.
const currentRevision = 1

// MigrateReviews brings each review that an earlier release wrote up to date, with its drafts and places, and saves it
// as change leaves it. change gets the key of the review's session, or "" if that has ended. The caller is the
// supervisor, with no session running.
//
// A review whose migration fails or is killed is migrated at the next call: each file is replaced in one step, a file
// that has been migrated stays as it is, and the revision is written last.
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

// ensureAddressKey gives a key to a session that an earlier release began. It returns "" for one that has ended.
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

// migrate leaves what is unreadable as it is, for the session that opens it to set aside.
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

// migrateFiles changes what the Go types do not read: anchors, and the addresses that are no longer stored.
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
