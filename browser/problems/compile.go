package problems

import (
	"regexp"
	"strings"

	"gloss/browser/redact"
)

var (
	// codeFrame is a line of quoted source, or of the drawing around it. It would crowd out the message.
	codeFrame = regexp.MustCompile(`(?m)^[ \t>]*\d*[ \t]*[|│·].*$|^[ \t─]*╯$|╭─`)
	// loaderNote is what webpack says before the message of the tool that failed.
	loaderNote = regexp.MustCompile(`Module build failed \(from [^)]*\):`)
)

// Compile is a dev server's error as a problem. Files inside dir are named relative to it.
func Compile(text, dir string) Problem {
	if dir != "" {
		text = strings.ReplaceAll(text, strings.TrimSuffix(dir, "/")+"/", "")
	}
	text = loaderNote.ReplaceAllString(codeFrame.ReplaceAllString(stripNoise(text), ""), "")
	return Problem{Kind: Exception, Text: redact.Text(strings.TrimPrefix(strings.TrimSpace(text), "./"), maxText)}
}
