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

// LatestReview is the session's current review, or else its last.
func (h Home) LatestReview(id string) (Folder, bool) {
	for _, number := range slices.Backward(h.reviewNumbers(id)) {
		// A crash can leave a folder whose first save never happened.
		if folder := h.reviewFolder(id, number); exists(folder.reviewPath()) {
			return folder, true
		}
	}
	return "", false
}

// NextReview is the folder for a session's next review. Saving makes it.
func (h Home) NextReview(id string) Folder {
	return h.reviewFolder(id, slices.Max(append(h.reviewNumbers(id), 0))+1)
}

// Number is the review's place among its session's, from 1.
func (f Folder) Number() int {
	number, _ := strconv.Atoi(filepath.Base(string(f))) // Only reviewFolder makes a Folder.
	return number
}

// Stored is a review as it was left.
type Stored struct {
	Folder Folder
	Review *sessions.Review
	Drafts []TabDraft
}

// OpenLatestReview reads a session's latest review, and sets aside what is unreadable of it.
// With no review it fails with [fs.ErrNotExist].
func (h Home) OpenLatestReview(id string) (Stored, error) {
	folder, ok := h.LatestReview(id)
	if !ok {
		return Stored{}, fs.ErrNotExist
	}
	review, err := folder.Read()
	if err != nil {
		err = h.setAsideIfUnreadable(id, string(folder), err)
		if WasSetAside(err) {
			// The review before has handed its leftovers on, and must not offer them again.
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

// TabDraft is what one tab had half typed.
type TabDraft struct {
	Page string `json:"page"`
	sessions.Draft
	// Captures are by the key of a pinned note, so that it has its pictures and context if it is restored.
	Captures map[string]sessions.Capture `json:"captures,omitempty"`
	// AddressDigests are by the masked addresses in a stored draft. One that stands for several addresses has "".
	AddressDigests map[string]string `json:"addressDigests,omitempty"`
}

// SaveDrafts replaces the stored drafts. The first is that of the tab used last.
func (f Folder) SaveDrafts(drafts []TabDraft) error {
	if len(drafts) == 0 {
		return remove(f.draftsPath())
	}
	return save(f.draftsPath(), drafts)
}

func (f Folder) reviewPath() string    { return filepath.Join(string(f), "review.json") }
func (f Folder) draftsPath() string    { return filepath.Join(string(f), "drafts.json") }
func (f Folder) collectedPath() string { return filepath.Join(string(f), "collected.json") }

// touch starts the time for which an ended review is kept.
func (f Folder) touch() {
	_ = os.Chtimes(string(f), time.Time{}, time.Now()) // Failing that, its last change does.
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
