// Package lazyregexp compiles regular expressions on first use. Every command initialises the browser's packages, and
// compiling their patterns at start-up would slow down commands that never use them.
package lazyregexp

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp is a function that returns a compiled expression. The first call compiles it.
type Regexp func() *regexp.Regexp

// New is a lazy [regexp.MustCompile]. In a test binary it compiles at once, so an invalid expression fails the tests
// even if none of them uses it.
func New(expr string) Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
