package attach

import (
	"fmt"
	"regexp"
	"strings"
)

// Target is the way to another machine's relay.
type Target struct {
	Command []string
	// Name is what the bar calls the machine. With none, it goes by its host name.
	Name string
	// example is a command for --exec that has a path to gloss.
	example string
}

// OverSSH uses the user's own ssh, so that their settings, keys and jump hosts apply.
func OverSSH(host string) (Target, error) {
	if host == "" || strings.HasPrefix(host, "-") || strings.ContainsAny(host, " \t\n") {
		return Target{}, fmt.Errorf("%q is no SSH host: give one such as devbox or me@example.com, or a whole command with --exec", host)
	}
	name := host[strings.LastIndexByte(host, '@')+1:]
	return Target{
		Command: []string{"ssh", host, "gloss", "relay"}, Name: strings.TrimPrefix(name, "ssh://"),
		example: fmt.Sprintf("ssh %s /usr/local/bin/gloss relay", host),
	}, nil
}

// lastWord matches the word before the program, as "web" in `docker exec -i web gloss relay`.
var lastWord = regexp.MustCompile(`^\S*(?:ssh|docker|podman)\s(?:.*\s)?(?:\S+@)?(\w[\w.-]*)\s+['"]?\S*gloss\s+relay['"]?\s*$`)

// OverShell runs any command whose input and output are those of a `gloss relay`.
func OverShell(command string) Target {
	target := Target{Command: []string{"sh", "-c", command}, example: "docker exec -i web /usr/local/bin/gloss relay"}
	if match := lastWord.FindStringSubmatch(command); match != nil {
		target.Name = match[1]
	}
	return target
}

// String is the command as it would be typed.
func (t Target) String() string { return strings.TrimPrefix(strings.Join(t.Command, " "), "sh -c ") }

var notInNames = regexp.MustCompile(`[^\w.-]`)

// plainName makes a host name that the other machine has sent fit to show.
func plainName(hostname string) string {
	return fmt.Sprintf("%.40s", notInNames.ReplaceAllString(hostname, ""))
}
