package inspect

// Searches the project's files for the lines that a framework does not report.

import (
	"context"
	"path"
	"slices"

	"gloss/browser/inspect/search"
)

// searchProject completes the sites' locations with one search, and builds a Source from them.
func (t *tracer) searchProject(ctx context.Context, locations []location, around surroundings) (found *Source, checkout string) {
	query := search.Query{Page: around.Page, Served: around.Served}
	var depths []int
	first := slices.IndexFunc(locations, func(l location) bool { return !l.library })
	for depth, here := range locations {
		if here.inApp() {
			query.Served = append(query.Served, absolute(here.file, t.Dir))
		}
		if sought, needed := t.queryFor(depth, here, depth == first, around); needed {
			query.Elements, depths = append(query.Elements, sought), append(depths, depth)
		}
	}
	switch {
	case first < 0:
		query.Elements = append(query.Elements, search.Element{Target: around.Target})
	case first > 0 && t.sites[first].Class != "" && t.sites[first].File != "":
		// If a template is passed to a library's component, Angular reports that component as its owner.
		query.Elements = append(query.Elements, search.Element{Target: around.Target, File: t.sites[first].File, MayBeElsewhere: true})
	}
	answer, err := t.Search(ctx, query)
	if err != nil || len(answer.Elements) != len(query.Elements) {
		return summarise(t.sites, locations), ""
	}
	checkout = locationOf(answer.Checkout, "").file
	for i, depth := range depths {
		if result := answer.Elements[i]; result.File != "" && (depth == first || !result.Guessed) {
			locations[depth] = locationFromSearch(result, t.Dir)
		}
	}
	found = summarise(t.sites, locations)
	if extra := answer.Elements[len(depths):]; len(extra) > 0 && extra[0].Line != 0 && (first < 0 || !extra[0].Guessed) {
		here := locationFromSearch(extra[0], t.Dir)
		if found == nil {
			found = &Source{}
		}
		found.File, found.Line, found.Column, found.Guessed = here.file, here.line, here.column, here.guessed
	}
	if found == nil || found.File == "" {
		return nil, checkout
	}
	if len(answer.Elements) > 0 && len(found.UsedAt) == 0 {
		found.addOnlyUse(answer.Elements[0], t.Dir)
	}
	return found, checkout
}

// queryFor returns the search query that finds or checks a site's line. isSource is true if the site is where the
// element itself is written.
func (t *tracer) queryFor(depth int, here location, isSource bool, around surroundings) (sought search.Element, needed bool) {
	site := t.sites[depth]
	if here.library || here.line != 0 && here.excerpt == nil || here.file == "" && !isSource {
		return sought, false
	}
	sought = search.Element{File: here.file, Class: site.Class, Excerpt: here.excerpt, MayBeElsewhere: t.adapter.mayBeElsewhere && isSource}
	switch {
	case site.Target != nil:
		sought.Target, sought.Line = *site.Target, site.Line
	case depth == 0:
		sought.Target = around.Target
	case here.file != "":
		sought.Component = t.sites[depth-1].Owner
	default:
		return sought, false
	}
	return sought, true
}

func absolute(file, dir string) string {
	if path.IsAbs(file) {
		return file
	}
	return path.Join(dir, file)
}

func locationFromSearch(result search.Location, dir string) location {
	here := locationOf(result.File, dir).at(position{line: result.Line, column: result.Column})
	here.guessed = result.Guessed
	return here
}
