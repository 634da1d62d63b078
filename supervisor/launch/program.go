package launch

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
)

// currentProgram is the path that runs Gloss now. A process as long-lived as `gloss mcp` can outlast its own file,
// which a package manager keeps in a folder for each version.
func currentProgram() (string, error) {
	own, _ := os.Executable() // Without it, the others are tried.
	var failure error
	// After an upgrade, the name that it was called by leads to the new version. Linux also keeps the old one within reach.
	for _, candidate := range []string{own, os.Args[0], "/proc/self/exe", "gloss"} {
		path, err := exec.LookPath(candidate)
		if err == nil {
			return filepath.Abs(path)
		}
		failure = cmp.Or(failure, err)
	}
	return "", failure
}
