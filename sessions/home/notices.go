package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// AddNotice saves a line for the session's next `open` or `wait` to print. It is for events that happen while no
// command is running.
func (h Home) AddNotice(id, notice string) error {
	if err := os.MkdirAll(h.path("notices"), dirMode); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path("notices", id), os.O_CREATE|os.O_APPEND|os.O_WRONLY, fileMode)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, strings.ReplaceAll(notice, "\n", " "))
	return errors.Join(err, file.Close())
}

// TakeNotices returns a session's notices, and deletes them.
func (h Home) TakeNotices(id string) []string {
	content, err := os.ReadFile(h.path("notices", id))
	if err != nil {
		return nil
	}
	_ = remove(h.path("notices", id)) // At worst they are printed twice.
	return strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
}

// setAsideIfUnreadable moves path to the set-aside folder and adds a notice, if err is an [UnreadableError]. Files in
// that folder are never overwritten or pruned. It returns err, or a different error if the move failed.
func (h Home) setAsideIfUnreadable(id, path string, err error) error {
	unreadable, ok := errors.AsType[*UnreadableError](err)
	if !ok {
		return err
	}
	aside := h.path("set-aside", id+"-"+NewName(), filepath.Base(path))
	failure := os.MkdirAll(filepath.Dir(aside), dirMode)
	if failure == nil {
		failure = os.Rename(path, aside)
	}
	if failure != nil {
		return fmt.Errorf("%s, and could not be set aside: %w", unreadable.Error(), failure)
	}
	return errors.Join(err, h.AddNotice(id, fmt.Sprintf("%v; it has been set aside, unchanged, at %s", err, aside)))
}

// WasSetAside reports whether err means that an unreadable file was moved to the set-aside folder.
func WasSetAside(err error) bool {
	_, ok := errors.AsType[*UnreadableError](err)
	return ok
}
