package match

// Finds the markup in a script: JSX, template literals and strings.

import (
	"bytes"
	"strings"

	"gloss/browser/internal/lazyregexp"
)

var (
	hasStartTag = lazyregexp.New(`<[a-zA-Z][\w-]*([\s/>\x01-\x04]|$)`)
	// typeParameters matches TypeScript generics that look like JSX, as in <T,>(a: T) => a.
	typeParameters = lazyregexp.New(`^<\w+(,| extends |>\()`)
)

// readScript reads code up to end.
func (r *reader) readScript(end int) {
	whole := r.text
	r.text = whole[:end]
	found := r.readCode(false)
	r.fragments = append(r.fragments, found...)
	r.text, r.at = whole, end
}

// readCode reads to the end, or past the brace that closes the code, and returns the markup in it.
func (r *reader) readCode(inBraces bool) (found []*fragment) {
	if r.depth++; r.depth > maxNesting {
		r.at = len(r.text)
	}
	defer func() { r.depth-- }()
	afterValue := false // After a value, "<" is a comparison and "/" is a division.
	for depth := 0; r.at < len(r.text); {
		b, wasAfterValue := r.text[r.at], afterValue
		afterValue = true
		switch {
		case isSpace(b):
			r.at++
			afterValue = wasAfterValue
		case b == '/' && r.peek(1) == '/', b == '#' && r.syntax == program:
			r.skipPast("\n")
			afterValue = wasAfterValue
		case b == '/' && r.peek(1) == '*':
			r.skipPast("*/")
			afterValue = wasAfterValue
		case b == '/' && !wasAfterValue:
			r.skipRegexp()
		case b == '"' || b == '\'' || b == '`':
			if f := r.readStrings(); bytes.IndexByte(f.text, '<') >= 0 && hasStartTag().Match(f.text) {
				found = append(found, f)
			}
		case b == '<' && !wasAfterValue && r.startsJSX():
			found = append(found, r.readJSX())
		case isWordByte(b):
			word := leadingWord(r.rest())
			r.noteRenderCall(word)
			r.at += len(word)
			afterValue = word != "return" && word != "default" && word != "yield"
		case b == '}' && depth == 0 && inBraces:
			r.at++
			return found
		default:
			switch b {
			case '{':
				depth++
			case '}':
				depth--
			}
			r.at++
			afterValue = b == ')' || b == ']' || b == '<' && r.peek(0) == '<' // The second "<" of "<<" does not start a tag.
		}
	}
	r.at = len(r.text)
	return found
}

func (r *reader) skipPast(end string) {
	if length := strings.Index(r.rest(), end); length >= 0 {
		r.at += length + len(end)
	} else {
		r.at = len(r.text)
	}
}

func (r *reader) skipRegexp() {
	inClass := false
	for r.at++; r.at < len(r.text) && r.text[r.at] != '\n'; r.at++ {
		switch b := r.text[r.at]; {
		case b == '\\':
			r.at++
		case b == '[' || b == ']':
			inClass = b == '['
		case b == '/' && !inClass:
			r.at++
			return
		}
	}
}

// joined matches the code between two concatenated strings: a "+", and at most one simple expression.
var joined = lazyregexp.New("^\\s*\\+\\s*(?:([\\w$.\\[\\]]+(?:\\([^()'\"`]*\\))?)\\s*\\+\\s*)?['\"`]")

// readStrings reads a string, and the strings that are concatenated to it.
func (r *reader) readStrings() *fragment {
	f := &fragment{}
	for {
		r.readString(f)
		if !strings.HasPrefix(strings.TrimLeft(r.rest(), " \t\n"), "+") {
			return f
		}
		between := joined().FindStringSubmatch(r.text[r.at:min(len(r.text), r.at+200)])
		if between == nil || between[1] != "" {
			f.mark(markHole, r.at, "")
		}
		if between == nil {
			return f
		}
		r.at += len(between[0]) - 1
	}
}

