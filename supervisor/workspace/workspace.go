// Package workspace owns all that a session asks of the project's machine: its directory, its branch, its files and its servers.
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
	// Branch is the git branch that is checked out, the start of the commit's id where there is none, or "".
	Branch() string
	// Repository is the one whose logins the directory shares. It fails while that cannot be read.
	Repository() (home.Repository, error)
	// Stalled reports whether a read of the directory is being held up. None of these methods waits long for one.
	Stalled() bool
	// Dial connects to an address as that machine sees it.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
	// Search finds where elements and style rules are written. It fails if the answer does not come in time.
	Search(ctx context.Context, query search.Query) (search.Answer, error)
}

// Local is a session's directory on this machine.
func Local(who home.Identity) Workspace {
	const brief = 100 * time.Millisecond // for what is read again in a second
	return &local{
		dir:        who.Dir,
		deleted:    reading[bool]{patience: brief, read: func() bool { return isGone(who.Dir) }},
		branch:     reading[string]{patience: brief, read: who.Branch},
		repository: reading[home.Repository]{patience: stalledAfter, read: who.Repository},
	}
}

type local struct {
	dir        string
	deleted    reading[bool]
	branch     reading[string]
	repository reading[home.Repository]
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
	// A read that the system holds up cannot be cancelled, so it is left behind.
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
