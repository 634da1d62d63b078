package recording

// Snapshots of a tab's cookies and storage, from which a page can be loaded again.
// checkpoint.js is the part that runs in the page.

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser"
	"gloss/browser/devtools"
)

//go:embed checkpoint.js
var checkpointSource string

var checkpointFunction = strings.TrimSuffix(strings.TrimSpace(checkpointSource), ";")

const (
	// maxCheckpoints is how many checkpoints are kept per tab. maxOrigins is how many origins keep their latest checkpoint.
	maxCheckpoints, maxOrigins = 8, 8
	// readLimit is how long a busy page is given to copy its storage.
	readLimit = 2 * time.Second
)

var databaseLimit = browser.DatabaseLimit{Records: 5000, Length: 2 << 20}

// Checkpoint is the state of a tab at one moment: when a document began, when its route changed, or after many clicks on one route.
type Checkpoint struct {
	URL string
	At  int64
	// Midway is true if the checkpoint was made after many clicks, and not at a navigation.
	Midway bool

	documentAt int64                            // when its document was requested
	items      map[string]unique.Handle[string] // of localStorage and sessionStorage. Names and values are JSON.

	filled    chan struct{} // closed once the fields below are set
	cookies   []browser.Cookie
	state     json.RawMessage // of its history entry
	databases browser.DatabaseCopy
	lacks     []string
}

type tabRecord struct {
	browser.DevToolsTarget
	checkpoints []*Checkpoint // oldest first
}

type originRecord struct {
	latest *Checkpoint
	// databases is the last copy of the origin's IndexedDB. copiedFrom is the context that it came from, or nil if the databases
	// have changed since.
	databases  browser.DatabaseCopy
	copiedFrom *browser.Context
	changes    int // how often they have changed
}

func (r *Recorder) watchCheckpoints(target browser.DevToolsTarget) {
	id := target.Tab.ID()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tabs = setKey(r.tabs, id, &tabRecord{DevToolsTarget: target})
	context.AfterFunc(target.Session.Context(), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.tabs, id)
	})
	target.Session.Listen(func(event devtools.Event) {
		if origin, ok := browser.ChangedDatabases(event); ok {
			r.withOrigin(origin, func(o *originRecord) { o.copiedFrom, o.changes = nil, o.changes+1 })
		}
	})
	target.Session.Send(browser.IsolatedScript("(" + checkpointFunction + ")('watch')"))
}

func (r *Recorder) withOrigin(origin string, use func(*originRecord)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.origins[origin] == nil {
		if len(r.origins) >= maxOrigins {
			clear(r.origins)
		}
		r.origins = setKey(r.origins, origin, &originRecord{})
	}
	use(r.origins[origin])
}

// parseCheckpoint parses a checkpoint from the script. An item whose value is null is unchanged since the last checkpoint.
func parseCheckpoint(text []byte, last *Checkpoint) (*Checkpoint, error) {
	var read struct {
		URL            string
		At, DocumentAt int64
		Midway         bool
		Items          map[string]json.RawMessage
	}
	err := json.Unmarshal(text, &read)
	c := &Checkpoint{URL: read.URL, At: read.At, Midway: read.Midway, documentAt: read.DocumentAt, filled: make(chan struct{})}
	for name, value := range read.Items {
		if string(value) != "null" {
			c.items = setKey(c.items, name, unique.Make(string(value)))
		} else if kept, ok := last.items[name]; ok {
			c.items = setKey(c.items, name, kept)
		}
	}
	return c, err
}

func (r *Recorder) onCheckpoint(tab *browser.Tab, body []byte) {
	r.mu.Lock()
	record, last := r.tabs[tab.ID()], &Checkpoint{}
	if record != nil && len(record.checkpoints) > 0 {
		last = record.checkpoints[len(record.checkpoints)-1]
	}
	r.mu.Unlock()
	c, err := parseCheckpoint(body, last)
	if err != nil || record == nil {
		return
	}
	r.withOrigin(browser.OriginOf(c.URL), func(o *originRecord) {
		o.latest, record.checkpoints = c, append(record.checkpoints[max(0, len(record.checkpoints)+1-maxCheckpoints):], c)
	})
	go r.fill(record.DevToolsTarget, c) // It ends within readLimit.
}

