package search

// Finds where a component is used, for frameworks that do not record it.

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gloss/browser/inspect/match"
)

var (
	// statement is a declaration, a default export or a call at the top level of a script. It captures a declared name.
	statement     = regexp.MustCompile(`(?m)^(?:(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function|const|let|var|class)\b\s*([\w$]*)|export\s+default\b|[\w$.]+\()`)
	componentName = regexp.MustCompile(`^[A-Z]\w{0,39}$`)
	usesTags      = setOf(".astro .jsx .tsx .vue .svelte")
)

// componentAt names the component that holds a line, or gives "".
func componentAt(name, text string, line int) (component string) {
	switch extension := path.Ext(name); extension {
	case ".astro", ".vue", ".svelte":
		component = strings.TrimSuffix(path.Base(name), extension)
	case ".jsx", ".tsx":
		for _, at := range statement.FindAllStringSubmatchIndex(text, -1) {
			if strings.Count(text[:at[0]], "\n") >= line {
				break
			}
			component = string(statement.ExpandString(nil, "$1", text, at))
		}
	}
	return componentName.FindString(component)
}

// addOnlyUse names the component around a place, and says where it is used if just one tag in the project does that.
func (s *searcher) addOnlyUse(ctx context.Context, place *Place) {
	own := s.resolve(place.File)[0]
	if place.Component = componentAt(own, s.text(ctx, own), place.Line); place.Component == "" {
		return
	}
	module := strings.TrimSuffix(path.Base(own), path.Ext(own))
	// Imports are not resolved, so a use could be that of another file of the same name.
	hasNamesake := slices.ContainsFunc(s.names(), func(name string) bool {
		return name != own && path.Base(name) == path.Base(own) && s.isSource(name)
	})
	var mu sync.Mutex
	var uses []Place
	err := s.eachSource(ctx, func(name string) bool { return usesTags[path.Ext(name)] }, func(name, text string) {
		if !strings.Contains(text, "<"+place.Component) {
			return
		}
		lines := match.Parse(name, text).Uses(place.Component)
		mu.Lock()
		defer mu.Unlock()
		for _, line := range lines {
			use := Place{File: s.absolute(name), Line: line}
			if name != own && (hasNamesake || !strings.Contains(text, "/"+module)) { // Another component of that name, perhaps.
				use = Place{}
			}
			uses = append(uses[:min(len(uses), 1)], use)
		}
	})
	if err == nil && len(uses) == 1 && uses[0].File != "" {
		place.UsedAt = &uses[0]
	}
}

func (s *searcher) findUse(ctx context.Context, sought Element) Place {
	if names := s.resolve(sought.File); len(names) == 1 {
		if lines := match.Parse(names[0], s.text(ctx, names[0])).Uses(sought.Component); len(lines) == 1 {
			return Place{File: s.absolute(names[0]), Line: lines[0]}
		}
	}
	return Place{}
}
