package match

// Reduces a file that is mostly markup to fragments.

import (
	"slices"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

// delimiters are those of server-side template languages. A longer opener comes before any opener that is its prefix.
// classify is nil for a comment.
var delimiters = []struct {
	open, close string
	classify    func(r *reader, code string) byte
}{
	{"<!--", "-->", nil},
	{"{{--", "--}}", nil},
	{"{{!--", "--}}", nil},
	{"{{!", "}}", nil},
	{"{{/*", "}}", nil},
	{"{{- /*", "}}", nil},
	{"{% comment", "endcomment %}", nil},
	{"{#", "#}", nil},
	{"<%#", "%>", nil},
	{"<%--", "--%>", nil},
	{"@*", "*@", nil},
	{"{{{", "}}}", (*reader).output},
	{"{!!", "!!}", (*reader).output},
	{"{{", "}}", (*reader).action},
	{"{%", "%}", (*reader).statement},
	{"<%", "%>", (*reader).embedded},
	{"<?php", "?>", (*reader).embedded},
	{"<?", "?>", (*reader).embedded},
	{"${", "}", (*reader).output},
}

var (
	loopWord    = lazyregexp.New(`\b(for|foreach|forelse|forEach|each\w*|map|range|while|times|repeat|tablerow)\b`)
	opensBlock  = lazyregexp.New(`(\{|\bdo(\s*\|[^|]*\|)?|\)\s*:)$`)
	scriptStart = lazyregexp.New(`(?i)^<(script|style)\b[^>]*>`)
	braceBlock  = lazyregexp.New(`^@?(if|else|for|foreach|while|empty|switch|case|default|defer|placeholder|loading|error|using|section)\b(?:\s*(?:if\s*)?\([^{]*\)|\s+\w+)?\s*\{`)
)

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// readMarkup reads up to end.
func (r *reader) readMarkup(end int) {
	f := &fragment{components: r.syntax == vue || r.syntax == braces || r.syntax == razor}
	r.fragments = append(r.fragments, f)
	if r.syntax == braces && strings.HasPrefix(r.text, "---") { // Astro's script.
		if length := strings.Index(r.text, "\n---"); length > 0 {
			r.readScript(length)
			r.at += len("\n---")
		}
	}
	openBraces, inTag := 0, false
	for r.at < end {
		switch b := r.text[r.at]; {
		case b == '<' && r.skipScript():
		case b == '{' && r.syntax == braces:
			r.readBraces(f, inTag)
		case (b == '<' || b == '{' || b == '@' || b == '$' && r.syntax == markup) && r.readDelimited(f):
		case b == '@' && r.syntax == blade && r.readDirective(f):
		case (b == '@' || b == 'e' && r.syntax == razor) && !inTag && r.readBraceBlock(f):
			openBraces++
		case b == '@' && r.syntax == razor && r.readRazorOutput(f):
		case b == '}' && openBraces > 0 && !inTag:
			f.mark(markEnd, r.at, "")
			openBraces--
			r.at++
		default:
			inTag = b == '<' && isLetter(r.peek(1)) || inTag && b != '>'
			f.literal(b, r.at)
			r.at++
		}
	}
}

// skipScript skips a script or style element. Any markup inside a script is read into separate fragments.
func (r *reader) skipScript() bool {
	if r.peek(1)|0x20 != 's' {
		return false
	}
	start := scriptStart().FindStringSubmatch(r.text[r.at:min(len(r.text), r.at+1000)])
	if start == nil {
		return false
	}
	r.at += len(start[0])
	length := r.find("</" + start[1])
	if length < 0 || strings.HasSuffix(start[0], "/>") {
		return true
	}
	end := r.at + length
	switch {
	case !strings.EqualFold(start[1], "script") || strings.Contains(start[0], "json"):
	case strings.Contains(start[0], "template") || strings.Contains(start[0], "text/html"):
		r.readMarkup(end)
	default:
		r.readScript(end)
	}
	r.at = end
	return true
}

// find gives the distance to a closing delimiter, or -1.
func (r *reader) find(closing string) int {
	if r.unclosed[closing] {
		return -1
	}
	length := strings.Index(r.rest(), closing)
	r.unclosed[closing] = length < 0
	return length
}

func (r *reader) readDelimited(f *fragment) bool {
	for _, d := range delimiters {
		if !strings.HasPrefix(r.rest(), d.open) || d.open == "@*" && r.syntax != razor {
			continue
		}
		start := r.at
		r.at += len(d.open)
		length := r.find(d.close)
		if length < 0 && d.open == "<?php" {
			length = len(r.rest())
		}
		if length < 0 {
			r.at = start
			continue
		}
		if code := r.text[r.at : r.at+length]; d.classify != nil {
			f.mark(d.classify(r, code), start, code)
		}
		r.at += length + len(d.close)
		return true
	}
	return false
}

func (*reader) output(string) byte { return markHole }

// action classifies the code in double braces: an expression, or a Go template or Handlebars statement.
func (r *reader) action(code string) byte {
	code = strings.Trim(code, "-~ \t\n")
	word, rest, _ := strings.Cut(code, " ")
	switch {
	case r.syntax != markup && r.syntax != program || code == "":
		return markHole
	case word == "end" || code[0] == '/':
		return markEnd
	case word == "else":
		return markElse
	case isOneOf(word, "if with #if #unless #with") && rest != "" || code[0] == '^':
		return markIf
	case word == "range" && rest != "" || code[0] == '#':
		return markLoop
	case isOneOf(word, "define block") && strings.HasPrefix(rest, `"`):
		return markBlock
	case code[0] == '$' && (strings.HasPrefix(rest, ":=") || strings.HasPrefix(rest, "= ")):
		return markSilent
	}
	return markHole
}

// statement classifies a Jinja, Django, Twig or Liquid tag.
func (r *reader) statement(code string) byte {
	code = strings.Trim(code, "-+~ \t\n")
	word := leadingWord(code)
	if isOneOf(word, "load extends import from assign") || word == "set" && strings.Contains(code, "=") {
		return markSilent
	}
	return r.keyword(word, "end")
}

// keyword classifies a statement by its first word. The statement opens a region if the matching end keyword follows,
// such as "endfor" for "for".
func (r *reader) keyword(word, endPrefix string) byte {
	switch {
	case strings.HasPrefix(word, "end"):
		return markEnd
	case isOneOf(word, "else elif elsif elseif empty when plural"):
		return markElse
	case word == "" || r.find(endPrefix+word) < 0:
		return markHole
	case loopWord().MatchString(word):
		return markLoop
	case isOneOf(word, "block macro call section component slot push embed capture set"):
		return markBlock
	}
	return markIf
}

// embedded classifies code in a general-purpose language, as in EJS, ERB and PHP.
func (*reader) embedded(code string) byte {
	prints := strings.HasPrefix(code, "=") || strings.HasPrefix(code, "-")
	code = strings.Trim(code, "=-_; \t\n")
	word, opens := leadingWord(strings.TrimLeft(code, "} \t\n")), opensBlock().MatchString(code[max(0, len(code)-100):])
	switch {
	case isOneOf(word, "else elsif elseif when"):
		return markElse
	case strings.HasPrefix(code, "}") || isOneOf(word, "end endif endforeach endfor endwhile endswitch"):
		return markEnd
	case opens && loopWord().MatchString(code), isOneOf(word, "for while") && !strings.HasSuffix(code, "}"):
		return markLoop
	case isOneOf(word, "if unless case") && (opens || !strings.ContainsAny(code, "{;\n")):
		return markIf
	case opens && strings.HasSuffix(code, "{") && !prints:
		return markIf
	case opens: // A helper such as form_with, which puts its own markup around the block.
		return markBlock
	}
	return markHole
}

// readDirective reads a Blade directive, such as @if (…).
func (r *reader) readDirective(f *fragment) bool {
	start, word := r.at, leadingWord(r.rest()[1:])
	afterWord := start > 0 && isWordByte(r.text[start-1]) && !strings.HasPrefix(word, "end")
	if next := r.peek(1 + len(word)); word == "" || afterWord || next == '=' || next == '.' {
		return false // An email address, or an Alpine event listener.
	}
	r.at += 1 + len(word)
	if word == "php" && r.peek(0) != '(' && r.find("@endphp") >= 0 {
		r.at += r.find("@endphp") + len("@endphp")
		return true
	}
	if r.peek(0) == ' ' && r.peek(1) == '(' {
		r.at++
	}
	arguments := r.skipParentheses()
	mark := r.keyword(word, "@end")
	switch {
	case isOneOf(word, "stop show"):
		mark = markEnd
	case word == "empty" && arguments != "":
		mark = markIf
	case isOneOf(word, "extends props") || word == "section" && strings.Contains(arguments, ","):
		mark = markSilent
	case word == "section":
		mark = markBlock
	}
	f.mark(mark, start, arguments)
	return true
}

func (r *reader) skipParentheses() string {
	if r.peek(0) != '(' {
		return ""
	}
	start := r.at
	for depth := 0; r.at < len(r.text); {
		switch r.at++; r.text[r.at-1] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return r.text[start:r.at]
			}
		}
	}
	return ""
}

