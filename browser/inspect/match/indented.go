package match

// Reduces Pug, Haml and Slim to a fragment. They nest by indentation, and write a tag as a CSS selector.

import (
	"strings"

	"gloss/browser/internal/lazyregexp"
)

var (
	shortTag      = lazyregexp.New(`^%?([a-z][\w-]*)?((?:[.#][a-zA-Z_][\w-]*)*)`)
	shortName     = lazyregexp.New(`[.#][\w-]+`)
	shortAttr     = lazyregexp.New(`([\w-]+)\s*(?:=>|=|:)\s*(?:(?:"([^"]*)"|'([^']*)')(\s*[+?])?|[^\s,]+)`)
	slimAttrs     = lazyregexp.New(`^(?: +[\w-]+=(?:"[^"]*"|'[^']*'|\S+))+`)
	interpolation = lazyregexp.New(`[#!]\{[^}]*\}|#\[[^\]]*\]`)
)

func (r *reader) readIndented() {
	f := &fragment{}
	r.fragments = append(r.fragments, f)
	type opened struct {
		indent int
		end    string
	}
	var open []opened
	skipBelow := -1 // Lines indented more than this are a comment, a script or a filter's text.
	for r.at < len(r.text) {
		line, _, _ := strings.Cut(r.rest(), "\n")
		code := strings.TrimLeft(line, " \t")
		indent := len(line) - len(code)
		if r.at += indent; code != "" && (skipBelow < 0 || indent <= skipBelow) {
			for ; len(open) > 0 && open[len(open)-1].indent >= indent; open = open[:len(open)-1] {
				f.write(open[len(open)-1].end, r.at)
			}
			end, opaque := r.readIndentedLine(f, code)
			if skipBelow = -1; opaque {
				skipBelow = indent
			}
			open = append(open, opened{indent, end})
		}
		r.skipPast("\n")
	}
}

// write adds generated text, which is not literally in the file.
func (f *fragment) write(text string, offset int) {
	for i := range len(text) {
		f.add(text[i], offset)
	}
}

func withHoles(text string) string { return interpolation().ReplaceAllString(text, string(markHole)) }

// readIndentedLine reads one line. It returns the text that closes the line's element or region. opaque is true if the
// lines nested under it are not markup.
func (r *reader) readIndentedLine(f *fragment, line string) (end string, opaque bool) {
	word, isCode := leadingWord(strings.TrimLeft(line, "- ")), line[0] == '-'
	switch {
	case line[0] == '/' || strings.HasPrefix(line, "-#") || line[0] == ':' || isOneOf(word, "doctype extends") || line[0] == '!':
		return "", true
	case isOneOf(word, "if unless else elsif case when"):
		f.mark(markIf, r.at, "")
	case isOneOf(word, "each for while") || isCode && loopWord().MatchString(line):
		f.mark(markLoop, r.at, "")
	case isOneOf(word, "block mixin append prepend include") || isCode || line[0] == '+' || line[0] == '=':
		f.mark(markHole, r.at, line)
		f.mark(markBlock, r.at, "")
	default:
		return r.readShortTag(f, line)
	}
	return string(markEnd), false
}

func (r *reader) readShortTag(f *fragment, line string) (end string, opaque bool) {
	start, found := r.at, shortTag().FindStringSubmatch(line)
	if found[1]+found[2] == "" {
		f.write(withHoles(strings.TrimPrefix(line, "|")), start)
		return "", false
	}
	tag := found[1]
	if tag == "" {
		tag = "div"
	}
	f.write("<"+tag, start)
	for _, name := range shortName().FindAllString(found[2], -1) {
		f.write(map[byte]string{'.': " class=", '#': " id="}[name[0]]+name[1:], start)
	}
	r.at += len(found[0])
	attrs := r.skipParentheses()
	rest, _, _ := strings.Cut(r.rest(), "\n")
	if length := strings.LastIndexByte(rest, '}'); attrs == "" && strings.HasPrefix(rest, "{") {
		attrs, rest = rest[:length+1], rest[length+1:]
	} else if attrs == "" {
		attrs = slimAttrs().FindString(rest)
		rest = rest[len(attrs):]
	}
	for _, attr := range shortAttr().FindAllStringSubmatch(attrs, -1) {
		value := withHoles(attr[2] + attr[3])
		if value == "" || attr[4] != "" {
			value += string(markHole)
		}
		f.write(" "+attr[1]+`="`+strings.ReplaceAll(value, `"`, "&quot;")+`"`, start)
	}
	f.write(">", start)
	if trimmed := strings.TrimSpace(rest); trimmed == "." || trimmed != "" && strings.ContainsAny(trimmed[:1], "=!:") {
		f.mark(markHole, start, rest)
	} else {
		f.write(withHoles(rest), start)
	}
	return "</" + tag + ">", rest == "." || tag == "script" || tag == "style"
}
