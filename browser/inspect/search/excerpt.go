package search

// Checks a line number from a source map against the file, because a dev server's plugin may have added lines before the map was made.

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// Excerpt is a line from the page's source map, with the lines before and after it. All three are trimmed.
type Excerpt struct {
	Lines  [3]string `json:"lines"`
	Line   int       `json:"line"`
	Column int       `json:"column,omitempty"`
}

// TrimLine trims a line in the way that an [Excerpt] requires.
func TrimLine(line string) string { return strings.Trim(line, " \t\r\uFEFF") }

// findExcerpt returns the excerpt's line number if the file matches there. Otherwise it returns the only line with the
// same text, or failing that it searches for the element.
func (s *searcher) findExcerpt(ctx context.Context, sought Element) Location {
	names, excerpt := s.resolve(sought.File), *sought.Excerpt
	if len(names) != 1 || s.text(ctx, names[0]) == "" {
		return Location{}
	}
	lines := strings.Split("\n"+s.text(ctx, names[0])+"\n", "\n") // Indexed from 1, with a neighbour at either end.
	var alone, withNeighbours []int
	for i := 1; i < len(lines)-1; i++ {
		if TrimLine(lines[i]) != excerpt.Lines[1] {
			continue
		}
		if alone = append(alone, i); TrimLine(lines[i-1]) == excerpt.Lines[0] && TrimLine(lines[i+1]) == excerpt.Lines[2] {
			withNeighbours = append(withNeighbours, i)
		}
	}
	location := Location{File: s.absolute(names[0])}
	switch {
	case slices.Contains(withNeighbours, excerpt.Line):
		location.Line, location.Column = excerpt.Line, excerpt.Column
	case len(withNeighbours) == 1:
		location.Line, location.Column = withNeighbours[0], excerpt.Column
	case len(alone) == 1:
		location.Line = alone[0]
	default:
		sought.Excerpt = nil
		return cmp.Or(s.findElement(ctx, sought), location)
	}
	return location
}
