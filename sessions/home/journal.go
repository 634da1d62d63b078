package home

// A review is stored as a snapshot in review.json, plus one line in journal.jsonl for each later change. So saving a
// change writes only the difference.

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"gloss/sessions"
)

// minCompactBytes is the smallest journal size at which a new snapshot is written.
const minCompactBytes = 1 << 20

// reviewFile is the data of review.json. Format 1 has no base, and no journal.
type reviewFile struct {
	sessions.Review
	// Base is a random id for each snapshot. Journal lines with another base belong to an older snapshot, and are ignored.
	Base string `json:"base,omitempty"`
	// Revision is below [currentRevision] if an earlier release wrote the file. See [Home.MigrateReviews].
	Revision int `json:"revision,omitempty"`
}

type journalLine struct {
	Base string `json:"base"`
	sessions.Patch
}

// ReviewWriter saves the successive states of one review. It is not safe for concurrent use.
type ReviewWriter struct {
	folder       Folder
	saved        *sessions.Review // what the disk holds; nil if that is unknown
	base         string
	wholeBytes   int64
	journalBytes int64
}

// Writer returns a writer whose first save writes a snapshot. That also repairs a partly written journal and upgrades format 1.
func (f Folder) Writer() *ReviewWriter { return &ReviewWriter{folder: f} }

// Save writes a snapshot of a review, and returns once it is safely on disk.
func (f Folder) Save(review *sessions.Review) error { return f.Writer().Save(review) }

// Folder is where the review is.
func (w *ReviewWriter) Folder() Folder { return w.folder }

// Save returns once the review is safely on disk. The caller must not modify the review afterwards. If Save fails, the
// previous state remains on disk.
func (w *ReviewWriter) Save(review *sessions.Review) error {
	// On approval, write a snapshot, so that the data that approval discards does not stay in the journal.
	if w.saved != nil && review.Phase != sessions.Approved && w.journalBytes < max(w.wholeBytes, minCompactBytes) && w.filesAreIntact() {
		return w.append(review)
	}
	return w.writeWhole(review)
}

// Compact writes a new snapshot if there is a journal, because the journal may still contain deleted data.
func (w *ReviewWriter) Compact() error {
	if w.saved == nil || w.journalBytes == 0 || !exists(w.folder.reviewPath()) {
		return nil
	}
	return w.writeWhole(w.saved)
}

// filesAreIntact is false if something else has deleted or truncated the review's files.
func (w *ReviewWriter) filesAreIntact() bool {
	return size(w.folder.reviewPath()) == w.wholeBytes && size(w.folder.journalPath()) == w.journalBytes
}

func (w *ReviewWriter) writeWhole(review *sessions.Review) error {
	base := NewName()[:8]
	if err := saveAs(reviewFormat, w.folder.reviewPath(), reviewFile{*review, base, currentRevision}); err != nil {
		return err
	}
	_ = remove(w.folder.journalPath()) // A leftover journal is harmless, because its lines have the old base.
	w.saved, w.base, w.wholeBytes, w.journalBytes = review, base, size(w.folder.reviewPath()), 0
	return nil
}

func (w *ReviewWriter) append(review *sessions.Review) error {
	line, err := json.Marshal(journalLine{w.base, sessions.Diff(w.saved, review)})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(w.folder.journalPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, fileMode)
	if err != nil {
		return err
	}
	defer file.Close()
	written, err := file.Write(append(line, '\n'))
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(w.journalBytes) // If this fails too, the next save notices the wrong size and writes a snapshot.
		return err
	}
	if w.journalBytes == 0 {
		syncDir(string(w.folder))
	}
	w.saved, w.journalBytes = review, w.journalBytes+int64(written)
	return nil
}

// readReview is safe to call while another process writes the review.
func (f Folder) readReview() (*sessions.Review, error) {
	// Read the journal first. If a new snapshot is written between the two reads, it includes all of these lines.
	journal, err := os.ReadFile(f.journalPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := load[reviewFile](f.reviewPath())
	if err != nil {
		return nil, err
	}
	if err := file.replay(journal); err != nil {
		return nil, damaged(f.journalPath(), err)
	}
	return &file.Review, nil
}

func (f *reviewFile) replay(journal []byte) error {
	for text := range bytes.Lines(journal) {
		if !bytes.HasSuffix(text, []byte("\n")) {
			break // A crash interrupted this write, so the change was never reported as saved.
		}
		var line journalLine
		err := json.Unmarshal(text, &line)
		if err == nil && line.Base == f.Base {
			err = f.Apply(line.Patch)
		}
		if err != nil {
			return err
		}
	}
	return f.Check()
}

func (f Folder) journalPath() string { return filepath.Join(string(f), "journal.jsonl") }

// size returns a file's size, or 0 if the file does not exist.
func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
