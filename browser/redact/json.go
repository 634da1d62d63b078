package redact

import (
	"encoding/json"
	"strings"
)

var jsonString = newPattern(`"(?:[^"\\]|\\.)*"`)

// JSON applies [Secrets] to every string in a JSON value, and masks the parameters of those that are URLs.
// All else stays as it is, byte for byte.
func JSON(value json.RawMessage) json.RawMessage {
	if len(value) == 0 {
		return value
	}
	return jsonString.compiled().ReplaceAllFunc(value, func(quoted []byte) []byte {
		var text string
		if json.Unmarshal(quoted, &text) != nil {
			return quoted
		}
		masked := Secrets(text)
		if strings.HasPrefix(text, "http") {
			masked = maskParameters(masked)
		}
		if masked != text {
			quoted, _ = json.Marshal(masked) // Strings always encode.
		}
		return quoted
	})
}
