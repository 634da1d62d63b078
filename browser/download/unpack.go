package download

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// largestBrowser limits the size of an archive and of its contents. It is several times the size of a real browser.
const largestBrowser = 2 << 30

const longestLink = 4096

// errCorrupt means that the zip is malformed or fails its own checksums. The index publishes no checksums.
var errCorrupt = errors.New("the archive is corrupt")

// unpack extracts a zip into a new dir that only this user can read. It writes nothing outside dir, and rejects links
// that lead outside.
func unpack(archive, dir string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return asCorrupt(err)
	}
	defer reader.Close()
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	room := uint64(largestBrowser)
	for _, entry := range reader.File {
		if !filepath.IsLocal(entry.Name) {
			return unsafeEntry(entry)
		}
		if entry.UncompressedSize64 > room { // the zip reader enforces each entry's stated size
			return errors.New("the archive is too large to be a browser")
		}
		room -= entry.UncompressedSize64
		if err := extract(root, entry); err != nil {
			return asCorrupt(err)
		}
	}
	// Check links last, because a link may lead through other entries.
	for _, entry := range reader.File {
		if _, err := root.Stat(entry.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return unsafeEntry(entry)
		}
	}
	return nil
}

func extract(root *os.Root, entry *zip.File) error {
	name, mode := filepath.Clean(entry.Name), entry.Mode()
	if mode.IsDir() {
		return root.MkdirAll(name, 0o700)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()

	if mode&fs.ModeSymlink != 0 { // macOS frameworks need their symbolic links
		target, err := io.ReadAll(io.LimitReader(content, longestLink))
		if err != nil {
			return err
		}
		return root.Symlink(string(target), name)
	}
	file, err := root.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600|mode&0o100)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

func unsafeEntry(entry *zip.File) error {
	return fmt.Errorf("the archive is unsafe: %q leads outside it", entry.Name)
}

// asCorrupt wraps any error except a file system error in errCorrupt.
func asCorrupt(err error) error {
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) {
		return err
	}
	return fmt.Errorf("%w: %w", errCorrupt, err)
}
