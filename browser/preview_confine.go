package browser

// Keeps a preview's page from reaching the reviewer. confine.js is the other end.

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"fmt"
	"mime"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/writes"
)

//go:embed confine.js
var confineScript string

const (
	confineBinding = "glossAsk"
	guardOnScript  = "globalThis[Symbol.for('gloss')]?.guard(true)"
	guardOffScript = "globalThis[Symbol.for('gloss')]?.guard(false)"
)

// previewFetchEnable also holds each document's response, which may turn out to be a download.
var previewFetchEnable = proto.FetchEnable{Patterns: append(slices.Clone(fetchEnable.Patterns),
	&proto.FetchRequestPattern{ResourceType: proto.NetworkResourceTypeDocument, RequestStage: proto.FetchRequestStageResponse})}

// realm is a page's own world in one frame, or a worker.
type realm struct {
	session *devtools.Session
	id      proto.RuntimeExecutionContextID
}

func (r realm) evaluate(script string) devtools.Request {
	return proto.RuntimeEvaluate{Expression: script, ContextID: r.id, Silent: true}
}

// realms are those in which confine.js has started. Some may have gone.
type realms struct {
	mu  sync.Mutex
	all map[realm]bool
}

// confine prepares the paused session of the preview, or of one of its cross-site frames.
func (p *Preview) confine(session *devtools.Session) {
	session.Listen(func(event devtools.Event) { p.onConfinedEvent(session, event) })
	session.Send(
		proto.RuntimeAddBinding{Name: confineBinding},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: confineScript},
		proto.PageSetInterceptFileChooserDialog{Enabled: true},
	)
	if p.tab.isGuarded() {
		session.Send(proto.PageAddScriptToEvaluateOnNewDocument{Source: guardOnScript})
	}
}

func (p *Preview) confineWorker(session *devtools.Session) {
	session.Listen(func(event devtools.Event) { p.onConfinedEvent(session, event) })
	session.Send(
		proto.RuntimeEnable{}, proto.RuntimeAddBinding{Name: confineBinding}, proto.RuntimeEvaluate{Expression: confineScript},
		proto.RuntimeDisable{}, // The binding outlives it, and the worker's console would come here unmetered.
	)
	if p.tab.isGuarded() {
		session.Send(proto.RuntimeEvaluate{Expression: guardOnScript})
	}
}

// attempt is something that the page wants to do under a guard.
type attempt struct {
	ID      int // 0 if no verdict is awaited
	Kind    string
	Origin  string // of the frame or worker
	Target  string
	Body    string
	Method  string
	Headers map[string]string
}

func (p *Preview) onConfinedEvent(session *devtools.Session, event devtools.Event) {
	var (
		called   proto.RuntimeBindingCalled
		dialog   proto.PageJavascriptDialogOpening
		download proto.PageDownloadWillBegin
		a        attempt
	)
	switch {
	case event.Decode(&dialog):
		session.Send(proto.PageHandleJavaScriptDialog{Accept: dialog.Type == proto.PageDialogTypeBeforeunload})
	case event.Decode(&download):
		p.tab.context.chromium.root.Send(proto.BrowserCancelDownload{GUID: download.GUID, BrowserContextID: p.tab.context.id})
	case event.Decode(&called) && called.Name == confineBinding && json.Unmarshal([]byte(called.Payload), &a) == nil:
		from := realm{session, called.ExecutionContextID}
		if a.Kind == "start" {
			p.realms.mu.Lock()
			defer p.realms.mu.Unlock()
			if p.realms.all == nil {
				p.realms.all = map[realm]bool{}
			}
			p.realms.all[from] = true
			if p.tab.isGuarded() { // A cross-site frame that is older than the guard has no script that says so.
				session.Send(from.evaluate(guardOnScript))
			}
		} else if outcome := p.judge(a); a.ID != 0 {
			session.Send(from.evaluate(fmt.Sprintf("globalThis[Symbol.for('gloss')].answer(%d, %q)", a.ID, outcome)))
		}
	}
}

