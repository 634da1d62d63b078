package redact

// Judging a URL's parameters by their decoded values.

import (
	"net/url"
	"slices"
	"strings"
)

// parameter matches a name and its value in a URL, which may be part of a longer text.
var parameter = newPattern(`([?&#;])([^\s?&#;="'<>]+)=([^\s&#"<>]+)`)

// valueMasks find a credential in a decoded value, which may be a search, a JSON filter or another URL.
var valueMasks = slices.Concat([]mask{privateKey}, assignments, addressMasks[1:])

// maxNesting is how many URLs inside one another are decoded.
const maxNesting = 3

// maskParameters masks each whole value that holds a credential once it is decoded, or that came from a secret field.
func maskParameters(s string) string { return maskNestedParameters(s, maxNesting) }

func maskNestedParameters(s string, depth int) string {
	if depth == 0 || !strings.Contains(s, "=") {
		return s
	}
	return parameter.compiled().ReplaceAllStringFunc(s, func(match string) string {
		parts := parameter.compiled().FindStringSubmatch(match)
		value := decode(parts[3])
		isSecret := fields.holds(decode(parts[2]), value) || maskNestedParameters(value, depth-1) != value ||
			value != parts[3] && maskAll(value, valueMasks) != value
		if isSecret {
			return parts[1] + parts[2] + "=" + Mask
		}
		return match
	})
}

var escape = newPattern(`%[0-9A-Fa-f]{2}|\+`)

// decode leaves a malformed escape as it is.
func decode(s string) string {
	return escape.compiled().ReplaceAllStringFunc(s, func(escaped string) string {
		decoded, _ := url.QueryUnescape(escaped) // The pattern admits only valid ones.
		return decoded
	})
}
