package cli

// Agents pass prose on the command line, and put flags anywhere. This file separates prose from flags before cobra
// parses them.

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
)

// proseAnnotation marks a command whose arguments are free text. Its value says which arguments.
const (
	proseAnnotation = "prose"
	proseOnly       = "all"
	proseAfterID    = "after the id"
)

const howToPassText = "quote the whole text, or put -- before it"

// arrange moves the command's name to the front and, for a command that takes prose, puts the words after a "--". It
// returns the matching command even with an error.
func arrange(root *cobra.Command, args []string) (*cobra.Command, []string, error) {
	args = repairFlags(root, args)
	at := commandIndex(root, args)
	if at < 0 {
		return root, append([]string{}, args...), nil // Given nil, cobra would read os.Args.
	}
	name, rest := args[at], slices.Concat(args[:at], args[at+1:])
	switch name {
	case "-v", "--version":
		name = "version"
	case "", "-", "--": // cobra would skip it, print the usage and exit 0.
		return root, nil, fmt.Errorf("unknown command %q for \"gloss\"", name)
	}
	command, _, _ := root.Find([]string{name}) // cobra reports an unknown name when it runs the line.
	if command.Annotations[proseAnnotation] == "" || slices.ContainsFunc(args[:at], isHelpFlag) {
		return command, slices.Concat([]string{name}, rest), nil
	}
	flags, words, err := splitProse(command, rest)
	return command, slices.Concat([]string{name}, flags, []string{"--"}, words), err
}

// commandIndex finds the first argument that is neither a flag nor a flag's value, or returns -1.
func commandIndex(root *cobra.Command, args []string) int {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case !strings.HasPrefix(arg, "-"), slices.Contains([]string{"-", "--", "-v", "--version"}, arg):
			return i
		case slices.ContainsFunc(root.Commands(), func(command *cobra.Command) bool { return needsValue(command, arg) }):
			i++
		}
	}
	return -1
}

// splitProse separates a command's flags from its words. An ambiguous argument is an error: a misspelt --name treated
// as text would reach the wrong session, and text treated as -h would be lost.
func splitProse(command *cobra.Command, args []string) (flags, words []string, err error) {
	var literal []string // what follows a "--"
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			literal, i = args[i+1:], len(args)
		case needsValue(command, arg):
			if i++; i == len(args) {
				return nil, nil, fmt.Errorf("flag needs an argument: %s", arg)
			}
			flags = append(flags, arg, args[i])
		case isFlagOf(command, arg):
			flags = append(flags, arg)
		case !isHelpFlag(arg) && looksLikeFlag(command, arg):
			return nil, nil, fmt.Errorf("unknown flag: %s. If it is part of your text, %s", arg, howToPassText)
		default:
			words = append(words, arg)
		}
	}
	// -h is text in the middle of a sentence, and a flag if there is no sentence. At the start or end it is ambiguous.
	switch sentence := sentenceIn(command, words); {
	case len(sentence) == 0 || !isHelpFlag(sentence[0]) && !isHelpFlag(sentence[len(sentence)-1]):
		if command.Annotations[proseAnnotation] == proseAfterID {
			flags, words, err = arrangeReply(flags, words, literal)
		}
		return flags, append(words, literal...), err
	case len(sentence) == 1 && len(literal) == 0:
		return []string{"--help"}, nil, nil
	}
	return nil, nil, errors.New("nothing was sent, because -h or --help may be a flag here. If it is part of your text, " + howToPassText)
}

// sentenceIn returns the words without the comment's id, if the command takes one.
func sentenceIn(command *cobra.Command, words []string) []string {
	if command.Annotations[proseAnnotation] == proseAfterID && len(words) > 0 && !isHelpFlag(words[0]) {
		return words[1:]
	}
	return words
}

func isHelpFlag(arg string) bool { return arg == "-h" || arg == "--help" }

// needsValue reports whether arg is one of command's flags, and takes the next argument.
func needsValue(command *cobra.Command, arg string) bool {
	name, long := strings.CutPrefix(arg, "--")
	flag := command.Flags().Lookup(name)
	return long && flag != nil && flag.NoOptDefVal == ""
}

// isFlagOf reports whether arg is a complete flag of the command, such as --no-reload or --name=two words.
func isFlagOf(command *cobra.Command, arg string) bool {
	flag, value, _ := strings.Cut(arg, "=")
	name, long := strings.CutPrefix(flag, "--")
	return long && name != "help" && command.Flags().Lookup(name) != nil &&
		(needsValue(command, flag) || !strings.ContainsFunc(value, unicode.IsSpace))
}

// looksLikeFlag is true for --nam, -n and -name, but not for -5px, ->, -webkit-mask or anything with a space in it.
func looksLikeFlag(command *cobra.Command, arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	name := strings.TrimLeft(flag, "-")
	first, size := utf8.DecodeRuneInString(name)
	if name == flag || !unicode.IsLetter(first) || strings.ContainsFunc(arg, unicode.IsSpace) {
		return false
	}
	return strings.HasPrefix(arg, "--") || len(name) == size || name == "help" || command.Flags().Lookup(name) != nil
}

// text joins words, or reads standard input for a lone "-".
func text(cmd *cobra.Command, words []string) (string, error) {
	if len(words) != 1 || words[0] != "-" {
		return strings.Join(words, " "), nil
	}
	const most = 32 << 20 // Far above every text limit, so that a "too long" error can state the real length.
	content, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), most+1))
	if err != nil {
		return "", fmt.Errorf("cannot read standard input (%w): pass the words as arguments", err)
	}
	if len(content) > most {
		return "", errors.New("standard input holds more than 32 MiB, and the limit is a few pages of text: shorten it")
	}
	return strings.TrimPrefix(strings.ReplaceAll(string(content), "\r\n", "\n"), "\ufeff"), nil
}
