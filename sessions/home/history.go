package home

import (
	"iter"
	"slices"
)

// Reviews yields the folders of a session's reviews, the latest first.
func (h Home) Reviews(id string) iter.Seq[Folder] {
	return func(yield func(Folder) bool) {
		for _, number := range slices.Backward(h.reviewNumbers(id)) {
			// A crash can leave a folder whose first save never happened.
			if folder := h.reviewFolder(id, number); exists(folder.reviewPath()) && !yield(folder) {
				return
			}
		}
	}
}
