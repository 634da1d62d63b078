// Package notify shows a notification on the reviewer's desktop, through the system's own program for that.
package notify

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"strings"
	"time"
	"unicode"
)

const (
	limit    = 5 * time.Second
	maxRunes = 200
)

// Show runs the notifier with the environment env, which selects the desktop. If the system has no notifier, nothing happens.
func Show(ctx context.Context, env []string, title, body string) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	program, args := command(runtime.GOOS, oneLine(title), oneLine(body))
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = env
	if err := cmd.Run(); !errors.Is(err, exec.ErrNotFound) {
		return err
	}
	return nil
}

// escapeBody makes a body display literally: notify-send interprets backslash escapes, and the desktop interprets markup.
var escapeBody = strings.NewReplacer(`\`, `\\`, "&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// command passes the title and body as arguments, never as part of a script.
func command(system, title, body string) (program string, args []string) {
	if system == "darwin" {
		return "osascript", []string{
			"-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run", "--", title, body,
		}
	}
	return "notify-send", []string{"--app-name=Gloss", "--", title, escapeBody(body)}
}

// oneLine returns the start of the text, without control characters.
func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > maxRunes {
		return string(line[:maxRunes-1]) + "…"
	}
	return string(line)
}
