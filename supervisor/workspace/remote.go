package workspace

// Remote is a directory on another machine. Only the methods that take a context wait for that machine.
type Remote interface {
	Workspace
	// Linked reports whether the machine can be reached now.
	Linked() bool
	// Proxy returns the address of a SOCKS5 server whose connections are made from that machine.
	Proxy() (string, error)
}