// readBraceBlock reads the start of an Angular or Razor block, such as @for (…) {.
func (r *reader) readBraceBlock(f *fragment) bool {
	found := braceBlock().FindStringSubmatch(r.text[r.at:min(len(r.text), r.at+400)])
	if found == nil {
		return false
	}
	mark := byte(markIf)
	if loopWord().MatchString(found[1]) {
		mark = markLoop
	}
	f.mark(mark, r.at, "")
	r.at += len(found[0])
	return true
}

// readRazorOutput reads an expression such as @Model.Total.ToString("C").
func (r *reader) readRazorOutput(f *fragment) bool {
	start := r.at
	if start > 0 && isWordByte(r.text[start-1]) {
		return false
	}
	for r.at++; isWordByte(r.peek(0)) || r.peek(0) == '.' && isLetter(r.peek(1)) || r.peek(0) == '('; {
		if r.skipParentheses() == "" {
			r.at = min(r.at+1, len(r.text))
		}
	}
	f.mark(markHole, start, r.text[start:r.at])
	return true
}

// readBraces reads an expression in single braces, or one of Svelte's blocks.
func (r *reader) readBraces(f *fragment, inTag bool) {
	start, kind := r.at, r.peek(1)
	isEnd := kind == '/' && isLetter(r.peek(2))
	if kind != '#' && kind != ':' && !isEnd {
		r.readExpression(f, 1, inTag)
		return
	}
	r.at += 2
	word := leadingWord(r.rest())
	r.readCode(true)
	switch {
	case isEnd:
		f.mark(markEnd, start, "")
	case kind == ':':
		f.mark(markElse, start, "")
	case word == "each":
		f.mark(markLoop, start, "")
	case word == "snippet":
		f.mark(markBlock, start, "")
	default:
		f.mark(markIf, start, "")
	}
}
