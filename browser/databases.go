package browser

// Reading and restoring IndexedDB, where Firebase and others keep a login. databases.js is the other end.

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"maps"
	"strings"
	"sync"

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

// databasesFunction is the script as an expression.
func databasesFunction() string { return strings.TrimSuffix(strings.TrimSpace(databasesSource), ";") }

func databasesRequest(origin string, known map[string]string, skip []string) string {
	request, _ := json.Marshal(map[string]any{ // Strings always can be.
		"origin": origin, "databases": copyOf(known), "skip": append([]string{}, skip...),
	})
	return string(request)
}

// copyOf is never nil.
func copyOf(items map[string]string) map[string]string {
	copied := map[string]string{}
	maps.Copy(copied, items)
	return copied
}

// databasesSeedKey names an origin's seed. It stays until the databases have been read back, since a page that leaves at once cuts the filling short.
func databasesSeedKey(origin string) string { return "IndexedDB " + origin }

// restoreDatabases has an origin's databases filled before its first page can open them.
func (t *Tab) restoreDatabases(ctx context.Context, origin string, texts map[string]string) {
	d := &t.context.databases
	d.mu.Lock()
	d.mirror = setKey(d.mirror, origin, maps.Clone(texts))
	d.mu.Unlock()
	request, _ := json.Marshal(databasesRequest(origin, texts, nil)) // A string always can be.
	t.context.storage.addSeed(ctx, t, databasesSeedKey(origin), "("+databasesFunction()+`)("restore",`+string(request)+").catch(() => {})")
}

func (d *databases) markStale(origin string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if isWeb(origin) {
		d.stale = setKey(d.stale, origin, true)
	}
}

// onEvent hears what [Tab.watchDatabases] has asked for.
func (d *databases) onEvent(event devtools.Event) {
	var change struct{ StorageKey string }
	if strings.HasPrefix(event.Method, "Storage.indexedDB") && event.DecodeParams(&change) {
		d.markStale(strings.TrimSuffix(change.StorageKey, "/"))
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
			d.refresh(ctx, tab, originOf(state.url))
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
	var answer string
	var texts map[string]string
	err := tab.callInTopFrame(ctx, databasesFunction(), &answer, argument{Value: "read"}, argument{Value: databasesRequest(origin, known, d.unkept[origin])})
	if err != nil || json.Unmarshal([]byte(answer), &texts) != nil {
		d.markStale(origin)
		return
	}
	for name, text := range texts {
		if text == "" {
			delete(texts, name)
			d.unkept = setKey(d.unkept, origin, append(d.unkept[origin], name))
		}
	}
	tab.context.storage.dropSeed(databasesSeedKey(origin))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mirror = setKey(d.mirror, origin, texts)
}