// fill adds the parts that the script cannot read synchronously. A part that cannot be
// read keeps its last known value, or stays empty.
func (r *Recorder) fill(target browser.DevToolsTarget, c *Checkpoint) {
	defer close(c.filled)
	ctx, cancel := context.WithTimeout(context.Background(), readLimit)
	defer cancel()
	tab, origin := target.Tab, browser.OriginOf(c.URL)
	c.cookies, _ = tab.Context().Cookies(ctx)
	var read struct {
		Result struct{ Value json.RawMessage }
	}
	address, _ := json.Marshal(c.URL) // Strings always encode.
	_ = target.Session.Call(ctx, proto.RuntimeEvaluate{
		Expression: fmt.Sprintf("location.href === %s ? history.state : null", address), ReturnByValue: true, Silent: true,
	}, &read)
	c.state = read.Result.Value

	var before originRecord
	r.withOrigin(origin, func(o *originRecord) { before = *o })
	if c.databases = before.databases; before.copiedFrom != tab.Context() {
		var err error
		c.databases, err = tab.CopyDatabases(ctx, origin, c.databases, databaseLimit)
		r.withOrigin(origin, func(o *originRecord) {
			if o.databases = c.databases; err == nil && o.changes == before.changes {
				o.copiedFrom = tab.Context()
			}
		})
	}
	for _, name := range c.databases.Skipped {
		c.lacks = append(c.lacks, fmt.Sprintf("the database %q", name))
	}
	var usage proto.StorageGetUsageAndQuotaResult
	_ = target.Session.Call(ctx, proto.StorageGetUsageAndQuota{Origin: origin}, &usage)
	for _, used := range usage.UsageBreakdown {
		if name := uncopied[used.StorageType]; name != "" && used.Usage > 0 {
			c.lacks = append(c.lacks, name)
		}
	}
}

var uncopied = map[proto.StorageStorageType]string{
	proto.StorageStorageTypeFileSystems: "the app's private files", proto.StorageStorageTypeCacheStorage: "the app's Cache Storage",
}

// Now returns a checkpoint for any page, with a tab's current cookies. It has the tab's current storage if the tab is on the
// page's origin and responds. Otherwise it has the storage last seen on that origin.
func (r *Recorder) Now(ctx context.Context, tabID, page string) *Checkpoint {
	origin := browser.OriginOf(page)
	var tab *tabRecord
	var latest *Checkpoint
	r.withOrigin(origin, func(o *originRecord) { tab, latest = r.tabs[tabID], o.latest })
	now := &Checkpoint{URL: page, At: time.Now().UnixMilli(), filled: make(chan struct{})}
	if latest != nil {
		now.items = latest.items
	}
	if tab == nil {
		close(now.filled)
		return now
	}
	ctx, cancel := context.WithTimeout(ctx, readLimit)
	defer cancel()
	text, _ := tab.Tab.Evaluate(ctx, checkpointFunction, "read") // With no answer there is nothing to parse.
	if read, err := parseCheckpoint([]byte(text), now); err == nil && browser.OriginOf(read.URL) == origin {
		now.items = read.items
	}
	go r.fill(tab.DevToolsTarget, now)
	return now
}

// OnPage returns a checkpoint with the same cookies and storage, for another page of the same origin.
func (c *Checkpoint) OnPage(page string) *Checkpoint {
	<-c.filled
	moved := *c
	moved.URL, moved.state = page, nil
	return &moved
}

// Restore sets the checkpoint's cookies in an empty tab. The storage is restored when the tab loads the page.
func (c *Checkpoint) Restore(ctx context.Context, tab *browser.Tab) error {
	<-c.filled
	origin := browser.OriginOf(c.URL)
	items := [][2]json.RawMessage{}
	for name, value := range c.items {
		items = append(items, [2]json.RawMessage{[]byte(name), []byte(value.Value())})
	}
	saved, err := json.Marshal(map[string]any{"url": c.URL, "items": items, "state": c.state})
	if err != nil {
		return err
	}
	tab.SeedOrigin(ctx, origin, fmt.Sprintf("(%s)('restore', %s)", checkpointFunction, saved))
	return tab.RestoreLogin(ctx, c.cookies, nil, browser.Databases{origin: c.databases.Texts})
}

// Lacks describes the parts of the page's storage that could not be copied. It returns "" if everything was copied.
func (c *Checkpoint) Lacks() string {
	<-c.filled
	return strings.Join(c.lacks, " and ")
}

// Equal reports whether a page would start with the same address, cookies and storage from either checkpoint.
func (c *Checkpoint) Equal(other *Checkpoint) bool {
	<-c.filled
	<-other.filled
	return c.URL == other.URL && maps.Equal(c.items, other.items) && maps.Equal(c.databases.Texts, other.databases.Texts) &&
		slices.Equal(cookieValues(c.cookies), cookieValues(other.cookies))
}

// IsInterchangeable is like [Checkpoint.Equal], but also requires the same history state and the same [Checkpoint.Lacks].
func (c *Checkpoint) IsInterchangeable(other *Checkpoint) bool {
	stateOf := func(c *Checkpoint) string { return cmp.Or(string(c.state), "null") } // A missing state is restored as null.
	return c.Equal(other) && stateOf(c) == stateOf(other) && c.Lacks() == other.Lacks()
}

// cookieValues leaves out expiry dates, which many servers renew with every response.
func cookieValues(cookies []browser.Cookie) (values []string) {
	for _, cookie := range cookies {
		var parts struct{ Domain, Name, Value string }
		_ = json.Unmarshal(cookie, &parts) // The browser sends valid JSON.
		values = append(values, parts.Domain+" "+parts.Name+"="+parts.Value)
	}
	slices.Sort(values)
	return values
}
