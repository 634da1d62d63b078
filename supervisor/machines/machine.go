package machines

// One machine: its current link, its proxy, and the last reported state of its directories.

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"gloss/httpapi"
	"gloss/sessions/home"
	"gloss/supervisor/link"
	"gloss/supervisor/socks"
)

var (
	errStopping = httpapi.Errorf(http.StatusServiceUnavailable, "the desktop's supervisor is stopping: try again in a moment")
	errUnlinked = errors.New("the link to the project's machine is down")
)

// machine outlives its links, so that reconnecting does not reset its limits or change its proxy's address.
type machine struct {
	home.Machine
	limits *limits

	mu          sync.Mutex
	current     *attachment // nil while the link is down
	proxy       *socks.Server
	directories map[string]link.Directory // by the desktop's id
	closed      bool
}

// attachment is one link.
type attachment struct {
	*link.Link
	home.AttachRequest
	name    string      // the attach request's name
	serving atomic.Bool // commands on that machine can use the link
}

// serve makes attachment a the machine's current link, replacing any other, and answers its calls until the link ends.
func (m *machine) serve(a *attachment, endpoints http.Handler) error {
	defer a.Close()
	m.mu.Lock()
	earlier, closed := m.current, m.closed
	m.current = a
	m.mu.Unlock()
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.current == a {
			m.current = nil
		}
	}()
	if closed {
		return errStopping
	}

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute) // The relay may have to wait for an earlier relay to exit.
	defer cancel()
	stream, _, err := link.Open[struct{}](ctx, a.Link, link.CallEndpoints, nil)
	// Close the earlier link only now. Its relay must first learn that it is replaced, or its `gloss attach` would reconnect.
	if earlier != nil {
		earlier.Close()
	}
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler: endpoints, Protocols: new(http.Protocols), HTTP2: &http.HTTP2Config{MaxConcurrentStreams: 2 * maxCalls},
		MaxHeaderBytes: 32 << 10, ReadHeaderTimeout: 20 * time.Second, ErrorLog: log.New(io.Discard, "", 0),
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				a.Close()
			}
		},
	}
	server.Protocols.SetUnencryptedHTTP2(true)
	_ = server.Serve(&oneConnection{stream, a.Closed(), false}) // It ends with the link.
	return nil
}

// oneConnection is a listener that accepts a single stream.
type oneConnection struct {
	stream net.Conn
	closed <-chan struct{}
	given  bool
}

func (l *oneConnection) Accept() (net.Conn, error) {
	if !l.given {
		l.given = true
		return l.stream, nil
	}
	<-l.closed
	return nil, net.ErrClosed
}

func (l *oneConnection) Close() error   { return nil }
func (l *oneConnection) Addr() net.Addr { return l.stream.LocalAddr() }

func (m *machine) currentLink() *attachment {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.current
}

// dial connects through the link. Without a link it fails, and never connects from the desktop instead.
func (m *machine) dial(ctx context.Context, address string) (net.Conn, error) {
	current := m.currentLink()
	if current == nil {
		return nil, errUnlinked
	}
	stream, _, err := link.Open[struct{}](ctx, current.Link, link.Dial, address)
	return stream, err
}

// proxyAddress returns the proxy's address, and starts the proxy on first use.
func (m *machine) proxyAddress() (address string, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return "", errStopping
	}
	if m.proxy == nil {
		if m.proxy, err = socks.Listen(m.dial); err != nil {
			return "", err
		}
	}
	return m.proxy.Address(), nil
}

func (m *machine) directory(id string) link.Directory {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.directories[id]
}

func (m *machine) setDirectory(id string, directory link.Directory) {
	directory.Branch = shorten(directory.Branch, maxBranch)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.directories[id] = directory
}

func (m *machine) close() {
	m.mu.Lock()
	m.closed = true
	current, proxy := m.current, m.proxy
	m.mu.Unlock()
	if current != nil {
		current.Close()
	}
	if proxy != nil {
		proxy.Close()
	}
}
