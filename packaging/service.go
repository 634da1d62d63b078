package packaging

import (
	_ "embed" // for the templates
	"html"
	"strings"
)

// ServiceName is the systemd unit's name and the launchd label. The Homebrew
// formula uses it too, so that a user never has two services.
const ServiceName = "gloss"

var (
	//go:embed service/gloss.service
	systemdTemplate string
	//go:embed service/gloss.plist
	launchdTemplate string
)

// SystemdUnit is the user unit that runs program's supervisor for a GLOSS_HOME.
// Neither path may hold a control character.
func SystemdUnit(program, home string) string {
	return fill(systemdTemplate, program, home, strings.NewReplacer(
		`\`, `\\`, `"`, `\"`, `%`, `%%`, `{`, `\x7b`,
	).Replace)
}

// HomebrewSystemdUnit is [SystemdUnit] for the default GLOSS_HOME, since one formula serves every user. program is not escaped.
func HomebrewSystemdUnit(program string) string {
	return strings.NewReplacer(
		"@PROGRAM@", program, `Environment="GLOSS_HOME=@HOME@"`+"\n", "", "`gloss service install`", "Homebrew",
	).Replace(systemdTemplate)
}

// LaunchdPlist is the launchd agent that runs program's supervisor for a GLOSS_HOME.
// Neither path may hold a control character.
func LaunchdPlist(program, home string) string {
	return fill(launchdTemplate, program, home, func(path string) string {
		return strings.ReplaceAll(html.EscapeString(path), "{", "&#123;")
	})
}

// fill puts the paths into a template. escape must also escape braces, because kardianos/service parses the result as a template.
func fill(template, program, home string, escape func(string) string) string {
	return strings.NewReplacer("@PROGRAM@", escape(program), "@HOME@", escape(home)).Replace(template)
}
