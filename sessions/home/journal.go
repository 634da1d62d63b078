package home

// A review is stored as review.json, which holds it whole as it once was, and journal.jsonl, which holds a patch a
// line for each change since. So a change writes only what it changes.

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"gloss/sessions"
)

// minCompactBytes is the least that a journal grows to before the review is written whole again.
const minCompactBytes = 1 << 20

// reviewFile is the data of review.json. Format 1 has no base, and no journal.
type reviewFile struct {
	sessions.Review
	// Base is random for each writing. Journal lines that name another are from before it, and are ignored.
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

// Writer gives a writer whose first save writes the review whole, which also repairs a torn journal and upgrades format 1.
func (f Folder) Writer() *ReviewWriter { return &ReviewWriter{folder: f} }

// Save writes a review whole, and returns once it is safely on disk.
func (f Folder) Save(review *sessions.Review) error { return f.Writer().Save(review) }

// Folder is where the review is.
func (w *ReviewWriter) Folder() Folder { return w.folder }

// Save returns once the review, which must not be changed afterwards, is safely on disk. If it fails, the disk holds the one before.
func (w *ReviewWriter) Save(review *sessions.Review) error {
	// What approval discards must be gone from the disk, so the journal goes then.
	if w.saved != nil && review.Phase != sessions.Approved && w.journalBytes < max(w.wholeBytes, minCompactBytes) && w.filesAreIntact() {
		return w.append(review)
	}
	return w.writeWhole(review)
}

// Compact writes the review whole if it has a journal, which may hold what has since been deleted.
func (w *ReviewWriter) Compact() error {
	if w.saved == nil || w.journalBytes == 0 || !exists(w.folder.reviewPath()) {
		return nil
	}
	return w.writeWhole(w.saved)
}

// filesAreIntact is false if something else has deleted or cut them.
func (w *ReviewWriter) filesAreIntact() bool {
	return size(w.folder.reviewPath()) == w.wholeBytes && size(w.folder.journalPath()) == w.journalBytes
}

func (w *ReviewWriter) writeWhole(review *sessions.Review) error {
	base := NewName()[:8]
	if err := saveAs(reviewFormat, w.folder.reviewPath(), reviewFile{*review, base, currentRevision}); err != nil {
		return err
	}
	_ = remove(w.folder.journalPath()) // Its lines name the old base, so it is harmless if it stays.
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
		_ = file.Truncate(w.journalBytes) // If this fails too, the next save finds the size wrong and writes the review whole.
		return err
	}
	if w.journalBytes == 0 {
		syncDir(string(w.folder))
	}
	w.saved, w.journalBytes = review, w.journalBytes+int64(written)
	return nil
}

// readReview is safe beside a writer in another process.
func (f Folder) readReview() (*sessions.Review, error) {
	// The journal first: if the review is written whole in between, it has all that these lines say.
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
			break // A crash cut this write short, so nobody was told that it had been saved.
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

// size is 0 for a file that is not there.
func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
