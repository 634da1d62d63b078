package search

// Finds an element in the file that a framework names, or failing that anywhere in the project.

import (
	"context"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"gloss/browser/inspect/match"
	"gloss/browser/internal/lazyregexp"
)

func (s *searcher) findElement(ctx context.Context, sought Element) Location {
	if sought.Excerpt != nil {
		return s.findExcerpt(ctx, sought)
	}
	if sought.Component != "" {
		return s.findUse(ctx, sought)
	}
	if sought.Target.Tag() == "" {
		return Location{}
	}
	var location Location
	if sought.File != "" {
		location = s.findInFile(ctx, sought)
	}
	if location.File == "" && s.guessing && (sought.File == "" || sought.MayBeElsewhere) {
		location = s.guess(ctx, sought.Target)
	}
	if location.Line != 0 && (location.Guessed || path.Ext(location.File) == ".astro") {
		s.addOnlyUse(ctx, &location)
	}
	return location
}

func (s *searcher) locationOf(c match.Candidate) Location {
	return Location{File: s.absolute(c.File), Line: c.Line, Column: c.Column}
}

func (s *searcher) findInFile(ctx context.Context, sought Element) Location {
	var candidates []match.Candidate
	var templates []string
	for _, name := range s.resolve(sought.File) {
		text := s.text(ctx, name)
		from, to := classSpan(text, sought.Class)
		if external := templateURL().FindStringSubmatch(text[from:to]); external != nil && sought.Class != "" {
			name = path.Join(path.Dir(name), external[1])
			text = s.text(ctx, name)
			from, to = 0, len(text)
		}
		if text == "" {
			continue
		}
		all := match.Parse(name, text).Candidates(sought.Target)
		all = preferring(all, func(c match.Candidate) bool { return from <= c.Offset && c.Offset < to })
		all = preferring(all, func(c match.Candidate) bool { return c.Line <= sought.Line && sought.Line <= c.EndLine })
		candidates, templates = append(candidates, all...), append(templates, name)
	}
	if best, found := match.Choose(candidates, true); found && (!sought.MayBeElsewhere || best.Fits() || best.Flawless()) {
		return s.locationOf(best)
	}
	if len(templates) == 1 && (!sought.MayBeElsewhere || slices.ContainsFunc(candidates, match.Candidate.Fits)) {
		return Location{File: s.absolute(templates[0])}
	}
	return Location{}
}

// preferring keeps the candidates that pass a test, or all if none does.
func preferring(all []match.Candidate, test func(match.Candidate) bool) []match.Candidate {
	if !slices.ContainsFunc(all, test) {
		return all
	}
	return slices.DeleteFunc(all, func(c match.Candidate) bool { return !test(c) })
}

var (
	templateURL = lazyregexp.New("templateUrl\\s*:\\s*['\"`]([^'\"`]+)")
	classStart  = lazyregexp.New(`@Component\(|\bclass\s+([\w$]+)\s*(?:\{|<|extends\b|implements\b)`)
)

// classSpan returns the range of a script from a class's decorator to the start of the next class. If the script has no such class,
// it returns the whole script's range.
func classSpan(text, class string) (from, to int) {
	starts := classStart().FindAllStringSubmatchIndex(text, -1)
	for i, start := range starts {
		if start[2] < 0 || text[start[2]:start[3]] != class {
			continue
		}
		from, to = start[0], len(text)
		if i > 0 && starts[i-1][2] < 0 {
			from = starts[i-1][0]
		}
		if i+1 < len(starts) {
			to = starts[i+1][0]
		}
		return from, to
	}
	return 0, len(text)
}

// eachSource calls visit, from several goroutines, for each of the app's source files that wanted accepts. It fails if
// it could not read them all.
func (s *searcher) eachSource(ctx context.Context, wanted func(name string) bool, visit func(name, text string)) error {
	names := slices.DeleteFunc(slices.Clone(s.names()), func(name string) bool { return !wanted(name) || !s.isSource(name) })
	return s.files.Read(ctx, names, func(name string, content []byte) {
		if text := decode(content); !isMinified(text) {
			visit(name, text)
		}
	})
}

// manyFiles is the project size above which only files that share a word with the element are parsed.
const manyFiles = 5000

func (s *searcher) guess(ctx context.Context, tree match.ElementTree) Location {
	var mu sync.Mutex
	var named, others []match.Candidate
	tag := tree.Tag()
	var needles []string
	if len(s.names()) > manyFiles {
		needles = tree.Needles()
	}
	err := s.eachSource(ctx, match.Reads, func(name, text string) {
		holds := func(needle string) bool { return strings.Contains(text, needle) }
		if !match.MayHold(name, text, tag) || needles != nil && !slices.ContainsFunc(needles, holds) {
			return
		}
		if found := match.Parse(name, text).Candidates(tree); len(found) > 0 {
			mu.Lock()
			defer mu.Unlock()
			if s.isPage(name) { // Shortlist these separately, so that many similar pages cannot displace them.
				named = match.Shortlist(append(named, found...))
			} else {
				others = match.Shortlist(append(others, found...))
			}
		}
	})
	// After an error, give no result: a file that was not read might match too.
	best, found := match.Choose(s.withoutOtherPages(append(named, others...)), false)
	if err != nil || !found {
		return Location{}
	}
	location := s.locationOf(best)
	location.Guessed = true
	return location
}

// isPage reports whether a static file server might serve this file for the page's URL.
func (s *searcher) isPage(name string) bool {
	page := strings.TrimSuffix(s.page, "/")
	return slices.ContainsFunc([]string{page, page + ".html", page + "/index.html"}, func(end string) bool {
		return end != "" && strings.HasSuffix("/"+name, end)
	})
}

// withoutOtherPages removes candidates in a site's other static pages, which repeat the same header and footer. It does
// so only if the page that the URL names has a candidate that fits.
func (s *searcher) withoutOtherPages(all []match.Candidate) []match.Candidate {
	isStatic := func(c match.Candidate) bool { return c.Static && c.Page }
	shallowest := math.MaxInt
	for _, c := range all {
		if isStatic(c) && c.Fits() && s.isPage(c.File) {
			shallowest = min(shallowest, strings.Count(c.File, "/"))
		}
	}
	return slices.DeleteFunc(all, func(c match.Candidate) bool {
		return shallowest != math.MaxInt && isStatic(c) && (!s.isPage(c.File) || strings.Count(c.File, "/") > shallowest)
	})
}
