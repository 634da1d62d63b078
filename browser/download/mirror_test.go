package download

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// mirror serves an index in Google's format, and one archive.
type mirror struct {
	*httptest.Server
	platform platform

	mu      sync.Mutex
	version string
	archive []byte
	faults  []fault  // how the next requests for the archive go wrong
	ranges  []string // the Range header of each request for it
}

type fault func(w http.ResponseWriter, r *http.Request, archive []byte)

func newMirror(t *testing.T) *mirror {
	t.Helper()
	platform, err := platformOf(runtime.GOOS, runtime.GOARCH)
	if err != nil {
		t.Fatal(err)
	}
	m := &mirror{platform: platform}
	m.publish(t, "156.0.8078.73")
	m.Server = httptest.NewServer(m)
	t.Cleanup(m.Close)
	return m
}

// publish makes Stable a build whose program holds its version, with any further entries.
func (m *mirror) publish(t *testing.T, version string, more ...entry) {
	t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.version = version
	m.archive = zipOf(t, append([]entry{{m.platform.program, 0o755, "program " + version}}, more...))
}

func (m *mirror) requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.ranges
}

func (m *mirror) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	version, archive, serve := m.version, m.archive, fault(serveWhole)
	archivePath := fmt.Sprintf("%s/%s/chrome-%[2]s.zip", version, m.platform.name)
	if r.URL.Path == "/cft/"+archivePath {
		m.ranges = append(m.ranges, r.Header.Get("Range"))
		if len(m.faults) > 0 {
			serve, m.faults = m.faults[0], m.faults[1:]
		}
	}
	m.mu.Unlock()

	switch r.URL.Path {
	case "/cft/" + indexName:
		fmt.Fprintf(w, `{"timestamp": "2026-12-01T00:00:00.000Z", "channels": {
			"Stable": {"channel": "Stable", "version": %q, "revision": "1", "downloads": {
				"chrome": [{"platform": "win64", "url": "win64.zip"}, {"platform": %q, "url": %q}],
				"chromedriver": [{"platform": %[2]q, "url": "chromedriver.zip"}]}},
			"Beta": {"channel": "Beta", "version": "999.0.0.0", "downloads": {}}}}`,
			version, m.platform.name, m.URL+"/cft/"+archivePath)
	case "/cft/" + archivePath:
		serve(w, r, archive)
	default:
		http.NotFound(w, r)
	}
}

func serveWhole(w http.ResponseWriter, r *http.Request, archive []byte) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(archive))
}

const cutAt = 100

func cutOff(w http.ResponseWriter, _ *http.Request, archive []byte) {
	w.Header().Set("Content-Length", fmt.Sprint(len(archive)))
	_, _ = w.Write(archive[:cutAt])
}

func stall(w http.ResponseWriter, r *http.Request, archive []byte) {
	cutOff(w, r, archive)
	_ = http.NewResponseController(w).Flush()
	<-r.Context().Done()
}

func ignoreRange(w http.ResponseWriter, _ *http.Request, archive []byte) { _, _ = w.Write(archive) }

func flipBytes(w http.ResponseWriter, r *http.Request, archive []byte) {
	serveWhole(w, r, bytes.Replace(archive, []byte("program"), []byte("damaged"), 1))
}

func sendLoginPage(w http.ResponseWriter, r *http.Request, _ []byte) {
	serveWhole(w, r, []byte("<h1>Sign in to this network</h1>"))
}

func answer(status int) fault {
	return func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(status) }
}

func (m *mirror) installer(t *testing.T) Installer {
	return Installer{
		Dir:        filepath.Join(t.TempDir(), "chromium"),
		Mirror:     m.URL + "/cft",
		Check:      func(context.Context, string) error { return nil },
		Progress:   func(string, int64, int64) io.Writer { return io.Discard },
		retryPause: time.Millisecond,
	}
}

type entry struct {
	name    string
	mode    fs.FileMode
	content string
}

func link(name, target string) entry { return entry{name, fs.ModeSymlink | 0o755, target} }

func zipOf(t *testing.T, entries []entry) []byte {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name}
		header.SetMode(e.mode)
		w, err := writer.CreateHeader(header)
		if err == nil {
			_, err = io.Copy(w, strings.NewReader(e.content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}
