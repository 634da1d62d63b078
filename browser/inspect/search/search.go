// Package search looks through a project's files for where elements and style rules are written.
//
// It runs on the project's machine. A [Query] and its [Answer] are plain data, so a search is one round trip,
// and an answer holds places and never a file's contents.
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

// Element is an element, or the use of a component, with what a framework has said of it.
type Element struct {
	Target match.Target `json:"target"`
	// Component stands in for a target: it is the name of one that File should use just once.
	Component string `json:"component,omitempty"`
	// File is an absolute path, or the end of one. With none the whole project is searched.
	File string `json:"file,omitempty"`
	// Class is the class, in that file, whose template it is in.
	Class string `json:"class,omitempty"`
	// Line is one that its start tag is said to reach.
	Line int `json:"line,omitempty"`
	// Excerpt is the line, if the framework has given one that is only to be checked.
	Excerpt *Excerpt `json:"excerpt,omitempty"`
	// MayBeElsewhere says that the whole project is to be searched if File does not have it.
	MayBeElsewhere bool `json:"mayBeElsewhere,omitempty"`
}

// Rule is a style rule, and the sheet that holds it or imports it.
type Rule struct {
	sheet.Rule
	// File is an absolute path, or the end of one.
	File string `json:"file"`
}

// Answer has a place for each of a query's elements and rules.
type Answer struct {
	Elements []Place `json:"elements,omitempty"`
	Rules    []Place `json:"rules,omitempty"`
	// Checkout is the other checkout of the project that the served files are in, if they are.
	Checkout string `json:"checkout,omitempty"`
}

// Place is where something is written. File is an absolute path. What is unknown is zero.
type Place struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
	// Component is the one that holds the place, and UsedAt its only use, where the framework does not tell them.
	Component string `json:"component,omitempty"`
	UsedAt    *Place `json:"usedAt,omitempty"`
	// Generated says that a rule is in no file, and that its sheet calls for Tailwind.
	Generated bool `json:"generated,omitempty"`
}

// Files are those of a project that may be read. Names are relative to Root, with slashes.
type Files interface {
	// Root is the top of the work tree, and Dir the session's directory: Root, or one below it.
	Root() string
	Dir() string
	// List gives the names that wanted accepts, sorted.
	List(ctx context.Context, wanted func(name string) bool) ([]string, error)
	// Read calls visit, perhaps from several goroutines, for each of these listed files that can be read.
	// It fails if a limit stopped it.
	Read(ctx context.Context, names []string, visit func(name string, content []byte)) error
	// OtherCheckout gives the top of the checkout that a page's files come from, if that is not this one.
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
	// guessing is false when the page comes from other files than these.
	guessing bool
}

// Run answers a query. What cannot be found by the time ctx ends has no place.
func Run(ctx context.Context, files Files, query Query) (answer Answer) {
	answer.Checkout = files.OtherCheckout(query.Served[:min(len(query.Served), maxSought)])
	s := &searcher{files: files, page: query.Page, texts: map[string]string{}, sheets: map[string]sheet.Sheet{}, guessing: answer.Checkout == ""}
	s.names = sync.OnceValue(func() []string {
		names, _ := files.List(ctx, func(name string) bool { return match.Reads(name) || sheet.Reads(name) }) // Then nothing is found.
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

// resolve lists the files that a page may mean by a path.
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
		_ = s.files.Read(ctx, []string{name}, func(_ string, content []byte) { text = decode(content) }) // It stays empty.
		s.texts[name] = text
	}
	return text
}
