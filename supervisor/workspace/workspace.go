// Package workspace gives a session access to the project's machine: its directory, its branch, its files and its servers.
package workspace

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"time"

	"gloss/browser/inspect/search"
	"gloss/browser/panics"
	"gloss/sessions/home"
)

// Workspace is a project's directory, on whichever machine that is.
type Workspace interface {
	// Dir is the directory's real path. Source files are named relative to it.
	Dir() string
	// Deleted reports whether the directory is known to be gone.
	Deleted() bool
	// Branch is the git branch that is checked out, the short commit id for a detached HEAD, or "".
	Branch() string
	// Repository is the repository whose logins the directory shares. It fails until the directory can be read.
	Repository() (home.Repository, error)
	// Stalled reports whether a read of the directory is blocked. None of these methods waits long for such a read.
	Stalled() bool
	// Dial connects to an address as that machine sees it.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
	// Search finds where elements and style rules are written. It fails if the answer does not come in time.
	Search(ctx context.Context, query search.Query) (search.Answer, error)
}

// Local is a session's directory on this machine.
func Local(who home.Identity) Workspace {
	const brief = 100 * time.Millisecond // for values that are polled every second
	return &local{
		dir:        who.Dir,
		deleted:    cachedRead[bool]{timeout: brief, read: func() bool { return isGone(who.Dir) }},
		branch:     cachedRead[string]{timeout: brief, read: who.Branch},
		repository: cachedRead[home.Repository]{timeout: stalledAfter, read: who.Repository},
	}
}

type local struct {
	dir        string
	deleted    cachedRead[bool]
	branch     cachedRead[string]
	repository cachedRead[home.Repository]
}

func isGone(dir string) bool {
	_, err := os.Stat(dir)
	return errors.Is(err, fs.ErrNotExist)
}

func (l *local) Dir() string { return l.dir }

func (l *local) Deleted() bool {
	deleted, _ := l.deleted.get()
	return deleted
}

func (l *local) Branch() string {
	branch, _ := l.branch.get()
	return branch
}

func (l *local) Repository() (home.Repository, error) {
	repository, known := l.repository.get()
	if !known {
		return repository, StalledError(l.dir)
	}
	return repository, nil
}

func (l *local) Stalled() bool {
	return l.deleted.stalled() || l.branch.stalled() || l.repository.stalled()
}

func (*local) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}

func (l *local) Search(ctx context.Context, query search.Query) (search.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, searchLimit)
	defer cancel()
	// A blocked read cannot be cancelled, so on timeout its goroutine is abandoned.
	answered := make(chan search.Answer, 1)
	go func() {
		defer close(answered)
		panics.Logged(func() { answered <- search.Run(ctx, filesOf(home.Identity{Dir: l.dir}), query) })()
	}()
	select {
	case answer := <-answered:
		return answer, nil
	case <-ctx.Done():
		return search.Answer{}, ctx.Err()
	}
}
