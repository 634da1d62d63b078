package inspect

import (
	"context"
	_ "embed"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"gloss/browser/internal/lazyregexp"
)

//go:embed react.js
var reactScript string

var (
	stackFrame = lazyregexp.New(`^\s*at (?:\S.*? \((\S+):(\d+):(\d+)\)|(?:async )?(\S+):(\d+):(\d+))$`)
	// In compiled JSX, each jsxDEV call ends with its element's position, so calls and positions pair up like brackets.
	jsxBrackets = lazyregexp.New(`(jsxDEV\d*\)?\()|(__source: )?\{\s*fileName: (?:\w+|"[^"\n]*"),\s*lineNumber: (\d+),\s*columnNumber: (\d+)`)
	jsxFileName = lazyregexp.New(`(?:_jsxFileName =|fileName:) "(/[^"\n]+)"`)
)

func (t *tracer) locateReact(ctx context.Context, depth int) location {
	site := t.sites[depth]
	switch {
	case site.File != "":
		return t.locateDebugSource(ctx, site)
	case site.Stack == nil:
		return location{library: true}
	}
	if here := t.locateStack(ctx, site); here != (location{}) {
		return here
	}
	return t.locateOwner(ctx, depth)
}

// locateStack maps the app's innermost call in React 19's stack to its source. That call may not be the first frame,
// because a library such as Emotion may wrap jsxDEV.
func (t *tracer) locateStack(ctx context.Context, site site) (here location) {
	for _, frame := range site.Stack {
		url, line, column := parseFrame(frame)
		if isLibraryURL(url) {
			here = location{library: true}
			continue
		}
		script, certain := t.scripts().find(url)
		if script == nil {
			if here.library && url == "" { // A built-in function, such as Array.map.
				continue
			}
			return location{}
		}
		original := t.original(ctx, script, line, column)
		if here = t.locationIn(script, original); here.library {
			continue
		}
		if !certain {
			return here
		}
		// React keeps an element's original stack after hot updates, so the tag may have moved.
		return here.at(original.verified(site.Tag).movedTo(t.latestText(ctx, script, original.source)))
	}
	return here
}

func parseFrame(frame string) (url string, line, column int) {
	match := stackFrame().FindStringSubmatch(frame)
	if match == nil {
		return "", 0, 0
	}
	return match[1] + match[4], number(match[2] + match[5]), number(match[3] + match[6])
}

// locateOwner returns the file that defines the site's component. It is the fallback for a stack that cannot be mapped.
func (t *tracer) locateOwner(ctx context.Context, depth int) location {
	script, original := t.ownerPosition(ctx, depth)
	switch {
	case script == nil:
		return location{}
	case isLibraryURL(script.URL):
		return location{library: true}
	}
	return t.locationIn(script, original)
}

// locateDebugSource corrects React 18's position. Under Vite, its line number includes the lines that Fast Refresh adds
// at the top.
func (t *tracer) locateDebugSource(ctx context.Context, site site) location {
	here := locationOf(site.File, t.Dir)
	if !here.inApp() || t.scripts() == nil {
		return here
	}
	for _, script := range slices.Backward(t.scripts()) {
		if script.serves(site.File) && strings.Contains(script.text, `"`+site.File+`"`) {
			line, column := findCall(script.text, site.Line, site.Column)
			return here.at(t.original(ctx, script, line, column).verified(site.Tag))
		}
	}
	if slices.ContainsFunc(t.scripts(), func(s *script) bool { return strings.HasSuffix(s.URL, "/@vite/client") }) {
		return here
	}
	return here.at(position{line: site.Line, column: site.Column}.verified(site.Tag))
}

// findCall returns the position in compiled code of the jsxDEV call that has the given source position as its argument.
func findCall(code string, claimedLine, claimedColumn int) (line, column int) {
	var open []int
	for _, match := range jsxBrackets().FindAllStringSubmatchIndex(code, -1) {
		isCall, isCreateElement := match[2] >= 0, match[4] >= 0
		if isCall {
			open = append(open, match[0])
		}
		if isCall || isCreateElement || len(open) == 0 {
			continue
		}
		before := code[:open[len(open)-1]]
		open = open[:len(open)-1]
		if number(code[match[6]:match[7]]) == claimedLine && number(code[match[8]:match[9]]) == claimedColumn {
			start := before[strings.LastIndexByte(before, '\n')+1:]
			return strings.Count(before, "\n") + 1, len(utf16.Encode([]rune(start))) + 1
		}
	}
	return 0, 0
}

// locationIn names the file of a position in the script's map. Vite's maps give
// only a URL, but its compiled JSX has the whole path.
func (t *tracer) locationIn(script *script, original position) location {
	if match := jsxFileName().FindStringSubmatch(script.text); match != nil && script.serves(match[1]) &&
		path.Base(match[1]) == path.Base(pathOf(original.source)) {
		return locationOf(match[1], t.Dir)
	}
	return locationOf(pathOf(original.source), t.Dir)
}

// needsText reports whether the script is one of the app's modules that a React site points to.
func (t *tracer) needsText(s *script) bool {
	if !s.hasInlineMap() || !isWebURL(s.URL) || isLibraryURL(s.URL) {
		return false
	}
	return slices.ContainsFunc(t.sites, func(site site) bool {
		return s.serves(site.File) || slices.ContainsFunc(site.Stack, func(frame string) bool { return strings.Contains(frame, s.URL) })
	})
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // A number that overflows matches nothing.
	return n
}
