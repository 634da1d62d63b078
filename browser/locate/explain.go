package locate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MinimumVersion is the first Chromium with Element.moveBefore, which keeps the bar usable over a modal dialog.
const MinimumVersion = 133

// Major returns the major version of a product from Browser.getVersion: 156 for "Chrome/156.0.8078.73". It returns 0 if it cannot
// parse the product.
func Major(product string) int {
	_, version, _ := strings.Cut(product, "/")
	number, _, _ := strings.Cut(version, ".")
	major, _ := strconv.Atoi(number) // On error it is 0.
	return major
}

// CheckVersion returns an error if the browser is too old for the bar. It accepts a version that it cannot parse.
func CheckVersion(product string) error {
	if major := Major(product); major != 0 && major < MinimumVersion {
		return fmt.Errorf("the browser is too old (%s; Gloss needs %d or later): update it, or run `gloss install-chromium`",
			product, MinimumVersion)
	}
	return nil
}

// Explain says why the browser at path would not start, and what to do, from what it wrote to stderr.
func Explain(path, stderr string) string {
	return path + " would not start: " + diagnose(path, stderr)
}

// LacksDisplay reports whether a browser's stderr says that it found no display.
func LacksDisplay(stderr string) bool {
	return says(stderr, "Missing X server", "cannot open display", "Unable to open X display", "Failed to connect to Wayland display")
}

// RefusesDevTools reports whether a browser's stderr says that it will not serve DevTools. Such a browser keeps
// running, but never responds.
func RefusesDevTools(stderr string) bool { return says(stderr, debuggingForbidden, profileForced) }

const (
	debuggingForbidden = "remote debugging is disallowed by the system admin"
	profileForced      = "remote debugging requires a non-default data directory"
)

func says(stderr string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(stderr, phrase) })
}

func diagnose(path, stderr string) string {
	library := regexp.MustCompile(`error while loading shared libraries: ([^:\s]+)`).FindStringSubmatch(stderr)
	switch {
	case says(stderr, debuggingForbidden):
		return "its administrator has turned off the policy RemoteDebuggingAllowed, which Gloss needs. " +
			"Ask them to allow it, or run `gloss install-chromium` for a separate browser"
	case says(stderr, profileForced):
		return "it ignores the profile that Gloss gives it, as under the policy UserDataDir, and so refuses DevTools. " +
			"Ask its administrator, or run `gloss install-chromium` for a separate browser"
	case library != nil:
		return fmt.Sprintf("it needs %s, which is not installed. Install your distribution's Chromium "+
			"(`sudo apt install chromium`, say), which brings every library, or run `gloss install-chromium --with-deps`; `ldd` on the browser lists those missing", library[1])
	case says(stderr, "No usable sandbox", "SUID sandbox helper binary", "Failed to move to new namespace"):
		return "it has no usable sandbox. Ubuntu 23.10 and later, and many containers, allow one only to an installed browser: " +
			"install Google Chrome or Chromium from a .deb or .rpm package. Gloss will not run your pages without a sandbox"
	case LacksDisplay(stderr):
		return "it found no display. Run gloss from your desktop, correct DISPLAY or WAYLAND_DISPLAY, or set GLOSS_HEADLESS=1"
	case says(stderr, "requires the chromium snap"):
		return "it is only a launcher for a snap that is not installed. Install Google Chrome, or run `gloss install-chromium`"
	case isSnap(path):
		return "it is a snap, and a snap cannot keep its profile in a hidden folder. Install Google Chrome, " +
			"run `gloss install-chromium`, or set GLOSS_HOME to a folder such as ~/gloss"
	}
	const advice = "Run `gloss doctor`, or try another browser with GLOSS_CHROMIUM or `gloss install-chromium`"
	if tail := lastLines(stderr, 5); tail != "" {
		return "it said:\n" + tail + advice
	}
	return "it gave no reason. " + advice
}

// lastLines returns the last n lines that are not blank, indented and of bounded length.
func lastLines(text string, n int) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, fmt.Sprintf("  %.300s\n", line))
		}
	}
	return strings.Join(lines[max(0, len(lines)-n):], "")
}
