package redact

import "gloss/browser/internal/lazyregexp"

// pattern is a lazily compiled regular expression. It keeps its source text for the script that masks secrets in pages.
type pattern struct {
	source   string
	compiled lazyregexp.Regexp
}

func newPattern(source string) *pattern {
	return &pattern{source, lazyregexp.New(source)}
}
