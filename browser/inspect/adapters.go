package inspect

// The frameworks whose development builds record where an element comes from.

import (
	"cmp"
	"context"
	_ "embed"
)

// An adapter reads one framework's development build.
type adapter struct {
	// script returns the element's sites if this framework rendered the element. It runs in the page's world, unless inOurWorld is
	// set.
	script     string
	inOurWorld bool
	// locate finds the source location of t.sites[depth], without reading the project's files.
	locate func(t *tracer, ctx context.Context, depth int) location
	// mayBeElsewhere is set if the framework can name the wrong file for an element.
	mayBeElsewhere bool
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

// WatchScript must run in the bar's isolated world before the scripts of each document.
//
//go:embed astro-watch.js
var WatchScript string

var adapters = []adapter{
	{script: reactScript, locate: (*tracer).locateReact, mayBeElsewhere: true},
	{script: svelteScript, locate: (*tracer).locateSvelte},
	{script: vueScript, locate: (*tracer).locateFile},
	{script: preactScript, locate: (*tracer).locateReact, mayBeElsewhere: true},
	{script: angularScript, locate: (*tracer).locateFile, mayBeElsewhere: true},
	{script: astroScript, locate: (*tracer).locateFile, inOurWorld: true},
	{script: litScript, locate: (*tracer).locateLit, mayBeElsewhere: true},
}

// locateFile treats a component without a file as library code, because libraries are compiled without file names.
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
	here.unconfirmed = true // The file may be a bundle rather than a source file.
	return here
}
