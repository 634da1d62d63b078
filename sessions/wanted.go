package sessions

// The text and the styles that the reviewer wants an element to have.

import "strings"

// Adjustment is a style that the reviewer changed on the page.
type Adjustment struct {
	Property string `json:"property" jsonschema:"The CSS property."`
	From     string `json:"from" jsonschema:"Its value when the element was picked."`
	To       string `json:"to" jsonschema:"The value that the reviewer wants."`
}

func describeSuggestion(text *string) string {
	switch {
	case text == nil:
		return ""
	case *text == "":
		return "Remove the text."
	}
	return "Change the text to “" + *text + "”."
}

func describeAdjustments(adjustments []Adjustment) string {
	lines := make([]string, len(adjustments))
	for i, a := range adjustments {
		lines[i] = "Change " + a.Property + " from " + a.From + " to " + a.To + "."
	}
	return strings.Join(lines, "\n")
}
