// Package inspect finds out what an agent needs to know about a picked element: its markup, its role, the rules that
// style it, and where it is written.
//
// All of this data comes from the page and is untrusted. Its size is limited, and only [Request.Search] decides which
// files may be read.
package inspect

import (
	"context"
	"net"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/devtools"
	"gloss/browser/inspect/search"
	"gloss/browser/panics"
)

// Request names an element.
type Request struct {
	// Session has Page and Runtime enabled.
	Session *devtools.Session
	// Object is the element, in the bar's isolated world. The caller releases it.
	Object   proto.RuntimeRemoteObjectID
	FrameID  proto.PageFrameID
	FrameURL string
	// Dir is the review's directory, with symbolic links resolved. Files inside it are named relative to it.
	Dir string
	// Dial connects to the page's server, for its source maps.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// Search looks in the project's files.
	Search func(ctx context.Context, query search.Query) (search.Answer, error)
	// Progress, if set, receives the details so far each time a part of the inspection finishes. It is for a caller
	// that cannot wait for the slowest part.
	Progress func(Details)
}

// Details is the result of an inspection. A field is empty if its value is unknown or uncertain.
type Details struct {
	HTML   string  `json:"html,omitempty"`
	Role   string  `json:"role,omitempty"`
	Name   string  `json:"name,omitempty"`
	Source *Source `json:"source,omitempty"`
	Styles []Rule  `json:"styles,omitempty"`
	// Computed has the few computed styles that decide the element's appearance, by property.
	Computed map[string]string `json:"computed,omitempty"`
	// Declarations are by property. They reach the agent only for a property that is adjusted, so the budget ignores them.
	Declarations map[string]Declaration `json:"-"`
	// Checkout is set if the page is served from another checkout of the project. It is that checkout's path.
	Checkout string `json:"checkout,omitempty"`
}

// Source is where an element is written. Lines and columns count from 1; 0 is unknown.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Components are the names of the components that rendered the element, innermost first.
	Components []string `json:"components,omitempty"`
	// UsedAt is where the app uses those components, innermost first.
	UsedAt []Use `json:"usedAt,omitempty"`
	// Guessed is true if the location was found by searching the whole project.
	Guessed bool `json:"guessed,omitempty"`
}

// Use is where a component's tag is written.
type Use struct {
	Component string `json:"component"`
	File      string `json:"file"`
	Line      int    `json:"line,omitempty"`
}

// Rule is an authored CSS rule. File is a URL where no path is known.
type Rule struct {
	Selector string `json:"selector"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Text     string `json:"text"`
}

// Element inspects an element. It never fails: it returns what it has learned
// by the time ctx ends. Calls may overlap.
func Element(ctx context.Context, r Request) Details {
	f := findings{progress: r.Progress}
	// A part that fails or panics is left out: the comment matters more than its context.
	var parts sync.WaitGroup
	start := func(part func()) { parts.Go(panics.Logged(part)) }
	start(func() {
		html, nameIsSafe, _ := markup(ctx, r)
		f.add(func() { f.HTML, f.nameIsSafe = html, nameIsSafe })
	})
	start(func() {
		role, name, _ := accessible(ctx, r)
		f.add(func() { f.Role, f.Name = role, name })
	})
	start(func() {
		source(ctx, r, func(found *Source, checkout string) { f.add(func() { f.Source, f.Checkout = found, checkout }) })
	})
	start(func() {
		values, _ := computed(ctx, r)
		f.add(func() { f.computed = values })
	})
	start(func() {
		rules, declarations, _ := styles(ctx, r)
		f.add(func() { f.Styles, f.Declarations = rules, declarations })
	})
	parts.Wait()
	return f.details()
}

// findings collects what the parts learn.
type findings struct {
	progress func(Details)

	mu sync.Mutex
	draft
	nameIsSafe bool
}

func (f *findings) add(set func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	set()
	if f.progress != nil {
		f.progress(f.details())
	}
}

func (f *findings) details() Details {
	d := f.draft
	if !f.nameIsSafe {
		d.Name = ""
	}
	return fit(d)
}
