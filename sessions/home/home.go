// Package home owns the files under GLOSS_HOME, and the ids that tie them to
// a directory's session. docs/files.md describes the layout.
package home

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Home is the absolute path of a GLOSS_HOME.
type Home string

// FromEnv is $GLOSS_HOME, or else ~/.gloss.
func FromEnv() (Home, error) {
	dir := os.Getenv("GLOSS_HOME")
	if dir == "" {
		dir = "~/.gloss"
	}
	// Expand ~ here, because no shell does so for an MCP client's or a service's settings.
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		user, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("%w: set GLOSS_HOME to a folder for Gloss's files", err)
		}
		dir = filepath.Join(user, rest)
	}
	dir, err := filepath.Abs(dir)
	return Home(dir), err
}

// Prepare makes the folder, and makes it private.
func (h Home) Prepare() error {
	err := os.MkdirAll(h.path("logs"), dirMode)
	if err == nil {
		err = os.Chmod(string(h), dirMode)
	}
	if err != nil {
		return fmt.Errorf("%w: set GLOSS_HOME to a folder of your own", err)
	}
	return nil
}

// LogPath is the log of a session, or of "supervisor".
func (h Home) LogPath(id string) string { return h.path("logs", id+".log") }

// OutputPath is the file for a detached supervisor's stdout and stderr. It is normally empty except after a panic.
func (h Home) OutputPath() string { return h.path("logs", "supervisor.out") }

// DownloadsDir is where install-chromium puts its browser.
func (h Home) DownloadsDir() string { return h.path("chromium") }

// PluginDir is where setup puts the plugin for agents to install.
func (h Home) PluginDir() string { return h.path("plugin") }

// BackupsDir is where setup copies an agent's settings before it changes them.
func (h Home) BackupsDir() string { return h.path("backups") }

// ProfilesDir holds the profile of each running browser. Nothing in it is kept.
func (h Home) ProfilesDir() string { return h.path("profiles") }

func (h Home) path(parts ...string) string {
	return filepath.Join(append([]string{string(h)}, parts...)...)
}
