// Package download installs Chrome for Testing where package locate looks for it.
//
// The folder holds one sub-folder for each version, and a link to the current version's program. Other processes see a
// new version only when that link changes.
package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"gloss/browser/locate"
)

const lockName = "lock"

// Installer keeps a folder's browser at Chrome's Stable version.
type Installer struct {
	Dir string
	// Mirror, if set, replaces Google's servers: the URL of an index, or of a folder that holds one.
	Mirror string
	// Check starts an unpacked program. If it returns an error, the program is not installed.
	Check func(ctx context.Context, program string) error
	// Progress is called when a transfer begins. total is the size in bytes (-1 if unknown), and done is how many were
	// downloaded earlier. The writer that it returns receives a copy of the data.
	Progress func(version string, done, total int64) io.Writer

	// Tests shorten these; zero means the default.
	retryPause, stallLimit time.Duration
}

// Result is the browser that is installed now.
type Result struct {
	Version string
	Program string
	// Downloaded is false if this version was already installed.
	Downloaded bool
}

// Install does nothing if Stable is installed. If it fails, the browser that was there is untouched.
func (in Installer) Install(ctx context.Context) (Result, error) {
	platform, err := platformOf(runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return Result{}, err
	}
	stable, err := in.findStable(ctx, platform)
	if err != nil {
		return Result{}, err
	}
	if err := os.MkdirAll(in.Dir, 0o700); err != nil {
		return Result{}, err
	}
	lock := flock.New(filepath.Join(in.Dir, lockName))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return Result{}, fmt.Errorf("waiting for another download to finish: %w", err)
	}
	defer lock.Close()

	target := filepath.Join(stable.version, platform.program)
	result := Result{Version: stable.version, Program: filepath.Join(in.Dir, target)}
	previous := in.installedVersion()
	if previous == stable.version {
		return result, nil
	}
	// The previous version stays for the windows that are still running it.
	if err := in.removeAllBut(previous); err != nil {
		return Result{}, err
	}
	if err := in.add(ctx, stable, platform); err != nil {
		return Result{}, err
	}
	result.Downloaded = true
	return result, renameio.Symlink(target, filepath.Join(in.Dir, locate.CurrentLink))
}

// add downloads, unpacks and checks a build in a temporary folder, and then moves it to the folder for its version.
func (in Installer) add(ctx context.Context, stable build, platform platform) error {
	work, err := os.MkdirTemp(in.Dir, "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	archive, err := os.OpenFile(filepath.Join(work, "chrome.zip"), os.O_CREATE|os.O_RDWR|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer archive.Close()

	unpacked := filepath.Join(work, "unpacked")
	err = in.retry(ctx, func() error {
		if err := in.fetch(ctx, stable, archive); err != nil {
			return err
		}
		err := unpack(archive.Name(), unpacked)
		if errors.Is(err, errCorrupt) {
			return transient{errors.Join(err, archive.Truncate(0), os.RemoveAll(unpacked))}
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("downloading %s: %w", stable.url.Redacted(), err)
	}

	program := filepath.Join(unpacked, platform.program)
	if _, err := os.Stat(program); err != nil {
		return fmt.Errorf("%s holds no %s", stable.url.Redacted(), platform.program)
	}
	if err := in.Check(ctx, program); err != nil {
		return fmt.Errorf("the download was not installed: %w", err)
	}
	return os.Rename(unpacked, filepath.Join(in.Dir, stable.version))
}

// installedVersion returns "" if the link is missing or does not point to a program.
func (in Installer) installedVersion() string {
	program, ok := locate.Downloaded(in.Dir)
	if !ok {
		return ""
	}
	inside, _ := filepath.Rel(in.Dir, program)
	version, _, _ := strings.Cut(inside, string(filepath.Separator))
	return version
}

// removeAllBut clears out other versions, and what an interrupted download left.
func (in Installer) removeAllBut(version string) error {
	entries, err := os.ReadDir(in.Dir)
	for _, entry := range entries {
		if name := entry.Name(); name != version && (isVersion(name) || strings.HasPrefix(name, "partial-")) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(in.Dir, name)))
		}
	}
	return err
}