func (p *Preview) judge(a attempt) verdict {
	t, keyEffect := p.tab, writes.Tracking
	if writes.IsSameSite(a.Origin, t.URL()) {
		keyEffect = writes.KeyEffect(a.Target)
	}
	switch a.Kind {
	case "socket":
		return t.judge(writes.MessageEffect(a.Target, a.Body), writes.SentMessage, a.Target, a.Body)
	case "cookie":
		return t.judge(keyEffect, writes.ChangedCookie, a.Target, "")
	case "storage":
		return t.judge(keyEffect, writes.ChangedStorage, a.Target, "")
	default:
		return t.judgeRequest(writes.Request{
			Method: a.Method, URL: a.Target, Body: a.Body, Headers: a.Headers, Beacon: a.Kind == "beacon", Navigation: a.Kind == "form",
		})
	}
}

// GuardWrites is as [Tab.GuardWrites]. It also keeps socket messages, and changes to cookies and storage, from leaving the page.
func (p *Preview) GuardWrites(ctx context.Context) (*WriteGuard, error) {
	session := p.tab.session
	g := p.tab.addGuard()
	var added proto.PageAddScriptToEvaluateOnNewDocumentResult
	err := session.Call(ctx, proto.PageAddScriptToEvaluateOnNewDocument{Source: guardOnScript}, &added)
	g.atRelease(func() {
		session.Send(proto.PageRemoveScriptToEvaluateOnNewDocument(added))
		if !p.tab.isGuarded() {
			p.broadcast(guardOffScript)
		}
	})
	if err == nil {
		p.broadcast(guardOnScript)
		err = session.Call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil) // Its answer comes after theirs.
	}
	if err != nil {
		g.Release()
		return nil, err
	}
	return g, nil
}

func (p *Preview) broadcast(script string) {
	p.realms.mu.Lock()
	defer p.realms.mu.Unlock()
	for r := range p.realms.all {
		r.session.Send(r.evaluate(script))
	}
}

// shownType matches the media types that the browser shows, rather than save.
var shownType = regexp.MustCompile(`^$|^(image|video|audio)/|^text/(html|plain|css|javascript|markdown)$|[/+](json|xml|pdf|javascript)$`)

func isDownload(status int, headers []proto.FetchHeaderEntry) bool {
	return status/100 == 2 && slices.ContainsFunc(headers, func(header proto.FetchHeaderEntry) bool {
		value, _, _ := mime.ParseMediaType(header.Value) // What is malformed is left to the browser.
		return strings.EqualFold(header.Name, "Content-Disposition") && value == "attachment" ||
			strings.EqualFold(header.Name, "Content-Type") && !shownType.MatchString(value)
	})
}

// seedSessionStorage gives the next page the items of the reviewer's tab, if that is on its origin and answers.
func (p *Preview) seedSessionStorage(ctx context.Context) (done func()) {
	const patience = time.Second
	var copied string
	if from := p.options.From; from != nil && from.URL() != "" {
		read, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		// Without them the page is as it would be in a new tab.
		_ = from.callInTopFrame(read, "function(){return JSON.stringify([location.origin, Object.entries(sessionStorage)])}", &copied)
	}
	if copied == "" {
		return func() {}
	}
	var added proto.PageAddScriptToEvaluateOnNewDocumentResult
	_ = p.tab.session.Call(ctx, proto.PageAddScriptToEvaluateOnNewDocument{WorldName: worldName, Source: `{const [origin, items] = ` + copied + `;
		if (window === top && location.origin === origin) {
			sessionStorage.clear()
			for (const [key, value] of items) sessionStorage.setItem(key, value)
		}}`}, &added) // The navigation fails too.
	return func() { p.tab.session.Send(proto.PageRemoveScriptToEvaluateOnNewDocument(added)) }
}
