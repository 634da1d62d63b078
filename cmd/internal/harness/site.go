package harness

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Pages maps paths to their text. A path with no extension is HTML, and gets a doctype.
type Pages map[string]string

// Site is a dev server on loopback, whose pages a test can edit as an agent would.
type Site struct {
	URL  string // such as http://localhost:4321, with no slash
	Port int

	server   *httptest.Server
	tls      bool
	header   http.Header
	fallback http.Handler

	mu     sync.Mutex
	routes map[string]http.HandlerFunc
	hits   map[string]int
	writes []string
}

// SiteOption changes how a site is served.
type SiteOption func(*Site)

// TLS serves HTTPS with a self-signed certificate.
func TLS() SiteOption { return func(s *Site) { s.tls = true } }

// Header adds a header to every response.
func Header(name, value string) SiteOption { return func(s *Site) { s.header.Add(name, value) } }

// OnPort chooses the port: see [FreePort].
func OnPort(port int) SiteOption { return func(s *Site) { s.Port = port } }

// Otherwise handles every path that has no page, with an [http.FileServer] for instance.
func Otherwise(handler http.Handler) SiteOption { return func(s *Site) { s.fallback = handler } }

// Serve serves pages until the test ends.
func Serve(t T, pages Pages, options ...SiteOption) *Site {
	t.Helper()
	s := &Site{
		header:   http.Header{"Cache-Control": {"no-store"}},
		fallback: http.NotFoundHandler(),
		routes:   map[string]http.HandlerFunc{"/favicon.ico": func(http.ResponseWriter, *http.Request) {}},
		hits:     map[string]int{},
	}
	for _, option := range options {
		option(s)
	}
	for path, text := range pages {
		s.Set(path, text)
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", s.Port))
	Must(t, err)
	s.Port = listener.Addr().(*net.TCPAddr).Port
	s.server = &httptest.Server{Listener: listener, Config: &http.Server{
		Handler:  http.HandlerFunc(s.serve),
		ErrorLog: log.New(io.Discard, "", 0), // Chromium drops its first handshake with an unknown certificate.
	}}
	if s.tls {
		s.server.StartTLS()
	} else {
		s.server.Start()
	}
	s.URL = strings.Replace(s.server.URL, "127.0.0.1", "localhost", 1)
	t.Cleanup(s.Stop)
	return s
}

// CrossSiteURL reaches the same pages by a name that Chromium counts as another site.
func (s *Site) CrossSiteURL() string { return s.server.URL }

// Set adds or replaces a page.
func (s *Site) Set(at, text string) {
	kind := mime.TypeByExtension(path.Ext(at))
	if kind == "" {
		kind, text = "text/html; charset=utf-8", "<!doctype html>"+text
	}
	s.Handle(at, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		fmt.Fprint(w, text)
	})
}

// Handle adds or replaces a path's handler.
func (s *Site) Handle(at string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[at] = handler
}

// NeverAnswer holds a request until the browser gives up or the site stops.
func NeverAnswer(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// Hits counts the requests for a path so far.
func (s *Site) Hits(at string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hits[at]
}

// Writes lists the requests so far that were not a GET, HEAD or OPTIONS, each as "POST /path".
func (s *Site) Writes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.writes)
}

// Stop takes the server down, in the middle of any requests.
func (s *Site) Stop() { s.server.Config.Close() }

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.hits[r.URL.Path]++
	if r.Method != http.MethodGet && r.Method != http.MethodHead && r.Method != http.MethodOptions {
		s.writes = append(s.writes, r.Method+" "+r.URL.Path)
	}
	handler := s.routes[r.URL.Path]
	s.mu.Unlock()
	for name, values := range s.header {
		w.Header()[name] = values
	}
	if handler == nil {
		handler = s.fallback.ServeHTTP
	}
	handler(w, r)
}

// FreePort is a port on which nothing listens. It is below the system's ephemeral port range, so it should stay free.
func FreePort(t T) int {
	t.Helper()
	port, err := freePort()
	Must(t, err)
	return port
}

// Ports are tried in order, so that no two tests get the same one. The start is random, to avoid other test processes.
var (
	portOffset = rand.IntN(portCount)
	portsTried atomic.Int32
)

const lowestPort, portCount = 12000, 20000

func freePort() (port int, err error) {
	for range 100 {
		port = lowestPort + (portOffset+int(portsTried.Add(1)))%portCount
		var listener net.Listener
		if listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, err
}
