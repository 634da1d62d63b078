package browsertest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

var knownBrowsers = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
}

// Find returns the browser to test with: GLOSS_CHROMIUM, or else an installed one.
func Find() (string, error) {
	if named := os.Getenv("GLOSS_CHROMIUM"); named != "" {
		return exec.LookPath(named)
	}
	for _, name := range knownBrowsers {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("these tests need a Chromium: install Chrome or Chromium, or name one in GLOSS_CHROMIUM")
}

// The resolver rules block IP addresses as well as names. Proxies are turned off, since one on loopback would bypass
// the rules.
const offlineScript = `#!/bin/sh
exec '%s' --disable-quic --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1' "$@"
`

// Offline writes into dir a wrapper script that runs Chromium with only loopback access, and returns its path.
func Offline(dir string) (string, error) {
	chromium, err := Find()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "offline-chromium")
	// A child forked during the write would hold the file open, and running it would fail with "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return path, os.WriteFile(path, fmt.Appendf(nil, offlineScript, strings.ReplaceAll(chromium, "'", `'\''`)), 0o700)
}
