// Package locate finds the browsers that Gloss can run, and explains why a browser failed to start. It starts no process itself.
package locate

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// CurrentLink is the name, in the downloads folder, of the link to the downloaded browser's program.
const CurrentLink = "current"

// Browsers returns the absolute paths of the programs to try, best first. An override
// (GLOSS_CHROMIUM: a path, or a name on PATH) is the only choice. Otherwise the browser
// in downloads comes first, then each installed Chrome, Chromium, Edge and Brave.
func Browsers(override, downloads string) ([]string, error) {
	if override != "" {
		path, ok := program(override)
		if !ok {
			return nil, fmt.Errorf("no browser: GLOSS_CHROMIUM is %q, which is not a program that can be run; "+
				"correct it, or unset it and run `gloss install-chromium`", override)
		}
		return []string{path}, nil
	}
	return choose(downloads, usualPrograms(runtime.GOOS))
}

// Downloaded returns the program that `gloss install-chromium` put in downloads, if there is one.
func Downloaded(downloads string) (string, bool) {
	// Return the link's destination, because a macOS application finds its frameworks relative to its own path.
	target, err := os.Readlink(filepath.Join(downloads, CurrentLink))
	if err != nil {
		return "", false
	}
	return program(filepath.Join(downloads, target))
}

func choose(downloads string, candidates []string) ([]string, error) {
	var found, snaps []string
	if path, ok := Downloaded(downloads); ok {
		found = append(found, path)
	}
	seen := map[string]bool{}
	for _, candidate := range candidates {
		path, ok := program(candidate)
		if !ok {
			continue
		}
		// One browser often has several names. Keep the first, unresolved, because a snap can only be recognised by its
		// link's path.
		resolved, err := filepath.EvalSymlinks(path)
		if err != nil || seen[resolved] {
			continue
		}
		seen[resolved] = true
		if isSnap(path) {
			snaps = append(snaps, path)
		} else {
			found = append(found, path)
		}
	}
	if found = slices.Concat(found, snaps); len(found) == 0 {
		return nil, errors.New("no browser: found no Chrome, Chromium, Edge or Brave; " +
			"run `gloss install-chromium`, or set GLOSS_CHROMIUM to a browser's path")
	}
	return found, nil
}

// usualPrograms lists names to look for on PATH, and absolute paths in case PATH lacks their folders.
func usualPrograms(goos string) []string {
	if goos != "darwin" {
		return []string{
			"google-chrome-stable", "google-chrome", "/opt/google/chrome/google-chrome",
			"chromium", "chromium-browser", "/usr/bin/chromium", "/usr/bin/chromium-browser", "/snap/bin/chromium",
			"microsoft-edge-stable", "microsoft-edge", "/opt/microsoft/msedge/microsoft-edge",
			"brave-browser", "brave", "/opt/brave.com/brave/brave-browser",
		}
	}
	folders := []string{"/Applications"}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, "Applications"))
	}
	var candidates []string
	for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"} {
		for _, folder := range folders {
			candidates = append(candidates, filepath.Join(folder, app+".app", "Contents", "MacOS", app))
		}
	}
	return candidates
}

func program(nameOrPath string) (string, bool) {
	path, err := exec.LookPath(nameOrPath)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	return path, err == nil
}

// isSnap reports whether path runs a snap, whose confinement keeps it out of hidden folders such as ~/.gloss.
func isSnap(path string) bool {
	if strings.HasPrefix(path, "/snap/") {
		return true
	}
	// Ubuntu's chromium-browser is a short script that runs the snap.
	const longestWrapper = 16 << 10
	if info, err := os.Stat(path); err != nil || info.Size() > longestWrapper {
		return false
	}
	script, err := os.ReadFile(path)
	return err == nil && strings.Contains(string(script), "/snap/bin/")
}
