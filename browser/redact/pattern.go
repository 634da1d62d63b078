package redact

import (
	"regexp"
	"sync"
)

// pattern is a regular expression that is compiled when it is first used. Every command pays for what a package does at
// its start, and most of them mask nothing.
type pattern struct {
	source   string
	compiled func() *regexp.Regexp
}

func newPattern(source string) *pattern {
	return &pattern{source, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })}
}
