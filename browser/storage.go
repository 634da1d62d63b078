package browser

// Reading and restoring what keeps a person logged in: cookies and localStorage. IndexedDB is in databases.go.

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Cookie is a cookie in DevTools' format. It is kept as raw JSON, because rod's type drops the partition key.
type Cookie = json.RawMessage

// LocalStorage maps an origin to its items.
type LocalStorage = map[string]map[string]string

// storage mirrors localStorage as it changes, so that it can still be read when the tab has closed or hung.
type storage struct {
	mu       sync.Mutex
	watching bool
	mirror   LocalStorage
	seeds    map[string]*seed // by origin, until the origin's first page loads; also by databasesSeedKey
}

// seed is a script that fills an origin's storage before the page's first script.
type seed struct {
	source    string
	installed map[*Tab]proto.PageScriptIdentifier
}

// Cookies returns all of the context's cookies, including HttpOnly and partitioned ones.
func (c *Context) Cookies(ctx context.Context) ([]Cookie, error) {
	var jar struct{ Cookies []Cookie }
	err := c.chromium.root.Call(ctx, proto.StorageGetCookies{BrowserContextID: c.id}, &jar)
	return jar.Cookies, err
}

// RestoreLogin sets cookies, and restores each origin's storage when its first page loads. Call it before loading that page.
func (t *Tab) RestoreLogin(ctx context.Context, cookies []Cookie, local LocalStorage, databases Databases) error {
	c := t.context
	for _, cookie := range cookies { // One at a time: a cookie that is refused fails its whole call.
		c.chromium.root.Send(devtools.Raw{Method: "Storage.setCookies", Params: map[string]any{"cookies": []Cookie{cookie}, "browserContextId": c.id}})
	}
	for origin, items := range local {
		data, err := json.Marshal([]any{origin, items})
		if err != nil {
			return err
		}
		quoted, _ := json.Marshal(string(data)) // Cannot fail. JSON.parse keeps a "__proto__" key, which a literal would lose.
		source := `{const [origin, items] = JSON.parse(` + string(quoted) + `);
			if (window === top && location.origin === origin && !localStorage.length)
				for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value)}`
		c.storage.mu.Lock()
		c.storage.mirror = setKey(c.storage.mirror, origin, maps.Clone(items))
		c.storage.mu.Unlock()
		t.SeedOrigin(ctx, origin, source)
	}
	for origin, texts := range databases {
		if len(texts) > 0 {
			t.restoreDatabases(ctx, origin, texts)
		}
	}
	_, err := c.Cookies(ctx) // Waits until all the cookies are set.
	return err
}

// SeedOrigin runs a script in our world of each new document, before the page's scripts, until a tab has shown a page of the origin.
func (t *Tab) SeedOrigin(ctx context.Context, origin, source string) {
	t.context.storage.addSeed(ctx, t, origin, source)
}

// WatchStorage starts tracking storage and certificates, for [Context.LocalStorage], [Context.Databases] and
// [Context.CertStatus]. It returns once it has read the storage of the open tabs, or ctx ends.
func (c *Context) WatchStorage(ctx context.Context) {
	c.storage.mu.Lock()
	already := c.storage.watching
	c.storage.watching = true
	c.storage.mu.Unlock()
	if already {
		return
	}
	for _, tab := range c.Tabs() {
		watchStorage(tab)
		if origin := OriginOf(tab.URL()); origin != "" {
			c.certificates.checkLoadedPage(ctx, tab)
			c.databases.markStale(origin)
			c.storage.read(ctx, tab, origin)
		}
	}
}

func watchStorage(tab *Tab) {
	tab.session.Listen(tab.context.storage.onEvent)
	tab.session.Listen(tab.context.databases.onEvent)
	tab.context.certificates.watch(tab)
	tab.session.Send(proto.DOMStorageEnable{})
}

