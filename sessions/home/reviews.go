package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"gloss/sessions"
)

// Folder holds one review and its pictures: reviews/<id>/<n>, where n counts the session's reviews.
type Folder string

// LatestReview returns the folder of the session's current review or, if the session has ended, of its last review.
func (h Home) LatestReview(id string) (Folder, bool) {
	for _, number := range slices.Backward(h.reviewNumbers(id)) {
		// A crash can leave a folder whose first save never happened.
		if folder := h.reviewFolder(id, number); exists(folder.reviewPath()) {
			return folder, true
		}
	}
	return "", false
}

// NextReview is the folder for a session's next review. The folder is created by the first save.
func (h Home) NextReview(id string) Folder {
	return h.reviewFolder(id, slices.Max(append(h.reviewNumbers(id), 0))+1)
}

// Number is the review's position among its session's reviews, from 1.
func (f Folder) Number() int {
	number, _ := strconv.Atoi(filepath.Base(string(f))) // Only reviewFolder makes a Folder.
	return number
}

// Stored is a review and its drafts, as read from disk.
type Stored struct {
	Folder Folder
	Review *sessions.Review
	Drafts []TabDraft
}

// OpenLatestReview reads a session's latest review, and sets aside any unreadable part. If there is no review, it fails
// with [fs.ErrNotExist].
func (h Home) OpenLatestReview(id string) (Stored, error) {
	folder, ok := h.LatestReview(id)
	if !ok {
		return Stored{}, fs.ErrNotExist
	}
	review, err := folder.Read()
	if err != nil {
		err = h.setAsideIfUnreadable(id, string(folder), err)
		if WasSetAside(err) {
			// Save an empty review here. Otherwise the previous review would become the latest, and offer its
			// undelivered comments a second time.
			err = errors.Join(err, folder.Save(sessions.New(NewName(), time.Now().UnixMilli())))
		}
		return Stored{}, err
	}
	drafts, err := load[[]TabDraft](folder.draftsPath())
	if err := h.setAsideIfUnreadable(id, folder.draftsPath(), err); err != nil && !WasSetAside(err) && !errors.Is(err, fs.ErrNotExist) {
		return Stored{}, err
	}
	return Stored{Folder: folder, Review: review, Drafts: drafts}, nil
}

// Read reads the review and changes nothing.
func (f Folder) Read() (*sessions.Review, error) {
	review, err := f.readReview()
	if err != nil {
		return nil, err
	}
	if exists(f.collectedPath()) {
		review.Deliver(modified(f.collectedPath()).UnixMilli())
	}
	return review, nil
}

// TabDraft is the unfinished text in one tab.
type TabDraft struct {
	Page string `json:"page"`
	sessions.Draft
	// Captures holds the pictures and context of each pinned note, by its key, so that they can be restored with it.
	Captures map[string]sessions.Capture `json:"captures,omitempty"`
	// AddressDigests maps each masked address in a stored draft to the digest of the real address. The digest is "" if
	// several addresses have the same mask.
	AddressDigests map[string]string `json:"addressDigests,omitempty"`
}

// SaveDrafts replaces the stored drafts. The first draft belongs to the most recently used tab.
func (f Folder) SaveDrafts(drafts []TabDraft) error {
	if len(drafts) == 0 {
		return remove(f.draftsPath())
	}
	return save(f.draftsPath(), drafts)
}

func (f Folder) reviewPath() string    { return filepath.Join(string(f), "review.json") }
func (f Folder) draftsPath() string    { return filepath.Join(string(f), "drafts.json") }
func (f Folder) collectedPath() string { return filepath.Join(string(f), "collected.json") }

// touch starts the retention period of an ended review.
func (f Folder) touch() {
	_ = os.Chtimes(string(f), time.Time{}, time.Now()) // If this fails, the period starts at the last change.
}

func (h Home) reviewFolder(id string, number int) Folder {
	return Folder(h.path("reviews", id, strconv.Itoa(number)))
}

func (h Home) reviewNumbers(id string) []int {
	var numbers []int
	for _, entry := range entries(h.path("reviews", id)) {
		if number, err := strconv.Atoi(entry.Name()); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}
