package socks

import "net"

// fromThisUser lets anyone on loopback in: macOS has no public way to ask whose a TCP socket is. docs/remote.md says so.
func fromThisUser(net.Conn) bool { return true }
