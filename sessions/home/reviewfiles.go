package home

// The files beside a review: pictures, and the way back to each comment's place.

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// NewFileName is a name that no other file has: kind, a random part, and ext with its dot.
func NewFileName(kind, ext string) string { return kind + "-" + NewName()[:8] + ext }

// WriteFile stores a picture or a place under its name.
func (f Folder) WriteFile(name string, content []byte) error {
	return writeDurably(f.filePath(name), content)
}

// ReadFile reads a picture or a place by its name.
func (f Folder) ReadFile(name string) ([]byte, error) { return os.ReadFile(f.filePath(name)) }

// OpenFile is [Folder.ReadFile] for reading in pieces.
func (f Folder) OpenFile(name string) (*os.File, error) { return os.Open(f.filePath(name)) }

// HasPicture reports whether a name is that of a picture here.
func (f Folder) HasPicture(name string) bool {
	return IsPictureName(name) && exists(f.filePath(name))
}

// SavePlace stores the way back to a comment's place, and gives the file's name.
func (f Folder) SavePlace(place any) (string, error) {
	name := NewFileName("place", ".json")
	return name, f.ReplacePlace(name, place)
}

// ReplacePlace stores a way back under the name of an earlier one.
func (f Folder) ReplacePlace(name string, place any) error { return save(f.filePath(name), place) }

// Places names the ways back that are stored here.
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

// ShareFile gives another review's folder the file too.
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

// KeepOnlyFiles deletes every other picture and place.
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

// PictureExtensions are those of the pictures in a review's folder.
var PictureExtensions = []string{".png", ".jpeg", ".gif", ".webp"}

// IsPictureName reports whether a name can only mean a picture in a review's own folder.
func IsPictureName(name string) bool {
	return !strings.ContainsAny(name, "/\x00") && slices.Contains(PictureExtensions, filepath.Ext(name))
}

func isFileName(name string) bool {
	isPlace, _ := filepath.Match("place-*.json", name) // The pattern is sound, and its * takes no slash.
	return isPlace || IsPictureName(name)
}

// filePath keeps a name from a damaged file inside the folder.
func (f Folder) filePath(name string) string {
	if !isFileName(name) {
		name = "missing.png"
	}
	return filepath.Join(string(f), name)
}
