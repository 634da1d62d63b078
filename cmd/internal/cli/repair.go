package cli

// Repairs flags that an editor changed or that were mistyped: "—status" for "--status", "--dark off" for "--dark=off", "390 px" for
// "390px".

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	// typesetFlag matches a flag whose hyphens may have become other dashes.
	typesetFlag = regexp.MustCompile(`^([\p{Pd}−]+)([A-Za-z][\w\p{Pd}−]*)(=(?s:.*))?$`)
	anyDash     = regexp.MustCompile(`[\p{Pd}−]`)
	boolWord    = regexp.MustCompile(`^(?i:true|false|yes|no|on|off)$`)
	unitWords   = map[string]*regexp.Regexp{
		"--width":   regexp.MustCompile(`^(?i:px|pixels?)$`),
		"--timeout": regexp.MustCompile(`^(?i:ms|[smh]|(?:sec|second|min|minute|hr|hour)s?)$`),
	}
)

// repairFlags returns args with those mistakes corrected. It never treats a flag's value, or anything after "--", as a flag.
func repairFlags(root *cobra.Command, args []string) []string {
	var repaired []string
	command := root
	for len(args) > 0 && args[0] != "--" {
		arg := withHyphens(root, args[0])
		args = args[1:]
		if below, _, err := command.Find([]string{arg}); err == nil && command == root {
			command = below
		}
		candidates := []*cobra.Command{command}
		if command == root { // A flag may come before its command.
			candidates = root.Commands()
		}
		switch {
		case len(args) == 0:
		case slices.ContainsFunc(candidates, func(c *cobra.Command) bool { return needsValue(c, arg) }):
			unit, value := unitWords[arg], args[0]
			if args = args[1:]; unit != nil && len(args) > 0 && unit.MatchString(args[0]) {
				value, args = value+args[0], args[1:]
			}
			repaired, arg = append(repaired, arg), value
		case isFlagOf(command, arg) && !strings.Contains(arg, "=") && startsWithBool(command, args):
			arg, args = arg+"="+args[0], args[1:]
		}
		repaired = append(repaired, arg)
	}
	return append(repaired, args...)
}

// withHyphens spells a flag in ASCII. Editors turn two hyphens into one long dash. A word such as "—finally" is left alone.
func withHyphens(root *cobra.Command, arg string) string {
	match := typesetFlag.FindStringSubmatch(arg)
	if match == nil {
		return arg
	}
	dashes, name := match[1], anyDash.ReplaceAllString(match[2], "-")
	if strings.Trim(dashes, "-") != "" {
		if !startsAFlag(root, name) {
			return arg
		}
		dashes = "--"[:min(len(name), 2)]
	}
	return dashes + name + match[3]
}

// startsAFlag reports whether name is the name of any command's flag, or a prefix of such a name.
func startsAFlag(root *cobra.Command, name string) bool {
	found := slices.Contains([]string{"h", "help", "v", "version"}, name)
	for _, command := range root.Commands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) { found = found || strings.HasPrefix(flag.Name, name) })
	}
	return found
}

// startsWithBool reports whether the first of args is a boolean flag's value. In `--no-reload no change was needed` it is not.
func startsWithBool(command *cobra.Command, args []string) bool {
	if command.Annotations[proseAnnotation] == "" {
		return boolWord.MatchString(args[0])
	}
	return boolWord.MatchString(args[0]) && (len(args) == 1 || isQuotedText(args[1:]))
}
