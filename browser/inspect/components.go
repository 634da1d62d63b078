package inspect

// Names the components around an element, and says where the app uses them.

import (
	"context"
	"slices"
	"strings"

	"gloss/browser/inspect/search"
	"gloss/browser/internal/lazyregexp"
	"gloss/browser/redact"
)

const (
	maxComponents    = 5
	maxUses          = 4
	maxComponentName = 40
)

// internalComponents matches the names of wrapper components that libraries insert, and names that compilers generate.
var internalComponents = lazyregexp.New(`^Primitive\b|(^|\.)Slot(Clone|table)?$|SlotClone$|^(Emotion\w+|Styled\(.*|styled\..*|Insertion|` +
	`ForwardRef|Anonymous|Fragment|Presence|PopperAnchor|\w+Impl|RovingFocusGroup\w*|AsyncComponentWrapper|BaseTransition|_c\d*|\w)$`)

// componentName returns the name to report, or "" for an internal component.
func componentName(name string) string {
	if internalComponents().MatchString(name) {
		return ""
	}
	return redact.Code(name, maxComponentName)
}

// summarise builds a Source from the first location outside a library. It lists the app's components, and the library
// components that the app uses directly.
func summarise(sites []site, locations []location) (found *Source) {
	for depth, here := range locations {
		if here.unconfirmed {
			here = location{}
		}
		switch {
		case here.library:
			continue
		case found != nil:
			found.addUse(sites[depth-1].Owner, here)
		case here.file == "":
			return nil
		default:
			found = &Source{File: here.file, Line: here.line, Column: here.column, Guessed: here.guessed}
		}
		if depth > 0 && locations[depth-1].library && here.inApp() {
			found.addComponent(sites[depth-1].Owner)
		}
		found.addComponent(sites[depth].Owner)
	}
	return found
}

func (s *Source) addComponent(name string) {
	if name = componentName(name); name != "" && len(s.Components) < maxComponents && !slices.Contains(s.Components, name) {
		s.Components = append(s.Components, name)
	}
}

func (s *Source) addUse(name string, at location) {
	use := Use{Component: componentName(name), File: at.file, Line: at.line}
	if use.Component != "" && use.File != "" && len(s.UsedAt) < maxUses && !slices.Contains(s.UsedAt, use) {
		s.UsedAt = append(s.UsedAt, use)
	}
}

// addOnlyUse adds the component that the search found and, if it is used only once, the place of that use. It is for frameworks
// that report neither.
func (s *Source) addOnlyUse(result search.Location, dir string) {
	s.addComponent(result.Component)
	if result.UsedAt != nil {
		s.addUse(result.Component, locationFromSearch(*result.UsedAt, dir))
	}
}

// Component returns the name of the innermost component around an element that the app defines or uses, or "". It reads
// no source map and no file, so it is fast enough to call on hover.
func Component(ctx context.Context, r Request) string {
	t, release := newTracer(ctx, r, func(function string) string { return function })
	defer release()
	for depth, site := range t.sites {
		if site.looksLikeLibrary() {
			continue
		}
		if depth > 0 && t.sites[depth-1].looksLikeLibrary() && componentName(t.sites[depth-1].Owner) != "" {
			return componentName(t.sites[depth-1].Owner)
		}
		if name := componentName(site.Owner); name != "" {
			return name
		}
	}
	return ""
}

func (s site) looksLikeLibrary() bool {
	if s.Stack != nil {
		isApps := func(frame string) bool { return strings.Contains(frame, "://") && !isLibraryURL(frame) }
		return len(s.Stack) > 0 && !slices.ContainsFunc(s.Stack, isApps)
	}
	return s.File == "" && s.Class == "" || isLibraryURL(s.File)
}
