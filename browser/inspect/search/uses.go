package search

// Finds where a component is used, for frameworks that do not record it.

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"gloss/browser/inspect/match"
	"gloss/browser/internal/lazyregexp"
)

var (
	// statement is a declaration, a default export or a call at the top level of a script. It captures a declared name.
	statement     = lazyregexp.New(`(?m)^(?:(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function|const|let|var|class)\b\s*([\w$]*)|export\s+default\b|[\w$.]+\()`)
	componentName = lazyregexp.New(`^[A-Z]\w{0,39}$`)
	usesTags      = setOf(".astro .jsx .tsx .vue .svelte")
)

// componentAt returns the name of the component that contains a line, or "".
func componentAt(name, text string, line int) (component string) {
	switch extension := path.Ext(name); extension {
	case ".astro", ".vue", ".svelte":
		component = strings.TrimSuffix(path.Base(name), extension)
	case ".jsx", ".tsx":
		for _, at := range statement().FindAllStringSubmatchIndex(text, -1) {
			if strings.Count(text[:at[0]], "\n") >= line {
				break
			}
			component = string(statement().ExpandString(nil, "$1", text, at))
		}
	}
	return componentName().FindString(component)
}

// addOnlyUse sets the component that contains a location. It also sets UsedAt if exactly one tag in the project uses
// that component.
func (s *searcher) addOnlyUse(ctx context.Context, location *Location) {
	own := s.resolve(location.File)[0]
	if location.Component = componentAt(own, s.text(ctx, own), location.Line); location.Component == "" {
		return
	}
	module := strings.TrimSuffix(path.Base(own), path.Ext(own))
	// Imports are not resolved, so a tag could refer to a component in another file that has the same name.
	hasNamesake := slices.ContainsFunc(s.names(), func(name string) bool {
		return name != own && path.Base(name) == path.Base(own) && s.isSource(name)
	})
	var mu sync.Mutex
	var uses []Location
	err := s.eachSource(ctx, func(name string) bool { return usesTags[path.Ext(name)] }, func(name, text string) {
		if !strings.Contains(text, "<"+location.Component) {
			return
		}
		lines := match.Parse(name, text).Uses(location.Component)
		mu.Lock()
		defer mu.Unlock()
		for _, line := range lines {
			use := Location{File: s.absolute(name), Line: line}
			if name != own && (hasNamesake || !strings.Contains(text, "/"+module)) { // This may be another component with the same name.
				use = Location{}
			}
			uses = append(uses[:min(len(uses), 1)], use)
		}
	})
	if err == nil && len(uses) == 1 && uses[0].File != "" {
		location.UsedAt = &uses[0]
	}
}

func (s *searcher) findUse(ctx context.Context, sought Element) Location {
	if names := s.resolve(sought.File); len(names) == 1 {
		if lines := match.Parse(names[0], s.text(ctx, names[0])).Uses(sought.Component); len(lines) == 1 {
			return Location{File: s.absolute(names[0]), Line: lines[0]}
		}
	}
	return Location{}
}
