package home

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// OtherSpellings returns the identities under which earlier versions stored reviews of the same directory. Those
// versions kept a path's letter case as the user typed it. typed is the path that the user gave this time. The result
// is empty on a case-sensitive disk.
func (h Home) OtherSpellings(who Identity, typed string) []Identity {
	if who.IsRemote() {
		return nil
	}
	// A review is stored under a digest of its path, so the path can only be guessed.
	guesses := usualSpellings(who.Dir)
	if path, err := filepath.Abs(typed); err == nil {
		if path, err = filepath.EvalSymlinks(path); err == nil && path != who.Dir {
			guesses = append(guesses, path)
		}
	}
	if len(guesses) == 1 {
		return nil
	}
	for _, id := range h.RecordIDs() {
		if record, err := load[SessionRecord](h.recordPath(id)); err == nil && !record.IsRemote() {
			guesses = append(guesses, record.Dir)
		}
	}
	var others []Identity
	for _, dir := range guesses {
		other := Identity{Dir: dir, Name: who.Name}
		if other != who && !slices.Contains(others, other) && exists(h.path("reviews", other.ID())) && sameDirectory(dir, who.Dir) {
			others = append(others, other)
		}
	}
	return others
}

// usualSpellings returns dir, and each equivalent path in which some of the last components are in lower case or capitalised.
func usualSpellings(dir string) []string {
	const varied = 6 // Each component can triple the number of paths.
	tails := []string{""}
	for i := 0; i < varied && dir != filepath.Dir(dir); i, dir = i+1, filepath.Dir(dir) {
		stored := filepath.Base(dir)
		lower := strings.ToLower(stored)
		first, size := utf8.DecodeRuneInString(lower)
		names := []string{stored}
		for _, name := range []string{lower, string(unicode.ToUpper(first)) + lower[size:]} {
			if !slices.Contains(names, name) && sameDirectory(filepath.Join(filepath.Dir(dir), name), dir) {
				names = append(names, name)
			}
		}
		var longer []string
		for _, name := range names {
			for _, tail := range tails {
				longer = append(longer, filepath.Join(name, tail))
			}
		}
		tails = longer
	}
	for i, tail := range tails {
		tails[i] = filepath.Join(dir, tail)
	}
	return tails
}

func sameDirectory(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
