package socks

import "net"

// fromThisUser accepts every loopback connection, because macOS has no public API to find a TCP socket's owner.
// docs/remote.md states this limit.
func fromThisUser(net.Conn) bool { return true }
