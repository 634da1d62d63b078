package problems

import (
	"strings"

	"gloss/browser/internal/lazyregexp"
	"gloss/browser/redact"
)

var (
	// codeFrame matches a line of quoted source code, or of the box around it. Those lines would leave no room for the message.
	codeFrame = lazyregexp.New(`(?m)^[ \t>]*\d*[ \t]*[|│·].*$|^[ \t─]*╯$|╭─|^\d+: .*$|^[ \t]*\^+$`)
	// loaderNote is what webpack says before the message of the tool that failed.
	loaderNote = lazyregexp.New(`Module build failed \(from [^)]*\):`)

	// rspackError is a file, perhaps a position, and a message that ends where the quoted source or the advice begins.
	rspackError = lazyregexp.New(`(?s)^([^\n]+?)(:\d+:[\d:-]+)?\n\s*× (.*?)(?:╭─|,-\[|\n\s*(?:help:|Import traces)|$)`)
	// rspackMarks are the arrows, rules and crosses at the start of a message's lines.
	rspackMarks = lazyregexp.New(`(?m)^(?:[ \t│├╰─▶×]|x )+`)
	// underlined is the number of the quoted line under which Rspack draws its pointer.
	underlined = lazyregexp.New(`(?m)^[ \t│]*(\d+) [│|].*\n[ \t│]*[·:] `)
)

// Compile turns a dev server's error into a problem. Files inside dir are named relative to it.
func Compile(text, dir string) Problem {
	if dir != "" {
		text = strings.ReplaceAll(text, strings.TrimSuffix(dir, "/")+"/", "")
	}
	text = loaderNote().ReplaceAllString(codeFrame().ReplaceAllString(simplifyRspack(stripNoise(text)), ""), "")
	return Problem{Kind: Exception, Text: redact.Text(strings.TrimPrefix(strings.TrimSpace(text), "./"), maxText)}
}

// simplifyRspack reduces an error from Rspack or Rsbuild to its file, line and message. Other text is returned as it is.
func simplifyRspack(text string) string {
	match := rspackError().FindStringSubmatch(text)
	if match == nil {
		return text
	}
	file, position, message := match[1], match[2], match[3]
	if line := underlined().FindStringSubmatch(text); line != nil {
		position = ":" + line[1]
	} else if position == ":1:1" { // Rsbuild says this when it has no position.
		position = ""
	}
	return file + position + "\n" + rspackMarks().ReplaceAllString(message, "")
}
