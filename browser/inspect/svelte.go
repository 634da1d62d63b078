package inspect

import (
	"context"
	_ "embed"
	"slices"
	"strings"
)

//go:embed svelte.js
var svelteScript string

// locateSvelte checks Svelte's line against the file's text, because Svelte counts lines after preprocessing.
func (t *tracer) locateSvelte(ctx context.Context, depth int) location {
	site := t.sites[depth]
	here := locationOf(site.File, t.Dir)
	if !here.inApp() {
		return here
	}
	claimed := position{line: site.Line, column: site.Column}
	for _, script := range slices.Backward(t.scripts()) {
		if !script.serves(site.File) || strings.Contains(script.URL, "type=style") {
			continue
		}
		if claimed.text = t.maps.load(ctx, script.URL, script.SourceMapURL).textOf(script.address()); claimed.text != "" {
			break
		}
	}
	return here.at(claimed.verified(site.Tag))
}
