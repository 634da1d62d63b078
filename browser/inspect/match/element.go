// Package match finds where in a template an element of a page is written. It does no I/O.
//
// Every kind of template is first reduced to plain HTML with marks in place of its code, so one tokenizer and one
// matcher serve them all. Each start tag is then scored by the evidence for and against it having produced the element.
package match

import (
	"slices"
	"strings"
	"unicode"
)

// Element describes an element and some of its content. It mirrors Described in frameworks.d.ts.
type Element struct {
	Tag string `json:"tag"`
	// Names are the names that a component may have in a template. An HTML element has none.
	Names []string          `json:"names,omitempty"`
	Attrs map[string]string `json:"attrs,omitempty"`
	// Text is the content of the element's own text nodes. Text and attribute values end in "…" if they were truncated.
	Text     string     `json:"text,omitempty"`
	Children []*Element `json:"children,omitempty"`
	// Partial says that children were left out at either end.
	Partial bool `json:"partial,omitempty"`
	// Branch is the number, from 1, of the Vue v-if branch that produced the element.
	Branch int `json:"branch,omitempty"`
}

// ElementTree is the element to find, within a tree of the elements around it.
type ElementTree struct {
	Root *Element `json:"root"`
	// Path has the index of a child for each step from Root down to the element.
	Path []int `json:"path"`
	// Authored is true if the tree holds only the content of one template: components appear as tags, without what they render.
	Authored bool `json:"authored,omitempty"`
}

const maxDepth = 64

// lineage is the element and its ancestors, outermost first, or nil if the path leads nowhere.
func (t ElementTree) lineage() []*Element {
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

// Tag is the element's tag, or "" if the tree is malformed.
func (t ElementTree) Tag() string {
	if all := t.lineage(); all != nil {
		return all[len(all)-1].Tag
	}
	return ""
}

func (e *Element) isCalled(name string) bool {
	return slices.ContainsFunc(e.Names, func(own string) bool { return plainName(own) == plainName(name) })
}

// endsName reports whether name ends with one of the element's names. This allows a prefix, such as the folder name that Nuxt adds.
func (e *Element) endsName(name string) bool {
	return slices.ContainsFunc(e.Names, func(own string) bool { return own != "" && strings.HasSuffix(plainName(name), plainName(own)) })
}

// plainName makes "router-link" and "RouterLink" the same.
func plainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }

// squeeze removes all white space, because it usually differs between a template and the page.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}
