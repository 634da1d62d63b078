package inspect

// Finds where each of an element's CSS rules is written, and recognises generated rules.

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"gloss/browser/inspect/search"
	"gloss/browser/inspect/sheet"
	"gloss/browser/internal/lazyregexp"
	"gloss/browser/redact"
)

// A matchedRule is a rule with what is known of its origin.
type matchedRule struct {
	Rule
	raw *proto.CSSCSSRule
	// sheet is the project file in which to search for the rule, if any.
	sheet string
	// inProject is true if the rule was found in the project's files. generated is true if a library or a tool produced it.
	inProject, generated bool
}

// oneClass is a selector of one class, perhaps with a state.
var oneClass = lazyregexp.New(`^\.(?:[\w-]|\\.)+(?::[\w-]+)*$`)

func (m matchedRule) inLayer(name string) bool {
	return slices.ContainsFunc(m.raw.Layers, func(layer *proto.CSSCSSLayer) bool { return layer.Text == name })
}

// isNoise reports whether the rule is a utility class or a framework's reset. The element's classes and computed styles
// are more useful than such rules.
func (m matchedRule) isNoise() bool {
	ordinary := slices.DeleteFunc(authored(m.raw), func(declaration string) bool { return strings.HasPrefix(declaration, "-") })
	isUtility := m.generated && oneClass().MatchString(m.Selector) && len(ordinary) <= 2
	return !m.inProject && (m.inLayer("utilities") || isUtility || m.generated && m.inLayer("base"))
}

// locate sets the rule's file and line from what the browser knows. The file is a path if one is known, and otherwise a URL.
func (m *matchedRule) locate(ctx context.Context, r Request, maps *mapLoader, header *proto.CSSCSSStyleSheetHeader, viteFile string) {
	// A style element from Vite can already be in the served HTML, as with Astro.
	address := header.SourceURL
	isServed := viteFile == "" && !header.IsConstructed && !header.HasSourceURL && isWebURL(address)
	if !isServed {
		address = viteFile
	}
	start := m.raw.Style.Range
	if selectors := m.raw.SelectorList.Selectors; len(selectors) > 0 && selectors[0].Range != nil {
		start = selectors[0].Range
	}
	var original position
	if start != nil && header.SourceMapURL != "" {
		original = maps.load(ctx, address, header.SourceMapURL).original(start.StartLine+1, start.StartColumn+1)
	}
	switch {
	case isLibraryURL(address) || isLibraryURL(original.source) || original.isDirective():
		m.generated = true
	case original.source != "":
		m.File, m.Line = sheetName(original.source, r.Dir), original.line
		if m.inLayer("utilities") && !isWebURL(m.File) {
			m.sheet = m.File
		}
	case !isServed: // Vite inlines imports and extracts styles from components, so the line must be searched for.
		m.sheet = viteFile
	case start == nil || header.IsInline && header.IsMutable: // Chromium rewrites a style element that a script has changed.
		m.File = sheetName(address, r.Dir)
	default:
		m.File, m.Line = sheetName(address, r.Dir), int(header.StartLine)+start.StartLine+1
		if !header.IsInline && originOf(r.FrameURL).has(address) {
			m.sheet = pathOf(address)
		}
	}
}

// isDirective reports whether the position is a @tailwind or @import line rather than a rule.
func (p position) isDirective() bool {
	lines := strings.SplitN(p.text, "\n", min(max(p.line, 0), maxLine)+1)
	if p.line < 1 || p.line > len(lines) {
		return false
	}
	line := strings.TrimSpace(lines[p.line-1])
	return strings.HasPrefix(line, "@tailwind") || strings.HasPrefix(line, "@import")
}

// searchRules looks for the rules in the project's files, all at once.
func searchRules(ctx context.Context, r Request, rules []*matchedRule) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(m *matchedRule) bool { return m.sheet == "" })
	var query search.Query
	for _, m := range rules {
		query.Rules = append(query.Rules, search.Rule{File: m.sheet, Rule: sheetRule(m.raw)})
	}
	if len(rules) == 0 {
		return
	}
	answer, err := r.Search(ctx, query)
	if err != nil || len(answer.Rules) != len(rules) {
		return
	}
	for i, result := range answer.Rules {
		m := rules[i]
		m.generated, m.inProject = result.Generated, result.Line != 0
		if m.inProject || path.IsAbs(m.sheet) {
			m.File, m.Line = locationOf(result.File, r.Dir).file, result.Line
		}
	}
}

func sheetRule(rule *proto.CSSCSSRule) sheet.Rule {
	found := sheet.Rule{Selectors: slices.Clone(rule.NestingSelectors), Declarations: authored(rule)}
	slices.Reverse(found.Selectors)
	if !isNestedDeclarations(rule) {
		found.Selectors = append(found.Selectors, rule.SelectorList.Text)
	}
	for _, media := range rule.Media {
		found.Conditions = append(found.Conditions, media.Text)
	}
	for _, container := range rule.ContainerQueries {
		found.Conditions = append(found.Conditions, container.Text)
	}
	return found
}

func sheetName(source, dir string) string {
	if !isWebURL(source) {
		return locationOf(pathOf(source), dir).file
	}
	source, _, _ = strings.Cut(source, "?")
	source, _, _ = strings.Cut(source, "#")
	return redact.Code(source, usualFile)
}

// viteFile returns the file from which Vite made a style element, or "".
func viteFile(ctx context.Context, r Request, header *proto.CSSCSSStyleSheetHeader) string {
	var owner struct{ Node struct{ Attributes []string } }
	if header.OwnerNode == 0 || r.Session.Call(ctx, proto.DOMDescribeNode{BackendNodeID: header.OwnerNode}, &owner) != nil {
		return ""
	}
	for attribute := range slices.Chunk(owner.Node.Attributes, 2) {
		if len(attribute) == 2 && attribute[0] == "data-vite-dev-id" {
			file, _, _ := strings.Cut(attribute[1], "?")
			return file
		}
	}
	return ""
}
