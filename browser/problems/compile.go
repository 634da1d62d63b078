package problems

import (
	"strings"

	"gloss/browser/redact"
)

// Compile is a dev server's error as a problem. Files inside dir are named relative to it.
func Compile(text, dir string) Problem {
	if dir != "" {
		text = strings.ReplaceAll(text, strings.TrimSuffix(dir, "/")+"/", "")
	}
	return Problem{Kind: Exception, Text: redact.Text(stripNoise(text), maxText)}
}
