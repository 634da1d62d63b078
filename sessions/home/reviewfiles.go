package home

// The files stored beside a review: pictures, and place files. A place file holds the way back to where a comment was written.

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// NewFileName returns a unique name, made of kind, a random part, and ext (which includes the dot).
func NewFileName(kind, ext string) string { return kind + "-" + NewName()[:8] + ext }

// WriteFile stores a picture or a place under its name.
func (f Folder) WriteFile(name string, content []byte) error {
	return writeDurably(f.filePath(name), content)
}

// ReadFile reads a picture or a place by its name.
func (f Folder) ReadFile(name string) ([]byte, error) { return os.ReadFile(f.filePath(name)) }

// OpenFile is like [Folder.ReadFile], but returns the open file for streaming.
func (f Folder) OpenFile(name string) (*os.File, error) { return os.Open(f.filePath(name)) }

// HasPicture reports whether the folder has a picture with this name.
func (f Folder) HasPicture(name string) bool {
	return IsPictureName(name) && exists(f.filePath(name))
}

// SavePlace stores the way back to a comment in a new place file, and returns the file's name.
func (f Folder) SavePlace(place any) (string, error) {
	name := NewFileName("place", ".json")
	return name, f.ReplacePlace(name, place)
}

// ReplacePlace overwrites an existing place file.
func (f Folder) ReplacePlace(name string, place any) error { return save(f.filePath(name), place) }

// Places lists the names of the place files in the folder.
func (f Folder) Places() (names []string) {
	for _, entry := range entries(string(f)) {
		if isFileName(entry.Name()) && !IsPictureName(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// LoadPlace reads what [Folder.SavePlace] stored.
func LoadPlace[T any](f Folder, name string) (T, error) { return load[T](f.filePath(name)) }

// ShareFile links or copies a file into another review's folder.
func (f Folder) ShareFile(name string, to Folder) error {
	if os.MkdirAll(string(to), dirMode) == nil && os.Link(f.filePath(name), to.filePath(name)) == nil {
		return nil
	}
	content, err := f.ReadFile(name)
	if err != nil {
		return err
	}
	return to.WriteFile(name, content)
}

// RemoveFile deletes a picture or a place, if it is there.
func (f Folder) RemoveFile(name string) error { return remove(f.filePath(name)) }

// KeepOnlyFiles deletes every picture and place file that is not in names.
func (f Folder) KeepOnlyFiles(names []string) error {
	var err error
	for _, entry := range entries(string(f)) {
		if isFileName(entry.Name()) && !slices.Contains(names, entry.Name()) {
			err = errors.Join(err, f.RemoveFile(entry.Name()))
		}
	}
	return err
}

// KeepLatestFiles deletes all but the latest count files of a kind.
func (f Folder) KeepLatestFiles(kind string, count int) error {
	var paths []string
	for _, entry := range entries(string(f)) {
		if strings.HasPrefix(entry.Name(), kind+"-") {
			paths = append(paths, f.filePath(entry.Name()))
		}
	}
	if len(paths) <= count {
		return nil
	}
	slices.SortFunc(paths, func(a, b string) int { return modified(b).Compare(modified(a)) })
	var err error
	for _, path := range paths[count:] {
		err = errors.Join(err, remove(path))
	}
	return err
}

// PictureExtensions are the file extensions that a review's pictures may have.
var PictureExtensions = []string{".png", ".jpeg", ".gif", ".webp"}

// IsPictureName reports whether name is a picture's file name, with no path that could lead out of the folder.
func IsPictureName(name string) bool {
	return !strings.ContainsAny(name, "/\x00") && slices.Contains(PictureExtensions, filepath.Ext(name))
}

func isFileName(name string) bool {
	isPlace, _ := filepath.Match("place-*.json", name) // The pattern is valid, and * does not match a slash.
	return isPlace || IsPictureName(name)
}

// filePath returns the path of a picture or place file. An invalid name, such as one from a damaged file, cannot lead
// outside the folder.
func (f Folder) filePath(name string) string {
	if !isFileName(name) {
		name = "missing.png"
	}
	return filepath.Join(string(f), name)
}
