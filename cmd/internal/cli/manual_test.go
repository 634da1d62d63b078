package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	fencedCode = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode = regexp.MustCompile("`([^`]+)`")
	quotedText = regexp.MustCompile(`'[^'\n]*'|"[^"\n]*"`)
	// invocation matches from the word gloss, where a shell would treat it as a command, to the end of that command.
	invocation = regexp.MustCompile("(?m)(?:^|[`($|;&]|--|bin/) *gloss ((?:\\\\\\||\\w\\|\\w|[^\n`|;&#)])*)")
	flagName   = regexp.MustCompile(`(?:^|[\s\[])--([a-z][\w-]*)`)
)

// invocationsIn gives the arguments of each gloss command in a Markdown file's code.
func invocationsIn(markdown string) (found []string) {
	code := fencedCode.FindAllString(markdown, -1)
	for _, span := range inlineCode.FindAllStringSubmatch(fencedCode.ReplaceAllString(markdown, ""), -1) {
		code = append(code, strings.ReplaceAll(span[1], "\n", " "))
	}
	for _, match := range invocation.FindAllStringSubmatch(quotedText.ReplaceAllString(strings.Join(code, "\n"), "TEXT"), -1) {
		found = append(found, match[1])
	}
	return found
}

// unknownIn lists the commands and flags that root lacks. Commands may be alternatives, as in "service start|stop".
func unknownIn(root *cobra.Command, arguments string) (unknown []string) {
	command := root
	for word := range strings.FieldsSeq(strings.ReplaceAll(arguments, `\|`, "|")) {
		if !command.HasSubCommands() || word[0] < 'a' || word[0] > 'z' {
			break
		}
		choices := command.Commands()
		for name := range strings.SplitSeq(word, "|") {
			at := slices.IndexFunc(choices, func(c *cobra.Command) bool { return c.Name() == name })
			if at < 0 {
				return []string{name}
			}
			command = choices[at]
		}
	}
	command.InitDefaultHelpFlag()
	for _, flag := range flagName.FindAllStringSubmatch(arguments, -1) {
		if command.Flags().Lookup(flag[1]) == nil {
			unknown = append(unknown, "--"+flag[1])
		}
	}
	return unknown
}

func wholeTree() *cobra.Command {
	root := Root()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	return root
}

func hasFlagAnywhere(command *cobra.Command, name string) bool {
	return command.Flags().Lookup(name) != nil ||
		slices.ContainsFunc(command.Commands(), func(below *cobra.Command) bool { return hasFlagAnywhere(below, name) })
}

func TestTheManualCheckFindsMistakes(t *testing.T) {
	const page = "Run `gloss opne 3000`, `gloss service start\\|reload` or `gloss wait\n--json`, and gloss over this.\n" +
		"```sh\nv=$(gloss ready --no-reload '--fine' --loud) | jq --raw-output\ncd gloss && gloss status --json # --fine\n```"
	var got []string
	for _, arguments := range invocationsIn(page) {
		got = append(got, unknownIn(wholeTree(), arguments)...)
	}
	if want := []string{"--loud", "opne", "reload", "--json"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestEveryCommandAndFlagInTheManualAndTheSkillExists(t *testing.T) {
	const top, skill = "../../..", "../../../packaging/plugin/skills/gloss/SKILL.md"
	pages, _ := filepath.Glob(top + "/docs/*.md")
	readme, _ := filepath.Glob(top + "/*.md")
	for _, path := range slices.Concat(pages, readme, []string{skill}) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		invocations := invocationsIn(string(content))
		for _, arguments := range invocations {
			if unknown := unknownIn(wholeTree(), arguments); len(unknown) > 0 {
				t.Errorf("%s names %q, in `gloss %s`", path, unknown, arguments)
			}
		}
		if path != skill {
			continue
		}
		if len(invocations) == 0 {
			t.Error("found no command in the skill")
		}
		// The skill runs no other program, so any flag that it mentions must be a gloss flag.
		for _, flag := range regexp.MustCompile("`--([\\w-]+)").FindAllStringSubmatch(string(content), -1) {
			if !hasFlagAnywhere(wholeTree(), flag[1]) {
				t.Errorf("the skill names --%s", flag[1])
			}
		}
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range wholeTree().Commands() {
		if !strings.Contains(string(manual), "gloss "+command.Name()) {
			t.Errorf("docs/commands.md leaves out gloss %s", command.Name())
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden && !strings.Contains(string(manual), "--"+flag.Name) {
				t.Errorf("docs/commands.md leaves out gloss %s --%s", command.Name(), flag.Name)
			}
		})
	}
}
