package redact

import (
	"regexp"
	"sync"
)

// pattern is a regular expression that is compiled on first use. Compiling at startup would slow
// down every command, and most commands mask nothing.
type pattern struct {
	source   string
	compiled func() *regexp.Regexp
}

func newPattern(source string) *pattern {
	return &pattern{source, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })}
}
