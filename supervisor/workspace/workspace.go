// Package workspace owns all that a session asks of the project's machine: its directory, its branch and its servers.
package workspace

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"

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
	// Dial connects to an address as that machine sees it.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
}

// Local is a session's directory on this machine.
func Local(who home.Identity) Workspace { return local{who} }

type local struct{ who home.Identity }

func (l local) Dir() string { return l.who.Dir }

func (l local) Deleted() bool {
	_, err := os.Stat(l.who.Dir)
	return errors.Is(err, fs.ErrNotExist)
}

func (l local) Branch() string { return l.who.Branch() }

func (local) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}
