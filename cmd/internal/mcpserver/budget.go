package mcpserver

// The token budget of a result. Clients truncate or reject a large result, which would lose the comments.

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"gloss/httpapi"
)

// Costs are in a model's tokens, estimated on the high side.
const (
	bytesPerToken  = 3
	pixelsPerToken = 750

	// resultBudget leaves 700 of a result's 10,000 tokens for the notes at its end.
	resultBudget = 9300
	// wholeBudget is the limit for JSON with all its details. It leaves room for pictures.
	wholeBudget = 7000
	// briefBudget is the limit for JSON without details. It is higher because the reviewer's text matters more than
	// pictures.
	briefBudget = 9000

	maxPictures = 20
)

func textCost(text string) int { return len(text)/bytesPerToken + 1 }

// compact is the JSON that a command would print, without its spaces.
func compact(value any) string {
	var printed, text bytes.Buffer
	_ = httpapi.WriteJSON(&printed, value) // Every value here has been decoded from JSON.
	_ = json.Compact(&text, printed.Bytes())
	return text.String()
}

// cut splits text after at most size bytes, between two characters.
func cut(text string, size int) (head, tail string) {
	if len(text) <= size {
		return text, ""
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size], text[size:]
}

// clip truncates text to about size bytes, and adds an ellipsis if it did.
func clip(text string, size int) string {
	if head, tail := cut(text, size); tail != "" {
		return head + "…"
	}
	return text
}
