package inspect

import (
	"slices"
	"strings"
	"unicode/utf16"

	"gloss/browser/inspect/search"
	"gloss/browser/internal/lazyregexp"
)

const (
	maxLine        = 1 << 20
	maxExcerptLine = 4 << 10

	// unknownText is a placeholder for a file that has changed, but whose new text is unknown.
	unknownText = "\x00"
)

// A position is a point in an original file. Line and column count from 1, the
// column in UTF-16 units; 0 is unknown.
type position struct {
	source       string // the file's name in its map
	text         string // the whole file, if the map has it
	line, column int
}

var startTagPattern = lazyregexp.New(`<([\pL_$][\pL\pN_$.:-]*)`)

// A startTag is an HTML or JSX start tag in a file.
type startTag struct {
	name         string
	line, column int
	context      string // its line, trimmed
}

func startTags(text string) (all []startTag) {
	for index, line := range strings.Split(text, "\n") {
		column, counted := 1, 0
		for _, match := range startTagPattern().FindAllStringSubmatchIndex(line, -1) {
			column += len(utf16.Encode([]rune(line[counted:match[0]])))
			counted = match[0]
			all = append(all, startTag{line[match[2]:match[3]], index + 1, column, strings.TrimSpace(line)})
		}
	}
	return all
}

// couldBe reports whether the start tag is the given HTML tag, or is a component, which might render that tag.
func (o startTag) couldBe(tag string) bool {
	isVariable := o.name[0] < 'a' || o.name[0] > 'z' || strings.ContainsAny(o.name, ".:")
	return isVariable || strings.EqualFold(o.name, tag)
}

func (p position) fileOnly() position { return position{source: p.source} }

// verified drops the line and column if the file's text shows that the element is not written there.
func (p position) verified(tag string) position {
	if p.line < 1 || p.line > maxLine || p.column < 0 || p.column > maxLine {
		return p.fileOnly()
	}
	if p.text == "" {
		return p
	}
	lines := strings.SplitN(p.text, "\n", p.line+1)
	if p.line > len(lines) {
		return p.fileOnly()
	}
	line := lines[p.line-1]
	onLine := startTags(line)
	if slices.ContainsFunc(onLine, func(o startTag) bool { return o.column == p.column && o.couldBe(tag) }) {
		return p
	}
	if strings.Contains(line, "createElement(") || slices.ContainsFunc(onLine, func(o startTag) bool { return o.name == tag }) {
		p.column = 0
		return p
	}
	return p.fileOnly()
}

// excerpt returns the position's line and its neighbours. It is nil if the map lacks the text, or a line is so long
// that it must be generated.
func (p position) excerpt() *search.Excerpt {
	if p.text == "" || p.line < 1 || p.line > maxLine {
		return nil
	}
	lines := strings.SplitN("\n"+p.text+"\n", "\n", p.line+3)
	if len(lines) < p.line+2 {
		return nil
	}
	found := &search.Excerpt{Line: p.line, Column: p.column}
	for i, line := range lines[p.line-1 : p.line+2] {
		if found.Lines[i] = search.TrimLine(line); len(line) > maxExcerptLine {
			return nil
		}
	}
	return found
}

// movedTo finds the start tag in a newer text of the file. If the match is not certain, it returns only the file. An
// empty text means that the file has not changed.
func (p position) movedTo(text string) position {
	if text == "" || text == p.text {
		return p
	}
	before := startTags(p.text)
	at := slices.IndexFunc(before, func(o startTag) bool { return o.line == p.line && o.column == p.column })
	if at < 0 {
		return p.fileOnly()
	}
	was, after := before[at], startTags(text)
	otherTag := func(o startTag) bool { return o.name != was.name }
	otherLine := func(o startTag) bool { return otherTag(o) || o.context != was.context }

	// Accept if the tag's line is unique and unchanged, or if every other tag with the same name is unchanged.
	for _, irrelevant := range []func(startTag) bool{otherLine, otherTag} {
		old, now := slices.DeleteFunc(slices.Clone(before), irrelevant), slices.DeleteFunc(slices.Clone(after), irrelevant)
		if slices.EqualFunc(old, now, func(a, b startTag) bool { return a == was || a.context == b.context }) {
			is := now[slices.Index(old, was)]
			return position{source: p.source, text: text, line: is.line, column: is.column}
		}
	}
	return p.fileOnly()
}
