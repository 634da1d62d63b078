package service

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	kardianos "github.com/kardianos/service"

	"gloss/packaging"
)

type systemd struct{}

func (systemd) file() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, ".config", "systemd", "user", packaging.ServiceName+".service"), nil
}

func (systemd) render(unit Unit) (string, error) {
	if strings.ContainsAny(unit.Program, `"'\`) {
		return "", fmt.Errorf("systemd will not run a program whose path has a quote or a backslash: move %s", unit.Program)
	}
	return packaging.SystemdUnit(unit.Program, unit.Home), nil
}

func (systemd) parse(definition []byte) Unit {
	var unit Unit
	for line := range strings.Lines(string(definition)) {
		key, value, _ := strings.Cut(line, "=")
		words := splitWords(value)
		switch strings.TrimSpace(key) {
		case "ExecStart":
			if len(words) > 1 && words[1] == "supervisor" {
				unit.Program = words[0]
			}
		case "Environment":
			for _, word := range words {
				if home, ok := strings.CutPrefix(word, "GLOSS_HOME="); ok {
					unit.Home = home
				}
			}
		}
	}
	return unit
}

// splitWords undoes the quoting of systemd.syntax(7), and the doubling of percent signs.
func splitWords(value string) []string {
	var (
		words []string
		word  strings.Builder
		quote byte
	)
	rest := strings.ReplaceAll(strings.TrimSpace(value), "%%", "%") + " "
	for rest != "" {
		c := rest[0]
		rest = rest[1:]
		switch {
		case c == '\\' && rest != "":
			if r, _, tail, err := strconv.UnquoteChar(`\`+rest, 0); err == nil {
				word.WriteRune(r)
				rest = tail
			} else {
				word.WriteByte(rest[0])
				rest = rest[1:]
			}
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == ' ' || c == '\t'):
			if word.Len() > 0 {
				words = append(words, word.String())
				word.Reset()
			}
		default:
			word.WriteByte(c)
		}
	}
	return words
}

func (systemd) reachable() error {
	if kardianos.Platform() != "linux-systemd" {
		return fmt.Errorf("%w (Gloss needs systemd or launchd)", ErrNoManager)
	}
	// Containers, `su` and some SSH logins have systemd but no instance of it for the user.
	if out, err := exec.Command("systemctl", "--user", "show", "--property=Version").CombinedOutput(); err != nil {
		return fmt.Errorf("%w (systemctl --user: %w: %s)", ErrNoManager, err, bytes.TrimSpace(out))
	}
	return nil
}

func (systemd) start(handle kardianos.Service) error { return pointToStatus("start", handle.Start()) }

func (systemd) stop(handle kardianos.Service) error { return pointToStatus("stop", handle.Stop()) }

// pointToStatus adds a hint to run `systemctl status`, because kardianos discards systemctl's output.
func pointToStatus(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("systemd could not %s the service (%w): see `systemctl --user status %s`", action, err, packaging.ServiceName)
}
