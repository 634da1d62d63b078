package workspace

// Decides which of a project's files may be read, and reads them.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"gloss/browser/panics"
	"gloss/sessions/home"
)

// The limits of one search. docs/context.md states them.
const (
	maxFileSize  = 1 << 20
	maxFiles     = 200_000
	maxTotalSize = 512 << 20
	searchLimit  = 6 * time.Second

	readers = 4
	// batchSize is how many files of one folder a reader takes at a time.
	batchSize = 256
)

var errTooMuch = errors.New("the project is too large to search")

// dependencies are the folders to skip in a project that does not use git.
var dependencies = []string{"node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__", "deps"}

// files is a [search.Files].
type files struct {
	who   home.Identity
	root  string
	inGit bool
}

func filesOf(who home.Identity) files {
	if root, inGit := who.WorkTree(); inGit {
		return files{who, root, true}
	}
	return files{who, who.Dir, false}
}

func (f files) Root() string { return f.root }

func (f files) Dir() string { return f.who.Dir }

func (f files) List(ctx context.Context, wanted func(string) bool) ([]string, error) {
	var names []string
	add := func(name string) error {
		if wanted(name) {
			names = append(names, name)
		}
		if len(names) > maxFiles {
			return errTooMuch
		}
		return ctx.Err()
	}
	list := f.walk
	if f.inGit {
		list = f.askGit
	}
	if err := list(ctx, add); err != nil {
		return nil, err
	}
	slices.Sort(names)
	return slices.Compact(names), nil // Git lists a file once for each side of a conflict.
}

func (f files) askGit(ctx context.Context, add func(string) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Disable fsmonitor, because a repository's configuration can use it to run any program.
	git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	git.Dir = f.root
	// The supervisor may have been started from a hook of another repository.
	git.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	output, err := git.StdoutPipe()
	if err == nil {
		err = git.Start()
	}
	if err != nil {
		return err
	}
	for names := bufio.NewReader(output); ; {
		name, end := names.ReadString(0)
		if end != nil {
			return git.Wait()
		}
		if err := add(name[:len(name)-1]); err != nil {
			stop()
			return errors.Join(err, git.Wait())
		}
	}
}

func (f files) walk(_ context.Context, add func(string) error) error {
	return fs.WalkDir(os.DirFS(f.root), ".", func(name string, entry fs.DirEntry, unreadable error) error {
		switch {
		case unreadable != nil:
			return fs.SkipDir
		case !entry.IsDir():
			return add(name)
		case name != "." && (entry.Name()[0] == '.' || slices.Contains(dependencies, entry.Name())):
			return fs.SkipDir
		}
		return nil
	})
}

func (f files) Read(ctx context.Context, names []string, visit func(string, []byte)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var total atomic.Int64
	batches := make(chan []string)
	var all sync.WaitGroup
	for range min(readers, len(names)) {
		all.Go(func() {
			var buffer bytes.Buffer
			for batch := range batches {
				panics.Logged(func() {
					f.readBatch(ctx, batch, &buffer, func(name string, content []byte) {
						if total.Add(int64(len(content))) > maxTotalSize {
							stop(errTooMuch)
						}
						visit(name, content)
					})
				})()
			}
		})
	}
	for len(names) > 0 && ctx.Err() == nil {
		count := 1
		for folder := path.Dir(names[0]); count < min(len(names), batchSize) && path.Dir(names[count]) == folder; {
			count++
		}
		batches <- names[:count]
		names = names[count:]
	}
	close(batches)
	all.Wait()
	return context.Cause(ctx)
}

// readBatch reads files of one folder. It follows no symbolic links, because even a link inside the project could lead
// to a file that git ignores.
func (f files) readBatch(ctx context.Context, names []string, buffer *bytes.Buffer, visit func(string, []byte)) {
	const flags = unix.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK | unix.O_CLOEXEC // Opening a pipe would block.
	folder, err := unix.Open(f.root, flags|unix.O_DIRECTORY, 0)
	if err != nil {
		return
	}
	for step := range strings.SplitSeq(path.Dir(names[0]), "/") {
		next, err := unix.Openat(folder, step, flags|unix.O_DIRECTORY, 0)
		unix.Close(folder)
		if folder = next; err != nil {
			return
		}
	}
	defer unix.Close(folder)
	for _, name := range names {
		if ctx.Err() != nil {
			return
		}
		if file, err := unix.Openat(folder, path.Base(name), flags, 0); err == nil && readRegular(file, buffer) {
			visit(name, buffer.Bytes())
		}
	}
}

// readRegular reads a regular file into buffer, and closes it. It avoids os.File, whose setup costs more than reading a
// small file.
func readRegular(file int, buffer *bytes.Buffer) bool {
	defer unix.Close(file)
	var info unix.Stat_t
	if unix.Fstat(file, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFREG || info.Size > maxFileSize {
		return false
	}
	buffer.Reset()
	buffer.Grow(int(info.Size))
	room := buffer.AvailableBuffer()[:info.Size]
	count, err := unix.Read(file, room)
	buffer.Write(room[:max(count, 0)])
	return err == nil && count == len(room)
}
