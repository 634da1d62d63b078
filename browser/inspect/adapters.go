package inspect

// The frameworks whose development builds tell something of an element.

import (
	"cmp"
	"context"
	_ "embed"
)

// An adapter reads one framework's development build.
type adapter struct {
	// script returns the element's sites if the element is this framework's. It runs in the page's world unless inOurWorld.
	script     string
	inOurWorld bool
	// locate resolves t.sites[depth], as far as that can be done without the project's files.
	locate func(t *tracer, ctx context.Context, depth int) location
	// unsure says that the element may be written in another file than the one that is named.
	unsure bool
}

var (
	//go:embed preact.js
	preactScript string
	//go:embed vue.js
	vueScript string
	//go:embed angular.js
	angularScript string
	//go:embed lit.js
	litScript string
	//go:embed astro.js
	astroScript string
)

// WatchScript is to run in the bar's world before the scripts of each document.
//
//go:embed astro-watch.js
var WatchScript string

var adapters = []adapter{
	{script: reactScript, locate: (*tracer).locateReact, unsure: true},
	{script: svelteScript, locate: (*tracer).locateSvelte},
	{script: vueScript, locate: (*tracer).locateFile},
	{script: preactScript, locate: (*tracer).locateReact, unsure: true},
	{script: angularScript, locate: (*tracer).locateFile, unsure: true},
	{script: astroScript, locate: (*tracer).locateFile, inOurWorld: true},
	{script: litScript, locate: (*tracer).locateLit, unsure: true},
}

// locateFile takes a component without a file for a library's: those are compiled without.
func (t *tracer) locateFile(_ context.Context, depth int) location {
	if t.sites[depth].File == "" {
		return location{library: true}
	}
	return locationOf(t.sites[depth].File, t.Dir)
}

func (t *tracer) locateLit(ctx context.Context, depth int) location {
	script, original := t.ownerPosition(ctx, depth)
	switch {
	case script == nil:
		return location{}
	case isLibraryURL(script.URL):
		return location{library: true}
	}
	here := locationOf(pathOf(cmp.Or(original.source, script.URL)), t.Dir)
	here.unconfirmed = true // It may be a bundle's name.
	return here
}
