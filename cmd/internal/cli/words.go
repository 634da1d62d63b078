package cli

// Agents pass prose on the command line, and put flags anywhere.

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// shield keeps text from being read as a flag. No real argument can hold it.
const shield = "\x00"

// arrange puts the command's name first, and shields text such as "- made it larger": a flag's name has no space in it.
func arrange(root *cobra.Command, args []string) []string {
	arranged, named := []string{}, false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		flag, _, _ := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return append(arranged, args[i:]...)
		case !named && (arg == "-v" || arg == "--version"):
			arranged, named = slices.Insert(arranged, 0, "version"), true
		case strings.HasPrefix(arg, "-") && strings.ContainsFunc(flag, unicode.IsSpace):
			arranged = append(arranged, shield+arg)
		case takesValue(root, arg) && i+1 < len(args):
			i++
			arranged = append(arranged, arg, args[i])
		case !named && !strings.HasPrefix(arg, "-"):
			arranged, named = slices.Insert(arranged, 0, arg), true
		default:
			arranged = append(arranged, arg)
		}
	}
	return arranged
}

func takesValue(root *cobra.Command, arg string) bool {
	name, long := strings.CutPrefix(arg, "--")
	return long && slices.ContainsFunc(root.Commands(), func(command *cobra.Command) bool {
		flag := command.Flags().Lookup(name)
		return flag != nil && flag.NoOptDefVal == ""
	})
}

func unshield(text string) string { return strings.NewReplacer(shield, "", `\x00`, "").Replace(text) }

// text joins words, or reads standard input for a lone "-".
func text(cmd *cobra.Command, words []string) (string, error) {
	if len(words) != 1 || words[0] != "-" {
		return strings.ReplaceAll(strings.Join(words, " "), shield, ""), nil
	}
	const enough = 128 << 10 // More than any limit, so that too much is refused rather than cut.
	content, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), enough))
	if err != nil {
		return "", fmt.Errorf("cannot read standard input (%w): pass the words as arguments", err)
	}
	return strings.TrimPrefix(strings.ReplaceAll(string(content), "\r\n", "\n"), "\ufeff"), nil
}
