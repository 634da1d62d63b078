package search

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode gives a file's text as UTF-8, with no byte order mark, and with lines that end in "\n".
func decode(content []byte) string {
	valid := utf8.Valid(content)
	if !valid || len(content) > 0 && content[0] == 0xEF {
		unmarked := encoding.Nop
		if !valid {
			unmarked = charmap.Windows1252
		}
		content, _, _ = transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), content) // These decoders replace invalid bytes rather than fail.
	}
	text := string(content)
	if strings.Contains(text, "\r") {
		return lineEnds.Replace(text)
	}
	return text
}
