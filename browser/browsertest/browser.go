package browsertest

import (
	"context"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
)

// Browser is a connection to one Chromium. Tests may share it.
type Browser struct {
	conn    *devtools.Conn
	release func()

	mu       sync.Mutex
	attached map[proto.TargetSessionID]*devtools.Session
}

func newBrowser(conn *devtools.Conn, release func()) *Browser {
	b := &Browser{conn: conn, release: sync.OnceFunc(release), attached: map[proto.TargetSessionID]*devtools.Session{}}
	conn.Browser().Listen(b.closeDetachedSession)
	return b
}

// closeDetachedSession fails the calls that a closed tab would never answer.
func (b *Browser) closeDetachedSession(event devtools.Event) {
	var detached proto.TargetDetachedFromTarget
	if !event.Decode(&detached) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if session := b.attached[detached.SessionID]; session != nil {
		session.Close()
		delete(b.attached, detached.SessionID)
	}
}

// Close disconnects from the browser, and kills it if this package started it.
func (b *Browser) Close() {
	b.release()
	<-b.conn.Done()
}

// Gone reports whether the connection has ended.
func (b *Browser) Gone() bool { return b.Session().Context().Err() != nil }

// Session is the session of the browser itself.
func (b *Browser) Session() *devtools.Session { return b.conn.Browser() }

// Call sends the browser a command by name, and decodes its answer into result, which may be nil.
func (b *Browser) Call(method string, params Params, result any) error {
	return call(b.Session(), devtools.Raw{Method: method, Params: params}, result)
}

// Params are the parameters of a DevTools command.
type Params = map[string]any

func call(session *devtools.Session, request devtools.Request, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	return session.Call(ctx, request, result)
}

// Page is a tab that can be attached to.
type Page struct {
	ID      string
	URL     string
	Context string // the id of its browser context
}

// Pages lists the tabs whose URL starts with prefix.
func (b *Browser) Pages(prefix string) ([]Page, error) {
	var targets proto.TargetGetTargetsResult
	if err := call(b.Session(), proto.TargetGetTargets{}, &targets); err != nil {
		return nil, err
	}
	var pages []Page
	for _, target := range targets.TargetInfos {
		if target.Type == proto.TargetTargetInfoTypePage && strings.HasPrefix(target.URL, prefix) {
			pages = append(pages, Page{ID: string(target.TargetID), URL: target.URL, Context: string(target.BrowserContextID)})
		}
	}
	return pages, nil
}

// Attach connects to a tab, and leaves it open when the test ends.
func (b *Browser) Attach(t T, id string) (*Tab, error) {
	var attached proto.TargetAttachToTargetResult
	if err := call(b.Session(), proto.TargetAttachToTarget{TargetID: proto.TargetTargetID(id), Flatten: true}, &attached); err != nil {
		return nil, err
	}
	session := b.Session().Child(attached.SessionID)
	b.mu.Lock()
	b.attached[attached.SessionID] = session
	b.mu.Unlock()
	t.Cleanup(func() { b.Session().Send(proto.TargetDetachFromTarget{SessionID: attached.SessionID}) })
	return &Tab{Session: session, ID: id, Browser: b, t: t}, nil
}

// NewTab opens a blank 1280×800 tab that lasts as long as the test. It has a
// window of its own, so that it is never hidden.
func (b *Browser) NewTab(t T) *Tab {
	t.Helper()
	var created proto.TargetCreateTargetResult
	if err := b.Call("Target.createTarget", Params{"url": "about:blank", "newWindow": true}, &created); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	t.Cleanup(func() { b.Session().Send(proto.TargetCloseTarget(created)) })
	tab, err := b.Attach(t, string(created.TargetID))
	if err != nil {
		t.Fatalf("attaching to a new tab: %v", err)
	}
	tab.Resize(1280, 800)
	return tab
}

// Open is NewTab, then Navigate.
func (b *Browser) Open(t T, url string) *Tab {
	t.Helper()
	tab := b.NewTab(t)
	tab.Navigate(url)
	return tab
}
