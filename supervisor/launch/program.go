package launch

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
)

// currentProgram is the path of the current gloss executable. A long-lived process such as `gloss mcp` can outlive its
// own file, because a package manager keeps each version in a separate folder.
func currentProgram() (string, error) {
	own, _ := os.Executable() // On error, the other candidates are tried.
	var failure error
	// After an upgrade, os.Args[0] leads to the new version. On Linux, /proc/self/exe still leads to the old one.
	for _, candidate := range []string{own, os.Args[0], "/proc/self/exe", "gloss"} {
		path, err := exec.LookPath(candidate)
		if err == nil {
			return filepath.Abs(path)
		}
		failure = cmp.Or(failure, err)
	}
	return "", failure
}
