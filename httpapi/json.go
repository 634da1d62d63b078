package httpapi

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// terminalControl matches characters that JSON does not escape but a terminal may act on: DEL, the C1 controls, and
// bidirectional overrides.
var terminalControl = regexp.MustCompile(`[\x{7f}-\x{9f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// WriteJSON writes JSON as all of Gloss does: indented by two spaces, with <, > and & left as
// they are, and with every control character escaped.
func WriteJSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, terminalControl.ReplaceAllStringFunc(encoded.String(), func(control string) string {
		return fmt.Sprintf(`\u%04x`, []rune(control)[0])
	}))
	return err
}
