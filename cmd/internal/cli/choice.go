package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag takes one of a few words.
type choiceFlag struct {
	words  []string
	chosen string
}

// choice adds such a flag to a command. The first word is the default.
func choice(command *cobra.Command, name, usage string, words ...string) *choiceFlag {
	flag := &choiceFlag{words: words, chosen: words[0]}
	command.Flags().Var(flag, name, usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // It was defined just above.
	return flag
}

func (f *choiceFlag) Type() string { return strings.Join(f.words, "|") }

func (f *choiceFlag) String() string { return f.chosen }

func (f *choiceFlag) Set(word string) error {
	word = strings.ToLower(strings.TrimSpace(word))
	if !slices.Contains(f.words, word) {
		return errors.New("use one of " + strings.Join(f.words, ", "))
	}
	f.chosen = word
	return nil
}
