package match

// Marks are the bytes that replace a template's code in a fragment.
const (
	markHole   = '\x01' // a hole: code that outputs unknown text or markup
	markIf     = '\x02' // opens a region that may be omitted
	markLoop   = '\x03' // opens a region that may be omitted or repeated
	markBlock  = '\x04' // opens a region that may be shown anywhere, or replaced
	markElse   = '\x05'
	markEnd    = '\x06'
	markSilent = '\x07' // code that outputs nothing; this mark is never written to a fragment
	marks      = "\x01\x02\x03\x04\x05\x06"
)

// A fragment is a run of markup, with its code replaced by marks.
type fragment struct {
	text []byte
	// offsets has, for each byte of text, where it is in the file.
	offsets []int32
	// code has the source that each hole replaced, by the hole's index in text.
	code map[int]string
	// components says that a capitalised tag is a component.
	components bool
}

func (f *fragment) add(b byte, offset int) {
	f.text, f.offsets = append(f.text, b), append(f.offsets, int32(offset))
}

// literal adds a byte of the file. It replaces a byte that could be mistaken for a mark.
func (f *fragment) literal(b byte, offset int) {
	if b <= markSilent {
		b = ' '
	}
	f.add(b, offset)
}

func (f *fragment) mark(mark byte, offset int, code string) {
	if mark == markSilent {
		return
	}
	if mark == markHole {
		if f.code == nil {
			f.code = map[int]string{}
		}
		f.code[len(f.text)] = code
	}
	f.add(mark, offset)
}

func (f *fragment) addAll(other *fragment) {
	for i, b := range other.text {
		if b == markHole {
			f.mark(b, int(other.offsets[i]), other.code[i])
		} else {
			f.add(b, int(other.offsets[i]))
		}
	}
	f.components = f.components || other.components
}

// A reader splits a file into fragments.
type reader struct {
	text      string
	syntax    syntax
	at        int
	depth     int
	fragments []*fragment
	// renderCalls are the offsets of calls that may make an element.
	renderCalls []int
	// unclosed are closing delimiters that the rest of the file is known to lack.
	unclosed map[string]bool
}

// maxNesting limits the depth of recursion for any input.
const maxNesting = 200

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isWordByte(b byte) bool {
	return isLetter(b) || '0' <= b && b <= '9' || b == '_' || b == '$' || b >= 0x80
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' }

// peek returns the byte n positions ahead, or 0 past the end.
func (r *reader) peek(n int) byte {
	if r.at+n >= len(r.text) {
		return 0
	}
	return r.text[r.at+n]
}

func (r *reader) rest() string { return r.text[min(r.at, len(r.text)):] }

// leadingWord is the identifier that text starts with.
func leadingWord(text string) string {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[:end]
}
