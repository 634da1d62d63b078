// Package logs owns the rotating logs under GLOSS_HOME. Nothing secret goes
// into one: no token, cookie, query string or comment.
package logs

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"sync"

	"github.com/rs/zerolog"

	"gloss/browser/redact"
)

// maxSize is the size at which a log is renamed to <name>.1, replacing the previous file of that name.
const maxSize = 1 << 20

// Log is a logger and its file.
type Log struct {
	zerolog.Logger
	file *rotatingFile
}

// Open appends to the log at path. If the file cannot be written, lines are dropped without an error.
func Open(path string) *Log {
	file := &rotatingFile{path: path}
	return &Log{Logger: zerolog.New(file).With().Timestamp().Logger(), file: file}
}

// Close drops any later lines.
func (l *Log) Close() {
	l.file.mu.Lock()
	defer l.file.mu.Unlock()
	l.file.closed = true
	l.file.closeLocked()
}

// Page returns an address without the parts that can hold a secret.
func Page(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return redact.URL((&url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path}).String())
}

// rotatingFile is a log file of bounded size. lumberjack would leave a goroutine behind for every session's log.
type rotatingFile struct {
	path string

	mu     sync.Mutex
	file   *os.File
	size   int64
	closed bool
}

func (r *rotatingFile) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && r.prepareLocked() == nil {
		written, _ := r.file.Write(line) // zerolog would print the error to stderr, for every line.
		r.size += int64(written)
	}
	return len(line), nil
}

func (r *rotatingFile) prepareLocked() error {
	if r.file == nil {
		if info, err := os.Stat(r.path); err == nil {
			r.size = info.Size()
		}
	}
	if r.size >= maxSize {
		r.closeLocked()
		if err := os.Rename(r.path, r.path+".1"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		r.size = 0
	}
	if r.file != nil {
		return nil
	}
	var err error
	r.file, err = os.OpenFile(r.path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	return err
}

func (r *rotatingFile) closeLocked() {
	if r.file != nil {
		_ = r.file.Close() // Every line has been written.
		r.file = nil
	}
}
