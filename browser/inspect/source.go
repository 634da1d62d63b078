package inspect

import (
	"context"
	"crypto/rand"
	_ "embed"
	"slices"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/redact"
)

const (
	maxSites         = 24
	maxComponents    = 5
	maxComponentName = 40
)

// A site is where an element, or a component around it, was rendered, as the page reports it: see Site in frameworks.d.ts.
type site struct {
	Owner, Tag, File string
	Line, Column     int
	Stack            []string
}

// A location is the file and line to which a site resolves. The zero location is unknown.
type location struct {
	library      bool
	file         string
	line, column int
}

func (p location) inApp() bool { return p.file != "" && !p.library }

// An adapter reads one framework's development build.
type adapter struct {
	// script runs in the page's world, and returns the element's sites if the element is this framework's.
	script string
	// locate resolves t.sites[depth].
	locate func(t *tracer, ctx context.Context, depth int) location
}

//go:embed vue.js
var vueScript string

var adapters = []adapter{
	{reactScript, (*tracer).locateReact},
	{svelteScript, (*tracer).locateSvelte},
	{vueScript, (*tracer).locateVue},
}

// A tracer follows one element back to its source.
type tracer struct {
	Request
	element proto.RuntimeRemoteObjectID // in the page's world
	sites   []site
	maps    *mapLoader
	scripts func() scripts
	served  map[*script]bool
}

func source(ctx context.Context, r Request) (*Source, error) {
	group := "gloss-" + rand.Text()
	defer r.Session.Send(proto.RuntimeReleaseObjectGroup{ObjectGroup: group})
	element, err := inPageWorld(ctx, r, group)
	if err != nil {
		return nil, err
	}
	for _, adapter := range adapters {
		var sites []site
		if callOn(ctx, r.Session, element, adapter.script, &sites) != nil || len(sites) == 0 {
			continue
		}
		t := &tracer{Request: r, element: element, sites: sites[:min(len(sites), maxSites)], maps: newMapLoader(r)}
		t.served = map[*script]bool{}
		t.scripts = sync.OnceValue(func() scripts { return listScripts(ctx, r.Session, t.needsText) })
		return summarise(t.sites, func(depth int) location { return adapter.locate(t, ctx, depth) }), nil
	}
	return nil, errNoAnswer
}

// inPageWorld returns the element as the page's scripts see it, with what they have put on it.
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

// summarise gives the first location outside a library, and names the app's
// components and the library components that the app itself uses.
func summarise(sites []site, locate func(depth int) location) *Source {
	var found *Source
	var previous location
	for depth := range sites {
		here := locate(depth)
		if !here.library {
			if found == nil && here.file == "" {
				return nil // The next site would be where its component is used, not where it is written.
			}
			if found == nil {
				found = &Source{File: here.file, Line: here.line, Column: here.column}
			}
			if previous.library && here.inApp() {
				found.addComponent(sites[depth-1].Owner)
			}
			found.addComponent(sites[depth].Owner)
			if len(found.Components) == maxComponents {
				break
			}
		}
		previous = here
	}
	return found
}

func (s *Source) addComponent(name string) {
	name = redact.Code(name, maxComponentName)
	if name != "" && len(s.Components) < maxComponents && !slices.Contains(s.Components, name) {
		s.Components = append(s.Components, name)
	}
}

// locateVue takes a component without a file for a library's: those are compiled without.
func (t *tracer) locateVue(_ context.Context, depth int) location {
	if t.sites[depth].File == "" {
		return location{library: true}
	}
	return locationOf(t.sites[depth].File, t.Dir)
}
