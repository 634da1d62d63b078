package inspect

// Traces an element back to its source: first with its framework's debug data, then by searching the project's files.

import (
	"context"
	"crypto/rand"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/inspect/match"
	"gloss/browser/inspect/search"
)

const maxSites = 24

// A site is where an element, or a component around it, was rendered, as the page reports it: see Site in frameworks.d.ts.
type site struct {
	Owner, Class, Tag, File string
	Line, Column            int
	Stack                   []string
	Target                  *match.ElementTree
	// Function is "plain" or "wrapped" if Owner is a function's name, which a bundler may have changed.
	Function string
}

// A location is the file and line to which a site resolves. The zero location is unknown.
type location struct {
	library      bool
	file         string
	line, column int
	guessed      bool
	// excerpt is the line's text from the source map, if the map includes it.
	excerpt *search.Excerpt
	// unconfirmed is true if the file may be reported only when a search finds the element in it.
	unconfirmed bool
}

func (p location) inApp() bool { return p.file != "" && !p.library }

// A tracer follows one element back to its source.
type tracer struct {
	Request
	adapter adapter
	element proto.RuntimeRemoteObjectID // in the page's world
	sites   []site
	maps    *mapLoader
	scripts func() scripts
	served  map[*script]bool
}

// newTracer asks each framework's adapter about the element. wrap turns an adapter's function into a script. If no
// adapter recognises the element, the tracer has no sites. The caller must call release.
func newTracer(ctx context.Context, r Request, wrap func(function string) string) (t *tracer, release func()) {
	group := "gloss-" + rand.Text()
	release = func() { r.Session.Send(proto.RuntimeReleaseObjectGroup{ObjectGroup: group}) }
	t = &tracer{Request: r, maps: newMapLoader(r), served: map[*script]bool{}}
	t.scripts = sync.OnceValue(func() scripts { return listScripts(ctx, r.Session, t.needsText) })
	var err error
	if t.element, err = inPageWorld(ctx, r, group); err != nil {
		return t, release
	}
	for _, adapter := range adapters {
		object := t.element
		if adapter.inOurWorld {
			object = r.Object
		}
		var sites []site
		if callOn(ctx, r.Session, object, wrap(adapter.script), &sites) == nil && len(sites) > 0 {
			t.adapter, t.sites = adapter, sites[:min(len(sites), maxSites)]
			removeBundlerSuffixes(t.sites)
			break
		}
	}
	return t, release
}

// source finds the element's source. It calls report early if the framework gives a line, and again after searching the
// project's files.
func source(ctx context.Context, r Request, report func(found *Source, checkout string)) {
	around := readSurroundings(ctx, r)
	t, release := newTracer(ctx, r, withDescribe)
	defer release()
	locations := t.locateAll(ctx)
	if found := summarise(t.sites, locations); found != nil && found.Line != 0 {
		report(found, "")
	}
	report(t.searchProject(ctx, locations, around))
}

// locateAll resolves sites, innermost first, until enough of them are in the app's own code.
func (t *tracer) locateAll(ctx context.Context) (all []location) {
	for inApp := 0; len(all) < len(t.sites) && inApp <= maxUses+1; {
		here := t.adapter.locate(t, ctx, len(all))
		if all = append(all, here); here.inApp() {
			inApp++
		} else if !here.library && inApp == 0 {
			break // The next site is where the element's component is used, not where the element is written.
		}
	}
	return all
}

// inPageWorld returns the element in the page's main world, where the properties that frameworks attach are visible.
func inPageWorld(ctx context.Context, r Request, group string) (proto.RuntimeRemoteObjectID, error) {
	var described struct {
		Node struct{ BackendNodeID proto.DOMBackendNodeID }
	}
	if err := r.Session.Call(ctx, proto.DOMDescribeNode{ObjectID: r.Object}, &described); err != nil {
		return "", err
	}
	var resolved struct{ Object proto.RuntimeRemoteObject }
	err := r.Session.Call(ctx, proto.DOMResolveNode{BackendNodeID: described.Node.BackendNodeID, ObjectGroup: group}, &resolved)
	return resolved.Object.ObjectID, err
}