// LocalStorage returns the items of each origin that was restored, or seen in a top frame since [Context.WatchStorage].
func (c *Context) LocalStorage() LocalStorage {
	c.storage.mu.Lock()
	defer c.storage.mu.Unlock()
	local := LocalStorage{}
	for origin, items := range c.storage.mirror {
		local[origin] = maps.Clone(items)
	}
	return local
}

// attach prepares a new tab. It runs on the dispatcher.
func (s *storage) attach(tab *Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watching {
		watchStorage(tab)
	}
	for key, pending := range s.seeds {
		tab.context.chromium.spawn(func() { s.install(context.Background(), tab, key, pending) })
	}
}

func (s *storage) addSeed(ctx context.Context, tab *Tab, key, source string) {
	pending := &seed{source: source, installed: map[*Tab]proto.PageScriptIdentifier{}}
	s.mu.Lock()
	s.seeds = setKey(s.seeds, key, pending)
	s.mu.Unlock()
	s.install(ctx, tab, key, pending)
}

func (s *storage) dropSeed(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if used := s.seeds[key]; used != nil {
		delete(s.seeds, key)
		used.uninstall()
	}
}

func (s *storage) install(ctx context.Context, tab *Tab, key string, pending *seed) {
	var added proto.PageAddScriptToEvaluateOnNewDocumentResult
	if tab.session.Call(ctx, proto.PageAddScriptToEvaluateOnNewDocument{Source: pending.source, WorldName: worldName}, &added) != nil {
		return // The tab has closed.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	pending.installed[tab] = added.Identifier
	if s.seeds[key] != pending {
		pending.uninstall()
	}
}

func (s *seed) uninstall() {
	for tab, id := range s.installed {
		tab.session.Send(proto.PageRemoveScriptToEvaluateOnNewDocument{Identifier: id})
	}
	clear(s.installed)
}

// onCommit runs on the dispatcher when a top frame commits. An origin is seeded only once, because empty storage after
// that means that the user logged out.
func (s *storage) onCommit(tab *Tab, origin string) {
	s.dropSeed(origin)
	tab.context.databases.markStale(origin)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watching && isWeb(origin) && s.mirror[origin] == nil {
		s.mirror = setKey(s.mirror, origin, map[string]string{})
		tab.context.chromium.spawn(func() { s.read(context.Background(), tab, origin) })
	}
}

// read fills the mirror with the items that an origin stored before tracking began.
func (s *storage) read(ctx context.Context, tab *Tab, origin string) {
	var stored proto.DOMStorageGetDOMStorageItemsResult
	id := &proto.DOMStorageStorageID{StorageKey: proto.DOMStorageSerializedStorageKey(origin + "/"), IsLocalStorage: true}
	if tab.session.Call(ctx, proto.DOMStorageGetDOMStorageItems{StorageID: id}, &stored) != nil {
		return // The tab has navigated away. The mirror still receives later changes.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	items := map[string]string{}
	for _, item := range stored.Entries {
		items[item[0]] = item[1]
	}
	maps.Copy(items, s.mirror[origin]) // These came as events, and may be newer.
	s.mirror = setKey(s.mirror, origin, items)
}

func (s *storage) onEvent(event devtools.Event) {
	kind, ok := strings.CutPrefix(event.Method, "DOMStorage.domStorage")
	var change proto.DOMStorageDomStorageItemUpdated // The other three events have a subset of this event's fields.
	if !ok || json.Unmarshal(event.Params, &change) != nil || !change.StorageID.IsLocalStorage {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// A third-party frame's storage key continues after the slash, so it matches no entry.
	switch items := s.mirror[strings.TrimSuffix(string(change.StorageID.StorageKey), "/")]; {
	case items == nil:
	case kind == "ItemsCleared":
		clear(items)
	case kind == "ItemRemoved":
		delete(items, change.Key)
	default:
		items[change.Key] = change.NewValue
	}
}

// setKey sets a key in a map that may be nil.
func setKey[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}
