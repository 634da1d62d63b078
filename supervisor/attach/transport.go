package attach

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Transport is the command that reaches another machine's relay.
type Transport struct {
	Command []string
	// Name is what the bar calls the machine. If it is empty, the machine's host name is used.
	Name string
	// typed is the command without Gloss's own options. It is part of the machine's key, so the machine's reviews are
	// lost if it changes.
	typed string
	// example is a command for --exec with a full path to gloss. It is shown in error messages.
	example string
}

// sshOptions override the user's settings for interactive logins, where those settings would break the pipe.
var sshOptions = []string{
	"-T",                    // A terminal would alter the bytes.
	"-o", "IgnoreUnknown=*", // The last three options need OpenSSH 8.7. Naming them here would override the user's own list.
	"-o", "RemoteCommand=none", // ssh refuses to run two commands.
	"-o", "ClearAllForwardings=yes", // The user's own SSH session may already hold the ports.
	"-o", "SessionType=default",
	"-o", "StdinNull=no",
	"-o", "ForkAfterAuthentication=no",
}

// hostAndPort matches host:port, which ssh accepts only as an ssh:// URL.
var hostAndPort = regexp.MustCompile(`^[^:/]+:\d+$`)

// OverSSH uses the user's own ssh, so that their settings, keys and jump hosts apply.
func OverSSH(host string) (Transport, error) {
	if host == "" || strings.HasPrefix(host, "-") || strings.ContainsAny(host, " \t\n") {
		return Transport{}, fmt.Errorf("%q is not an SSH host: give one such as devbox or me@example.com, or a whole command with --exec", host)
	}
	name := host[strings.LastIndexByte(host, '@')+1:]
	if hostAndPort.MatchString(host) {
		host = "ssh://" + host
	}
	return Transport{
		Command: slices.Concat([]string{"ssh"}, sshOptions, []string{host, "gloss", "relay"}), Name: strings.TrimPrefix(name, "ssh://"),
		typed: "ssh " + host + " gloss relay", example: fmt.Sprintf("ssh %s /usr/local/bin/gloss relay", host),
	}, nil
}

// lastWord matches the word before the program, as "web" in `docker exec -i web gloss relay`.
var lastWord = regexp.MustCompile(`^\S*(?:ssh|docker|podman)\s(?:.*\s)?(?:\S+@)?(\w[\w.-]*)\s+['"]?\S*gloss\s+relay['"]?\s*$`)

// OverShell runs any command whose input and output are those of a `gloss relay`.
func OverShell(command string) Transport {
	transport := Transport{Command: []string{"sh", "-c", command}, typed: command, example: "docker exec -i web /usr/local/bin/gloss relay"}
	if match := lastWord.FindStringSubmatch(command); match != nil {
		transport.Name = match[1]
	}
	return transport
}

// String is the command as it would be typed.
func (t Transport) String() string { return t.typed }

var notInNames = regexp.MustCompile(`[^\w.-]`)

// plainName makes an untrusted host name safe to display.
func plainName(hostname string) string {
	return fmt.Sprintf("%.40s", notInNames.ReplaceAllString(hostname, ""))
}
