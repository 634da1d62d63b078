package home

import (
	"errors"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
)

// withLock waits for the file lock of this name, and holds it while do runs.
func (h Home) withLock(name string, do func() error) error {
	lock := h.flock(name)
	switch err := lock.Lock(); {
	case errors.Is(err, fs.ErrNotExist):
		return do() // The home folder does not exist, so there is no file to guard.
	case err != nil:
		return err
	}
	return errors.Join(do(), lock.Unlock())
}

func (h Home) flock(name string, options ...flock.Option) *flock.Flock {
	return flock.New(h.path(name), append(options, flock.SetPermissions(fileMode))...)
}

// lockedFileIsGone reports whether a held lock's file has been deleted, renamed or replaced.
func lockedFileIsGone(lock *flock.Flock) bool {
	held, err := lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(lock.Path())
	return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(held, named)
}
