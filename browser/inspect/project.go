package inspect

// Asks the project's files for the lines that a framework does not give.

import (
	"context"
	"path"
	"slices"

	"gloss/browser/inspect/search"
)

// searchProject completes the sites' locations with one search, and sums them up.
func (t *tracer) searchProject(ctx context.Context, locations []location, around surroundings) (found *Source, checkout string) {
	query := search.Query{Page: around.Page, Served: around.Served}
	var depths []int
	first := slices.IndexFunc(locations, func(l location) bool { return !l.library })
	for depth, here := range locations {
		if here.inApp() {
			query.Served = append(query.Served, absolute(here.file, t.Dir))
		}
		if sought, needed := t.sought(depth, here, depth == first, around); needed {
			query.Elements, depths = append(query.Elements, sought), append(depths, depth)
		}
	}
	switch {
	case first < 0:
		query.Elements = append(query.Elements, search.Element{Target: around.Target})
	case first > 0 && t.sites[first].Class != "" && t.sites[first].File != "":
		// Angular takes a template that is handed to a library's component for that component's own.
		query.Elements = append(query.Elements, search.Element{Target: around.Target, File: t.sites[first].File, MayBeElsewhere: true})
	}
	answer, err := t.Search(ctx, query)
	if err != nil || len(answer.Elements) != len(query.Elements) {
		return summarise(t.sites, locations), ""
	}
	checkout = locationOf(answer.Checkout, "").file
	for i, depth := range depths {
		if place := answer.Elements[i]; place.File != "" && (depth == first || !place.Guessed) {
			locations[depth] = locationOfPlace(place, t.Dir)
		}
	}
	found = summarise(t.sites, locations)
	if extra := answer.Elements[len(depths):]; len(extra) > 0 && extra[0].Line != 0 && (first < 0 || !extra[0].Guessed) {
		here := locationOfPlace(extra[0], t.Dir)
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

// sought says what to search for to find or check a site's line. isSource says that the site is where the element is written.
func (t *tracer) sought(depth int, here location, isSource bool, around surroundings) (sought search.Element, needed bool) {
	site := t.sites[depth]
	if here.library || here.line != 0 && here.excerpt == nil || here.file == "" && !isSource {
		return sought, false
	}
	sought = search.Element{File: here.file, Class: site.Class, Excerpt: here.excerpt, MayBeElsewhere: t.adapter.unsure && isSource}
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

func locationOfPlace(place search.Place, dir string) location {
	here := locationOf(place.File, dir).at(position{line: place.Line, column: place.Column})
	here.guessed = place.Guessed
	return here
}
