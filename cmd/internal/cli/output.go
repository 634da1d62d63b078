package cli

// Names, paths and page text are printed through this file, so that they cannot move the cursor or forge a line of
// output.

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
)

// printable escapes control characters, including line breaks, as in a Go string: ESC becomes \x1b.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// printableLines is [printable] for text of several lines. It puts indent before all but the first.
func printableLines(text, indent string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n"+indent)
}

// warn prints each message as `gloss: <message>`.
func warn(stderr io.Writer, messages ...string) {
	for _, message := range messages {
		fmt.Fprintf(stderr, "gloss: %s\n", printableLines(message, ""))
	}
}

// confirm prints line if err is nil, and returns err.
func confirm(cmd *cobra.Command, err error, line string) error {
	if err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), printable(line))
	}
	return err
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
