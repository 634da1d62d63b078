package redact

import (
	"encoding/json"
	"regexp"
)

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// JSON applies [Secrets] to every string in a JSON value. All else stays as it is, byte for byte.
func JSON(value json.RawMessage) json.RawMessage {
	if len(value) == 0 {
		return value
	}
	return jsonString.ReplaceAllFunc(value, func(quoted []byte) []byte {
		var text string
		if json.Unmarshal(quoted, &text) != nil {
			return quoted
		}
		if masked := Secrets(text); masked != text {
			quoted, _ = json.Marshal(masked) // Strings always encode.
		}
		return quoted
	})
}
