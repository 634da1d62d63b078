package download

// The system packages that a Linux build needs. Its archive lists them in deb.deps, one Debian dependency to a line.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// ErrManualDependencies is wrapped by the errors that tell the user what to do when Gloss cannot install the packages itself.
var ErrManualDependencies = errors.New("no system package was installed")

// InstallDependencies runs apt to install the packages that a downloaded program needs, using sudo unless the user is
// root. apt writes to output.
func InstallDependencies(ctx context.Context, program string, output io.Writer) error {
	if runtime.GOOS != "linux" {
		return fmt.Errorf("%w: the browser needs none on this system", ErrManualDependencies)
	}
	const instead = "install your distribution's Chromium, which brings every library that the download needs"
	if _, err := exec.LookPath("apt-get"); err != nil {
		return fmt.Errorf("%w, because this system has no apt: %s", ErrManualDependencies, instead)
	}
	list, err := os.ReadFile(filepath.Join(filepath.Dir(program), "deb.deps"))
	needed := dependenciesIn(string(list))
	if err != nil || len(needed) == 0 {
		return fmt.Errorf("%w, because the download has no list of them: %s", ErrManualDependencies, instead)
	}
	apt := []string{"apt-get"}
	if os.Geteuid() != 0 {
		apt = []string{"sudo", "apt-get"}
	}
	run := func(args ...string) error {
		cmd := exec.CommandContext(ctx, apt[0], slices.Concat(apt[1:], args)...)
		cmd.Stdout, cmd.Stderr = output, output
		return cmd.Run()
	}
	_ = run("update") // One unreachable source makes it fail, and the others may be enough.
	// "--" stops apt from reading a line of the list as an option. "--no-remove" protects the user's installed packages
	// from being removed to resolve a conflict.
	if err := run("satisfy", "-y", "--no-install-recommends", "--no-remove", "--", strings.Join(needed, ", ")); err != nil {
		return fmt.Errorf("apt could not install the browser's system packages (%w): as root, run `apt-get update && apt-get satisfy '%s'`, and then this command without --with-deps",
			err, strings.Join(needed, ", "))
	}
	return nil
}

func dependenciesIn(list string) (needed []string) {
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			needed = append(needed, line)
		}
	}
	return needed
}
