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

// MigrateReviews brings every stored review, with its drafts and places, up to date, and then saves it as change leaves
// it. change gets the key of the review's session, or "" if that has ended. The caller is the supervisor, with no session running.
//
// It does nothing once a migration of this name has been completed. One that fails or is killed runs again at the next
// call: each file is replaced in one step, and a file that has been migrated is left as it is.
func (h Home) MigrateReviews(name string, change func(*Stored, sessions.AddressKey) error) (err error) {
	done := h.path("migrations", name+".json")
	if exists(done) {
		return nil
	}
	for _, entry := range entries(h.path("reviews")) {
		key, keyErr := h.ensureAddressKey(entry.Name())
		err = errors.Join(err, keyErr)
		for folder := range h.Reviews(entry.Name()) {
			err = errors.Join(err, folder.migrate(key, change))
		}
	}
	if err != nil {
		return err
	}
	return writeJSON(done, time.Now().UnixMilli())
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
	if err = change(&stored, key); !f.holdsExactly(stored.Review) {
		err = errors.Join(err, f.Save(stored.Review))
	}
	if len(drafts) > 0 {
		err = errors.Join(err, f.SaveDrafts(stored.Drafts))
	}
	return err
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
