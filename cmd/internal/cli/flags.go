package cli

// Flag types that accept synonyms and any letter case, and list the valid values in their errors.

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gloss/supervisor/client"
)

// choiceFlag takes one of a few words.
type choiceFlag struct {
	words  []string
	chosen string
	// resolve maps a synonym to one of the words. For any other input, its result must not be one of the words.
	resolve func(typed string) string
}

// choice adds a [choiceFlag] to a command. The first word is the default.
func choice(command *cobra.Command, name, usage string, resolve func(string) string, words ...string) *choiceFlag {
	flag := &choiceFlag{words: words, chosen: words[0], resolve: resolve}
	command.Flags().Var(flag, name, usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // It was defined just above.
	return flag
}

func (f *choiceFlag) Type() string { return strings.Join(f.words, "|") }

func (f *choiceFlag) String() string { return f.chosen }

func (f *choiceFlag) Set(word string) error {
	word = f.resolve(strings.ToLower(strings.TrimSpace(word)))
	if !slices.Contains(f.words, word) {
		return errors.New("use one of " + strings.Join(f.words, ", "))
	}
	f.chosen = word
	return nil
}

// yesOrNo wraps a boolean flag's value, so that it also accepts yes, no, on and off.
type yesOrNo struct{ pflag.Value }

func (yesOrNo) IsBoolFlag() bool { return true }

func (v yesOrNo) Set(typed string) error {
	on, err := client.ParseBool(typed)
	if err != nil {
		return err
	}
	return v.Value.Set(strconv.FormatBool(on))
}

// acceptYesAndNo applies [yesOrNo] to every boolean flag of a command and its subcommands.
func acceptYesAndNo(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" {
			flag.Value = yesOrNo{flag.Value}
		}
	})
	for _, below := range command.Commands() {
		acceptYesAndNo(below)
	}
}
