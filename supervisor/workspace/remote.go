package workspace

// Remote is a directory on another machine. Only the methods that take a context wait for that machine.
type Remote interface {
	Workspace
	// Linked reports whether the machine can be reached now.
	Linked() bool
	// Proxy is the address of a SOCKS5 server that connects as the machine would.
	Proxy() (string, error)
}
