package browser

// Reading and restoring IndexedDB, where Firebase and others keep a login. databases.js is the other end.

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

//go:embed databases.js
var databasesSource string

// Databases maps an origin to its small IndexedDB databases, by name. Only databases.js reads their texts.
type Databases = map[string]map[string]string

// databases mirrors IndexedDB. Events say only that an origin's has changed, so it is read again when next wanted.
type databases struct {
	reading sync.Mutex          // held throughout a refresh, so that an older reading never replaces a newer
	unkept  map[string][]string // by origin, guarded by reading: those too large or odd to keep, which are not read again

	mu     sync.Mutex
	mirror Databases
	stale  map[string]bool
}

// DatabaseLimit says which databases are too large to copy.
type DatabaseLimit struct {
	Records int `json:"records"` // in any one store
	Length  int `json:"length"`  // of its text
}

// loginLimit is small because a login is. A larger database is a cache or the app's own data.
var loginLimit = DatabaseLimit{Records: 500, Length: 256 << 10}

// databasesFunction is the script as an expression.
func databasesFunction() string { return strings.TrimSuffix(strings.TrimSpace(databasesSource), ";") }

// databasesRequest is the script's parameter.
type databasesRequest struct {
	Origin    string            `json:"origin"`
	Databases map[string]string `json:"databases,omitempty"`
	Skip      []string          `json:"skip,omitempty"`
	Limit     DatabaseLimit     `json:"limit"`
}

func (r databasesRequest) text() string {
	text, _ := json.Marshal(r) // Strings and numbers always can be.
	return string(text)
}

// DatabaseCopy is one origin's IndexedDB.
type DatabaseCopy struct {
	// Texts are the databases, by name.
	Texts map[string]string
	// Skipped names those that are too large or hold what cannot be copied, such as a Blob.
	Skipped []string
}

// CopyDatabases reads the IndexedDB of the origin that the tab shows. It does not try again those that the last copy skipped.
func (t *Tab) CopyDatabases(ctx context.Context, origin string, last DatabaseCopy, limit DatabaseLimit) (DatabaseCopy, error) {
	known := map[string]string{} // One that is still being restored is not listed yet.
	for name := range last.Texts {
		known[name] = ""
	}
	answer, err := t.Evaluate(ctx, databasesFunction(), "read", databasesRequest{origin, known, last.Skipped, limit}.text())
	if err != nil {
		return last, err
	}
	copied := DatabaseCopy{Skipped: slices.Clone(last.Skipped)}
	if err := json.Unmarshal([]byte(answer), &copied.Texts); err != nil {
		return last, err
	}
	for name, text := range copied.Texts {
		if text == "" {
			delete(copied.Texts, name)
			copied.Skipped = append(copied.Skipped, name)
		}
	}
	return copied, nil
}

// ChangedDatabases is the origin whose IndexedDB has changed, if that is what a tab's event says.
func ChangedDatabases(event devtools.Event) (origin string, ok bool) {
	var change struct{ StorageKey string }
	ok = strings.HasPrefix(event.Method, "Storage.indexedDB") && event.DecodeParams(&change)
	return strings.TrimSuffix(change.StorageKey, "/"), ok
}

// watchDatabases asks for those events. Asking twice for an origin does no harm.
func (t *Tab) watchDatabases(origin string) {
	if isWeb(origin) {
		t.session.Send(proto.StorageTrackIndexedDBForStorageKey{StorageKey: origin + "/"})
	}
}

// databasesSeedKey names an origin's seed. It stays until the databases have been read back, since a page that leaves at once cuts the filling short.
func databasesSeedKey(origin string) string { return "IndexedDB " + origin }

// restoreDatabases has an origin's databases filled before its first page can open them.
func (t *Tab) restoreDatabases(ctx context.Context, origin string, texts map[string]string) {
	d := &t.context.databases
	d.mu.Lock()
	d.mirror = setKey(d.mirror, origin, maps.Clone(texts))
	d.mu.Unlock()
	request, _ := json.Marshal(databasesRequest{Origin: origin, Databases: texts}.text()) // A string always can be.
	t.context.storage.addSeed(ctx, t, databasesSeedKey(origin), "("+databasesFunction()+`)("restore",`+string(request)+").catch(() => {})")
}

func (d *databases) markStale(origin string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if isWeb(origin) {
		d.stale = setKey(d.stale, origin, true)
	}
}

func (d *databases) onEvent(event devtools.Event) {
	if origin, ok := ChangedDatabases(event); ok {
		d.markStale(origin)
	}
}

// Databases are those of each origin seen in a top frame since [Context.WatchStorage], or restored.
// Where no tab shows an origin now, or its page does not answer before ctx ends, they are as last read.
func (c *Context) Databases(ctx context.Context) Databases {
	d := &c.databases
	d.reading.Lock()
	defer d.reading.Unlock()
	for _, tab := range c.Tabs() {
		if state := tab.state(); !state.failed && !state.dialog {
			d.refresh(ctx, tab, OriginOf(state.url))
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.mirror) // An origin's map is replaced, and never changed.
}

func (d *databases) refresh(ctx context.Context, tab *Tab, origin string) {
	d.mu.Lock()
	stale, known := d.stale[origin], d.mirror[origin]
	delete(d.stale, origin)
	d.mu.Unlock()
	if !stale {
		return
	}
	copied, err := tab.CopyDatabases(ctx, origin, DatabaseCopy{known, d.unkept[origin]}, loginLimit)
	if err != nil {
		d.markStale(origin)
		return
	}
	d.unkept = setKey(d.unkept, origin, copied.Skipped)
	tab.context.storage.dropSeed(databasesSeedKey(origin))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mirror = setKey(d.mirror, origin, copied.Texts)
}
