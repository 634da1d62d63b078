// Package match finds where in a template an element of a page is written. It does no I/O.
//
// Every kind of template is first reduced to plain HTML with marks where its code stood, so one tokenizer and one
// matcher serve them all. A start tag is then judged by what it shares with the element, and by what contradicts it.
package match

import (
	"slices"
	"strings"
	"unicode"
)

// Element describes an element and some of what is in it. Described in frameworks.d.ts is the other half.
type Element struct {
	Tag string `json:"tag"`
	// Names are what a component may be called in a template. An element of HTML has none.
	Names []string          `json:"names,omitempty"`
	Attrs map[string]string `json:"attrs,omitempty"`
	// Text is that of its own text nodes. It and an attribute's value end in "…" where they were cut.
	Text     string     `json:"text,omitempty"`
	Children []*Element `json:"children,omitempty"`
	// Partial says that children were left out at either end.
	Partial bool `json:"partial,omitempty"`
	// Branch is the number, from 1, that Vue gave the v-if branch that made it.
	Branch int `json:"branch,omitempty"`
}

// Target is an element among its surroundings.
type Target struct {
	Root *Element `json:"root"`
	// Path has the index of a child for each step from Root down to the element.
	Path []int `json:"path"`
	// Authored says that the tree holds only what one template wrote: components appear as tags, and what they render does not.
	Authored bool `json:"authored,omitempty"`
}

const maxDepth = 64

// lineage is the element and its ancestors, outermost first, or nil if the path leads nowhere.
func (t Target) lineage() []*Element {
	if t.Root == nil || len(t.Path) > maxDepth {
		return nil
	}
	all := []*Element{t.Root}
	for _, index := range t.Path {
		children := all[len(all)-1].Children
		if index < 0 || index >= len(children) || children[index] == nil {
			return nil
		}
		all = append(all, children[index])
	}
	return all
}

// Tag is the element's tag, or "" if the target is malformed.
func (t Target) Tag() string {
	if all := t.lineage(); all != nil {
		return all[len(all)-1].Tag
	}
	return ""
}

func (e *Element) isCalled(name string) bool {
	return slices.ContainsFunc(e.Names, func(own string) bool { return plainName(own) == plainName(name) })
}

// endsName allows for a prefix, such as the folder's name that Nuxt adds.
func (e *Element) endsName(name string) bool {
	return slices.ContainsFunc(e.Names, func(own string) bool { return own != "" && strings.HasSuffix(plainName(name), plainName(own)) })
}

// plainName makes "router-link" and "RouterLink" the same.
func plainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }

// squeeze removes all white space, on which templates and pages never agree.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}
