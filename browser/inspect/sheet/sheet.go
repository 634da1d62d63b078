// Package sheet lists the rules in CSS, SCSS and Less source, and finds the rule that a page's rule came from.
package sheet

import (
	"path"
	"slices"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

// Rule is a style rule, as written or as a page has it.
type Rule struct {
	// Selectors has the selector list of each enclosing rule, outermost first, and then the rule's own.
	Selectors []string `json:"selectors"`
	// Conditions are the queries of the enclosing @media and @container rules.
	Conditions   []string `json:"conditions,omitempty"`
	Declarations []string `json:"declarations,omitempty"`
}

// Written is a rule in a file.
type Written struct {
	Rule
	Line int
	// open is true if a mixin or @apply may add more declarations to the rule.
	open bool
	// flat holds the rule's selectors, with their nesting expanded.
	flat []string
}

// Sheet is a parsed file.
type Sheet struct {
	Rules   []*Written
	Imports []string
	// Tailwind is true if the sheet imports Tailwind or is Tailwind's output.
	Tailwind bool
}

const maxNesting = 32

var (
	styleElement = lazyregexp.New(`(?is)<style\b[^>]*>(.*?)</style>`)
	quoted       = lazyregexp.New(`["']([^"']+)["']|url\(([^"')]+)\)`)
)

// Reads reports whether a file of this name is a style sheet.
func Reads(name string) bool {
	return slices.Contains([]string{".css", ".scss", ".less", ".pcss", ".postcss"}, path.Ext(name))
}

// Parse reads a style sheet, or the style elements of any other file. Its lines end in "\n".
func Parse(name, text string) Sheet {
	p := &parser{text: text, line: 1}
	if strings.Contains(text, "! tailwindcss v") { // The banner of its output.
		return Sheet{Tailwind: true}
	}
	if Reads(name) {
		p.parse(len(text))
		return p.sheet
	}
	for _, at := range styleElement().FindAllStringSubmatchIndex(text, -1) {
		p.advance(at[2] - p.at)
		p.parse(at[3])
	}
	return p.sheet
}

type parser struct {
	text     string
	at, line int
	sheet    Sheet
	// open has a rule for each unclosed brace. A rule that only adds a condition, such as @media, has its parent's selectors.
	open []*Written
}

func (p *parser) advance(n int) string {
	passed := p.text[p.at:min(len(p.text), p.at+max(n, 0))]
	p.at += len(passed)
	p.line += strings.Count(passed, "\n")
	return passed
}

// through advances past the next occurrence of end. The search starts skip bytes ahead.
func (p *parser) through(skip int, end string) string {
	length := strings.Index(p.text[min(len(p.text), p.at+skip):], end)
	if length < 0 {
		length = len(p.text)
	}
	return p.advance(skip + length + len(end))
}

func (p *parser) parse(end int) {
	p.open = []*Written{{}}
	var statement strings.Builder
	line := 0
	for p.at < end {
		rest, before := p.text[p.at:], p.line
		var token string
		switch b := rest[0]; {
		case strings.HasPrefix(rest, "/*"):
			p.through(2, "*/")
		case strings.HasPrefix(rest, "//"):
			p.through(2, "\n")
		case strings.HasPrefix(rest, "url("):
			token = p.through(1, ")")
		case strings.HasPrefix(rest, "#{"), strings.HasPrefix(rest, "@{"):
			token = p.through(1, "}")
		case b == '"' || b == '\'':
			token = p.through(1, rest[:1])
		case b == '\\':
			token = p.advance(2)
		case b == '{' || b == ';' || b == '}':
			p.advance(1)
			p.finish(strings.TrimSpace(statement.String()), line, b)
			statement.Reset()
			line = 0
		default:
			token = p.advance(1)
		}
		if statement.WriteString(token); line == 0 && strings.TrimSpace(token) != "" {
			line = before
		}
	}
}

// finish handles the statement that ends at a brace or a semicolon.
func (p *parser) finish(statement string, line int, end byte) {
	around := p.open[len(p.open)-1]
	word, rest, _ := strings.Cut(statement, " ")
	switch {
	case end == '{':
		p.open = append(p.open, p.begin(around, word, rest, statement, line))
	case word == "@import" || word == "@use" || word == "@forward":
		for _, name := range quoted().FindAllStringSubmatch(rest, -1) {
			p.sheet.Imports = append(p.sheet.Imports, name[1]+name[2])
			p.sheet.Tailwind = p.sheet.Tailwind || strings.HasPrefix(name[1], "tailwindcss")
		}
	case word == "@tailwind":
		p.sheet.Tailwind = true
	case strings.HasPrefix(statement, "@") || strings.HasPrefix(statement, "."):
		around.open = true
	case statement != "":
		around.Declarations = append(around.Declarations, statement)
	}
	if end == '}' && len(p.open) > 1 {
		p.open = p.open[:len(p.open)-1]
	}
}

func (p *parser) begin(around *Written, word, rest, statement string, line int) *Written {
	rule := &Written{Rule: Rule{Selectors: slices.Clip(around.Selectors), Conditions: slices.Clip(around.Conditions)}, Line: line}
	switch {
	case len(p.open) > maxNesting:
		return &Written{}
	case word == "@media" || word == "@container":
		rule.Conditions = append(rule.Conditions, rest)
	case word == "@utility":
		rule.Selectors = []string{"." + strings.TrimSpace(rest)}
	case !strings.HasPrefix(word, "@"):
		rule.Selectors = append(rule.Selectors, statement)
	}
	if rule.flat = flatten(rule.Selectors); len(rule.flat) > 0 {
		p.sheet.Rules = append(p.sheet.Rules, rule)
	}
	return rule
}
