package browser

// Tells the listener when one of the reviewer's tabs writes.

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/writes"
)

// inputScript runs in our world of each frame. It reports input, and the cookies that a script changes after it.
//
//go:embed input.js
var inputScript string

const maxDeferredItems = 8

// activity is what a tab's writes are judged against.
type activity struct {
	mu         sync.Mutex
	quietSince time.Time       // the last input, or the document's start
	used       bool            // the document has had input
	addedItems map[string]bool // see deferItemChange
	databases  map[string]bool // the origins whose IndexedDB is followed
}

func (a *activity) mark(used bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.quietSince, a.used = time.Now(), used
}

func (a *activity) usedWithin(duration time.Duration) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.used && time.Since(a.quietSince) < duration
}

// watchWrites prepares a paused session of one of the reviewer's tabs or frames.
func (t *Tab) watchWrites(session *devtools.Session) {
	session.Listen(t.onStorageEvent)
	session.Send(
		proto.PageAddScriptToEvaluateOnNewDocument{Source: inputScript, WorldName: worldName, RunImmediately: true},
		proto.DOMStorageEnable{},
	)
}

// watchDatabases follows an origin's IndexedDB, which the browser's own process reports.
func (t *Tab) watchDatabases(origin string) {
	t.activity.mu.Lock()
	defer t.activity.mu.Unlock()
	if t.preview == nil && isWeb(origin) && !t.activity.databases[origin] {
		t.activity.databases = setKey(t.activity.databases, origin, true)
		t.session.Send(proto.StorageTrackIndexedDBForStorageKey{StorageKey: origin + "/"})
	}
}

// wrote passes on a write that may be an input's doing. Guards hear of one that was out of their reach.
func (t *Tab) wrote(what, target, body string, canBeHeld bool) {
	t.activity.mu.Lock()
	quietSince, used := t.activity.quietSince, t.activity.used
	t.activity.mu.Unlock()
	if t.heartbeats.Observe(writes.Sign(what, target, body), time.Now(), quietSince, used) {
		return
	}
	t.listener.Wrote(t, what)
	if !canBeHeld && t.preview == nil {
		t.guards.tell(what)
	}
}

func (t *Tab) onRequest(r writes.Request, fromWorker bool) {
	if !writes.IsSafeMethod(r.Method) && r.Effect(t.state().url) == writes.Write {
		t.wrote(writes.SentRequest, r.Method+" "+r.URL, r.Body, !fromWorker)
	}
}

func (t *Tab) onSocketMessage(socket, message string) {
	if writes.MessageEffect(socket, message) == writes.Write {
		t.wrote(writes.SentMessage, socket, message, false)
	}
}

func (t *Tab) onKeyChanged(what, name string) {
	// The browser does not say which tab changed storage, and a preview may as it loads. Just after input, it may be either.
	byPreview := what == writes.ChangedStorage && t.context.isLoadingPreview() && !t.activity.usedWithin(writes.InputEffect)
	if writes.IsTheme(name) && t.activity.usedWithin(writes.InputEffect) && t.preview == nil {
		t.context.themeSwitchedAt.Store(time.Now().UnixMilli())
	}
	if writes.KeyEffect(name) == writes.Write && !byPreview {
		t.wrote(what, name, "", false)
	}
}

// onSetCookie judges the cookies that scripts cannot see. Many servers issue a session's anew with
// every answer, so only one that comes for the first time, or is removed, is a change.
func (t *Tab) onSetCookie(header string) {
	for line := range strings.Lines(header) {
		cookie, err := http.ParseSetCookie(strings.TrimSpace(line))
		if err != nil || !cookie.HttpOnly || cookie.SameSite == http.SameSiteNoneMode { // A third party can set no other.
			continue
		}
		removed := cookie.MaxAge < 0 || !cookie.Expires.IsZero() && cookie.Expires.Before(time.Now())
		if previous, known := t.context.hiddenCookies.Swap(cookie.Name, removed); !known || previous != removed {
			t.onKeyChanged(writes.ChangedCookie, cookie.Name)
		}
	}
}

// onInputMessage is from inputScript.
func (t *Tab) onInputMessage(kind string, body json.RawMessage) {
	var name string // of the event, or of the cookie
	if json.Unmarshal(body, &name) != nil {
		return
	}
	if kind == "cookie" {
		t.onKeyChanged(writes.ChangedCookie, name)
		return
	}
	t.activity.mark(true)
	// What follows is the reviewer's doing. A simulated step can cause a trusted click or input, but neither of these.
	if name == "pointerdown" || name == "keydown" {
		t.releaseGuards()
	}
}

func (t *Tab) onStorageEvent(event devtools.Event) {
	var database proto.StorageIndexedDBContentUpdated
	if event.Decode(&database) {
		t.onKeyChanged(writes.ChangedStorage, database.DatabaseName+"/"+database.ObjectStoreName)
		return
	}
	kind, isStorage := strings.CutPrefix(event.Method, "DOMStorage.domStorage")
	var change struct {
		StorageID proto.DOMStorageStorageID
		Key       string
	}
	// A third party's storage key names the top site after a caret.
	if !isStorage || !event.DecodeParams(&change) || strings.Contains(string(change.StorageID.StorageKey), "^") {
		return
	}
	if !change.StorageID.IsLocalStorage && !writes.IsSessionData(change.Key) {
		return
	}
	if !t.deferItemChange(kind, change.Key) {
		t.onKeyChanged(writes.ChangedStorage, change.Key)
	}
}

// deferItemChange holds back the report of a new item until the page's script has ended. An item
// that is gone again by then only tested whether storage works.
func (t *Tab) deferItemChange(kind, key string) (deferred bool) {
	a := &t.activity
	takeAdded := func() bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		added := a.addedItems[key]
		delete(a.addedItems, key)
		return added
	}
	if kind != "ItemAdded" {
		return kind == "ItemRemoved" && takeAdded()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.addedItems) >= maxDeferredItems {
		return false
	}
	a.addedItems = setKey(a.addedItems, key, true)
	t.context.chromium.spawn(func() {
		ctx, cancel := context.WithTimeout(context.Background(), writes.InputEffect/2)
		defer cancel()
		_ = t.session.Call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil) // With no answer, the item counts.
		if takeAdded() {
			t.onKeyChanged(writes.ChangedStorage, key)
		}
	})
	return true
}
