package machines

import (
	"context"
	"net"
	"time"

	"gloss/browser"
	"gloss/browser/inspect/search"
	"gloss/sessions/home"
	"gloss/supervisor/link"
	"gloss/supervisor/workspace"
)

// searchLimit is longer than the other machine's own timeout for a search.
const searchLimit = 10 * time.Second

// remoteWorkspace is a directory on another machine. It reads nothing on this one.
type remoteWorkspace struct {
	who     home.Identity
	machine *machine
}

// Callers find both interfaces by type assertion. If the first assertion failed, a session's pages would use the desktop's network.
var (
	_ browser.RemoteProject = remoteWorkspace{}
	_ workspace.Remote      = remoteWorkspace{}
)

func (w remoteWorkspace) Dir() string { return w.who.Dir }

func (w remoteWorkspace) Deleted() bool { return w.machine.directory(w.who.ID()).Deleted }

func (w remoteWorkspace) Branch() string { return w.machine.directory(w.who.ID()).Branch }

func (w remoteWorkspace) Repository() (home.Repository, error) { return w.who.Repository(), nil }

func (remoteWorkspace) Stalled() bool { return false }

func (w remoteWorkspace) Linked() bool { return w.machine.currentLink() != nil }

func (w remoteWorkspace) Proxy() (string, error) { return w.machine.proxyAddress() }

func (w remoteWorkspace) Dial(ctx context.Context, _, address string) (net.Conn, error) {
	return w.machine.dial(ctx, address)
}

func (w remoteWorkspace) Search(ctx context.Context, query search.Query) (search.Answer, error) {
	current := w.machine.currentLink()
	if current == nil {
		return search.Answer{}, errUnlinked
	}
	ctx, cancel := context.WithTimeout(ctx, searchLimit)
	defer cancel()
	stream, answer, err := link.Open[search.Answer](ctx, current.Link, link.Search, link.SearchRequest{Dir: w.who.Dir, Query: query})
	if err == nil {
		stream.Close()
	}
	return answer, err
}
