package session

import (
	"context"
	"net"
)

// localProject is a [browser.Project] in a directory of this machine.
type localProject string

func (p localProject) Dir() string { return string(p) }

func (localProject) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}