func (r *reader) readString(f *fragment) {
	quote := r.text[r.at : r.at+1]
	if triple := strings.Repeat(quote, 3); r.syntax == program && strings.HasPrefix(r.rest(), triple) {
		quote = triple
	}
	multiline := quote == "`" || len(quote) == 3
	openBraces, inTag := 0, false
	for r.at += len(quote); r.at < len(r.text); {
		switch b := r.text[r.at]; {
		case b == quote[0] && strings.HasPrefix(r.rest(), quote), b == '\n' && !multiline:
			r.at = min(r.at+len(quote), len(r.text))
			return
		case b == '\\':
			if escaped := r.peek(1); escaped == 'n' || escaped == 't' {
				f.add(' ', r.at)
			} else {
				f.literal(escaped, r.at)
			}
			r.at = min(r.at+2, len(r.text))
		case b == '$' && r.peek(1) == '{' && quote == "`":
			r.readExpression(f, 2, inTag)
		case b == '{' && r.closesInString(quote) && r.readDelimited(f): // A template in a string, as Angular's are.
		case b == '%' && r.syntax == program && isLetter(r.peek(1)):
			f.mark(markHole, r.at, "")
			r.at += 2
		case b == '@' && multiline && !inTag && r.readBraceBlock(f):
			openBraces++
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

// closesInString reports whether a template's delimiter opens here, and closes before the string does.
func (r *reader) closesInString(quote string) bool {
	near, _, _ := strings.Cut(r.text[r.at:min(len(r.text), r.at+500)], quote)
	return r.peek(1) == '{' && strings.Contains(near, "}}") || r.peek(1) == '%' && strings.Contains(near, "%}")
}

// readExpression reads code in braces. Markup in the code is added to f at this position, unless the braces are inside a tag.
func (r *reader) readExpression(f *fragment, opening int, inTag bool) {
	start := r.at
	r.at += opening
	inner := r.readCode(true)
	code := strings.TrimSpace(strings.TrimSuffix(r.text[start+opening:r.at], "}"))
	switch {
	case code == "' '" || code == `" "` || strings.HasPrefix(code, "/*") && strings.HasSuffix(code, "*/"):
	case inTag || len(inner) == 0:
		f.mark(markHole, start, code)
		r.fragments = append(r.fragments, inner...)
	default:
		mark := byte(markIf)
		if lead := r.text[start:max(start, int(inner[0].offsets[0]))]; strings.Contains(lead, "=>") || loopWord().MatchString(lead) {
			mark = markLoop
		}
		f.mark(mark, start, "")
		for _, choice := range inner {
			f.addAll(choice)
			f.mark(markElse, start, "")
		}
		f.mark(markHole, start, "")
		f.mark(markEnd, r.at-1, "")
	}
}

func (r *reader) startsJSX() bool {
	return r.syntax != typeScript && r.syntax != program && (isLetter(r.peek(1)) || r.peek(1) == '>') &&
		!typeParameters().MatchString(r.text[r.at:min(len(r.text), r.at+40)])
}

// readJSX reads one element and all of its content.
func (r *reader) readJSX() *fragment {
	f := &fragment{components: true}
	for depth := 0; r.at < len(r.text); {
		switch b := r.text[r.at]; b {
		case '{':
			r.readExpression(f, 1, false)
		case '<':
			if depth += r.readJSXTag(f); depth <= 0 {
				return f
			}
		default:
			f.literal(b, r.at)
			r.at++
		}
	}
	return f
}

// readJSXTag returns 1 for an opening tag, -1 for a closing tag, and 0 for a self-closing tag.
func (r *reader) readJSXTag(f *fragment) int {
	start, closes := r.at, r.peek(1) == '/'
	if strings.HasPrefix(r.rest(), "<>") || strings.HasPrefix(r.rest(), "</>") {
		r.skipPast(">")
	} else {
		r.copyJSXTag(f)
	}
	switch {
	case closes:
		return -1
	case strings.HasSuffix(r.text[start:r.at], "/>") || voidTags[leadingWord(r.text[start+1:])]:
		return 0
	}
	return 1
}

func (r *reader) copyJSXTag(f *fragment) {
	for quote := byte(0); r.at < len(r.text); {
		b := r.text[r.at]
		if b == '{' && quote == 0 {
			r.readExpression(f, 1, true)
			f.add(' ', r.at-1)
			continue
		}
		f.literal(b, r.at)
		r.at++
		switch {
		case quote == 0 && b == '>':
			return
		case quote == 0 && (b == '"' || b == '\''):
			quote = b
		case b == quote:
			quote = 0
		}
	}
}
