// Package search looks through a project's files for where elements and style rules are written.
//
// It runs on the project's machine. A [Query] and its [Answer] are plain data, so a search is one round trip. An answer
// holds locations, and never a file's contents.
package search

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"gloss/browser/inspect/match"
	"gloss/browser/inspect/sheet"
)

// Query is what is to be found. All of it comes from a page, and may be false.
type Query struct {
	Elements []Element `json:"elements,omitempty"`
	Rules    []Rule    `json:"rules,omitempty"`
	// Page is the path of the page's URL.
	Page string `json:"page,omitempty"`
	// Served are absolute paths of files that the page's server says it uses.
	Served []string `json:"served,omitempty"`
}

// Element is an element, or the use of a component, to find. It includes any hints from the framework.
type Element struct {
	Target match.ElementTree `json:"target"`
	// Component, if set, is searched for instead of Target. It is the name of a component that File should use exactly once.
	Component string `json:"component,omitempty"`
	// File is an absolute path, or a suffix of that path. If it is empty, the whole project is searched.
	File string `json:"file,omitempty"`
	// Class is the class in File whose template contains the element.
	Class string `json:"class,omitempty"`
	// Line is a line that the start tag covers, according to the framework.
	Line int `json:"line,omitempty"`
	// Excerpt is set if the framework has already given the line, and the search only needs to check it.
	Excerpt *Excerpt `json:"excerpt,omitempty"`
	// MayBeElsewhere is true if the whole project should be searched when the element is not in File.
	MayBeElsewhere bool `json:"mayBeElsewhere,omitempty"`
}

// Rule is a style rule, and the sheet that holds it or imports it.
type Rule struct {
	sheet.Rule
	// File is an absolute path, or a suffix of that path.
	File string `json:"file"`
}

// Answer has a location for each of a query's elements and rules.
type Answer struct {
	Elements []Location `json:"elements,omitempty"`
	Rules    []Location `json:"rules,omitempty"`
	// Checkout is set if the served files are in another checkout of the project. It is that checkout's path.
	Checkout string `json:"checkout,omitempty"`
}

// Location is where an element or rule is written. File is an absolute path. Unknown fields are zero.
type Location struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
	// Component is the component that contains the location, and UsedAt is its only use. They are for frameworks that
	// do not report them.
	Component string    `json:"component,omitempty"`
	UsedAt    *Location `json:"usedAt,omitempty"`
	// Generated is true if a rule was found in no file, and its sheet uses Tailwind.
	Generated bool `json:"generated,omitempty"`
}

// Files gives access to the project files that may be read. Names are relative to Root, with slashes.
type Files interface {
	// Root is the top of the work tree, and Dir the session's directory: Root, or one below it.
	Root() string
	Dir() string
	// List gives the names that wanted accepts, sorted.
	List(ctx context.Context, wanted func(name string) bool) ([]string, error)
	// Read calls visit, possibly from several goroutines, for each named file that can be read. The names must come
	// from List. Read fails if it reaches a limit.
	Read(ctx context.Context, names []string, visit func(name string, content []byte)) error
	// OtherCheckout returns the root of the checkout that the served files are in, if that is another checkout, or else "".
	OtherCheckout(served []string) string
}

const maxSought = 100

// A searcher answers one query.
type searcher struct {
	files  Files
	page   string
	names  func() []string
	texts  map[string]string
	sheets map[string]sheet.Sheet
	// guessing allows searching the whole project. It is false if the page is served from another checkout.
	guessing bool
}

// Run answers a query. Anything that is not found by the time ctx ends gets the zero Location.
func Run(ctx context.Context, files Files, query Query) (answer Answer) {
	answer.Checkout = files.OtherCheckout(query.Served[:min(len(query.Served), maxSought)])
	s := &searcher{files: files, page: query.Page, texts: map[string]string{}, sheets: map[string]sheet.Sheet{}, guessing: answer.Checkout == ""}
	s.names = sync.OnceValue(func() []string {
		names, _ := files.List(ctx, func(name string) bool { return match.Reads(name) || sheet.Reads(name) }) // On error, nothing is found.
		return names
	})
	for _, element := range query.Elements[:min(len(query.Elements), maxSought)] {
		answer.Elements = append(answer.Elements, s.findElement(ctx, element))
	}
	for _, rule := range query.Rules[:min(len(query.Rules), maxSought)] {
		answer.Rules = append(answer.Rules, s.findRule(ctx, rule))
	}
	return answer
}

func (s *searcher) has(name string) bool {
	_, found := slices.BinarySearch(s.names(), name)
	return found
}

func (s *searcher) absolute(name string) string { return path.Join(s.files.Root(), name) }

// resolve lists the project files to which a path from a page may refer.
func (s *searcher) resolve(file string) []string {
	if file = path.Clean(file); path.IsAbs(file) {
		return s.resolveWhole(file)
	}
	if !s.guessing {
		return nil
	}
	if exact := s.resolveWhole(path.Join(s.files.Dir(), file)); exact != nil {
		return exact
	}
	var found []string
	for _, name := range s.names() {
		if len(found) < maxSought && (name == file || strings.HasSuffix(name, file) && name[len(name)-len(file)-1] == '/') && s.isSource(name) {
			found = append(found, name)
		}
	}
	return found
}

func (s *searcher) resolveWhole(file string) []string {
	if name, inside := strings.CutPrefix(file, strings.TrimSuffix(s.files.Root(), "/")+"/"); inside && s.has(name) {
		return []string{name}
	}
	return nil
}

// text is "" for a file that is not listed or cannot be read.
func (s *searcher) text(ctx context.Context, name string) string {
	text, known := s.texts[name]
	if !known && s.has(name) {
		_ = s.files.Read(ctx, []string{name}, func(_ string, content []byte) { text = decode(content) }) // On error the text stays empty.
		s.texts[name] = text
	}
	return text
}
