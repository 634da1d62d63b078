package home

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// Format is the newest format version of the files that outlive a supervisor. For a change that an older Gloss would
// misread, raise it, and add a migration and test data.
const Format = 2

// Each kind of file is written with the format version in which it last changed.
const (
	reviewFormat = 2 // format 2 added the journal
	otherFormat  = 1
)

const (
	dirMode  = 0o700
	fileMode = 0o600
)

// UnreadableError is a stored file that is damaged, or from a newer Gloss.
type UnreadableError struct {
	Path   string
	Reason string
}

func (e *UnreadableError) Error() string { return e.Path + " " + e.Reason }

// stored wraps what is kept in a file with its format version.
type stored[T any] struct {
	Format int `json:"format"`
	Data   T   `json:"data"`
}

func save(path string, data any) error { return saveAs(otherFormat, path, data) }

func saveAs(format int, path string, data any) error {
	content, err := json.Marshal(stored[any]{format, data})
	if err != nil {
		return err
	}
	return writeDurably(path, content)
}

// load fails with [fs.ErrNotExist], an [UnreadableError], or the disk's own error.
func load[T any](path string) (T, error) {
	var file stored[*T]
	var none T
	content, err := os.ReadFile(path)
	if err != nil {
		return none, err
	}
	// Unmarshal continues after a value of the wrong type, so the format is known even if err is set.
	switch err := json.Unmarshal(content, &file); {
	case file.Format > Format:
		return none, &UnreadableError{path, fmt.Sprintf("is from a newer Gloss (format %d; this one reads %d): upgrade to open it", file.Format, Format)}
	case err != nil:
		return none, damaged(path, err)
	case file.Format < 1 || file.Data == nil:
		return none, damaged(path, errors.New("it has no format or no data"))
	}
	if checked, ok := any(file.Data).(interface{ Check() error }); ok {
		if err := checked.Check(); err != nil {
			return none, damaged(path, err)
		}
	}
	return *file.Data, nil
}

func damaged(path string, cause error) error {
	return &UnreadableError{path, fmt.Sprintf("is damaged (%v)", cause)}
}

// writeDurably replaces a file atomically, and returns once the change would survive a power cut.
func writeDurably(path string, content []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return err
	}
	if err := renameio.WriteFile(path, content, fileMode, renameio.WithTempDir(dir), renameio.WithStaticPermissions(fileMode)); err != nil {
		return err
	}
	syncDir(dir)
	return nil
}

// syncDir makes a new file's name durable. It ignores errors, because the file has already been written.
func syncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// writeJSON replaces a file atomically, without fsync. It is for files that are not needed after a reboot.
func writeJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), dirMode); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(append(content, '\n'))
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func readJSON[T any](path string) (T, error) {
	var value T
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &value)
	}
	return value, err
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// modified returns a file's modification time, or the zero time if the file does not exist.
func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// entries lists a folder. A folder that is missing or unreadable counts as empty.
func entries(dir string) []fs.DirEntry {
	list, _ := os.ReadDir(dir)
	return list
}

// idsIn lists the names of the .json files in a folder, without the extension.
func idsIn(dir string) []string {
	var ids []string
	for _, entry := range entries(dir) {
		if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok {
			ids = append(ids, id)
		}
	}
	return ids
}
