package browser

// Reads and restores IndexedDB, where Firebase and others keep a login. databases.js is the part that runs in the page.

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

// Databases maps an origin to its small IndexedDB databases, by name. Each database is serialized as text that only
// databases.js parses.
type Databases = map[string]map[string]string

// databases keeps a copy of IndexedDB. Events only say which origin's data changed, so that origin is marked stale and
// read again on the next request.
type databases struct {
	reading sync.Mutex          // held throughout a refresh, so that older data never replaces newer data
	skipped map[string][]string // by origin, guarded by reading: databases that cannot be copied, and are not read again

	mu     sync.Mutex
	mirror Databases
	stale  map[string]bool
}

// DatabaseLimit says which databases are too large to copy.
type DatabaseLimit struct {
	Records int `json:"records"` // in any one store
	Length  int `json:"length"`  // of the serialized database
}

// loginLimit is small because logins are small. A larger database is a cache or the app's own data.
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
	text, _ := json.Marshal(r) // Marshalling strings and numbers cannot fail.
	return string(text)
}

// DatabaseCopy is one origin's IndexedDB.
type DatabaseCopy struct {
	// Texts holds the serialized databases, by name.
	Texts map[string]string
	// Skipped names the databases that are too large or hold a value that cannot be copied, such as a Blob.
	Skipped []string
}

// CopyDatabases reads the IndexedDB of the origin that the tab shows. Databases that the last copy skipped are not tried again.
func (t *Tab) CopyDatabases(ctx context.Context, origin string, last DatabaseCopy, limit DatabaseLimit) (DatabaseCopy, error) {
	known := map[string]string{} // Name these explicitly: the page does not list a database that is still being restored.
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

// ChangedDatabases returns the origin whose IndexedDB has changed, if the event reports such a change.
func ChangedDatabases(event devtools.Event) (origin string, ok bool) {
	var change struct{ StorageKey string }
	ok = strings.HasPrefix(event.Method, "Storage.indexedDB") && event.DecodeParams(&change)
	return strings.TrimSuffix(change.StorageKey, "/"), ok
}

// watchDatabases subscribes to an origin's IndexedDB change events. Subscribing twice is harmless.
func (t *Tab) watchDatabases(origin string) {
	if isWeb(origin) {
		t.session.Send(proto.StorageTrackIndexedDBForStorageKey{StorageKey: origin + "/"})
	}
}

// databasesSeedKey is the key of the seed that restores an origin's databases. The seed stays installed until the
// databases have been read back, because a page that navigates away at once interrupts the restore.
func databasesSeedKey(origin string) string { return "IndexedDB " + origin }

// restoreDatabases installs a script that fills an origin's databases before its first page can open them.
func (t *Tab) restoreDatabases(ctx context.Context, origin string, texts map[string]string) {
	d := &t.context.databases
	d.mu.Lock()
	d.mirror = setKey(d.mirror, origin, maps.Clone(texts))
	d.mu.Unlock()
	request, _ := json.Marshal(databasesRequest{Origin: origin, Databases: texts}.text()) // Marshalling a string cannot fail.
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

// Databases returns the databases of each origin that was restored, or seen in a top frame since
// [Context.WatchStorage]. If no tab shows an origin now, or its page does not respond before ctx ends, the last copy is
// returned.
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
	return maps.Clone(d.mirror) // A shallow copy is enough: the inner maps are replaced, never modified.
}

func (d *databases) refresh(ctx context.Context, tab *Tab, origin string) {
	d.mu.Lock()
	stale, known := d.stale[origin], d.mirror[origin]
	delete(d.stale, origin)
	d.mu.Unlock()
	if !stale {
		return
	}
	copied, err := tab.CopyDatabases(ctx, origin, DatabaseCopy{known, d.skipped[origin]}, loginLimit)
	if err != nil {
		d.markStale(origin)
		return
	}
	d.skipped = setKey(d.skipped, origin, copied.Skipped)
	tab.context.storage.dropSeed(databasesSeedKey(origin))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mirror = setKey(d.mirror, origin, copied.Texts)
}
