package download

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDependenciesAreInstalledWithAptOrExplained(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	install := func(output io.Writer) error {
		return InstallDependencies(t.Context(), filepath.Join(dir, "chrome"), output)
	}

	if err := install(io.Discard); !errors.Is(err, ErrManualDependencies) || !strings.Contains(err.Error(), "no apt") {
		t.Errorf("with no apt: %v", err)
	}
	write("sudo", "#!/bin/sh\nexec \"$@\"\n")
	write("apt-get", "#!/bin/sh\nprintf '[%s]' \"$@\"\n[ $1 != update ]\n")
	if err := install(io.Discard); !errors.Is(err, ErrManualDependencies) || !strings.Contains(err.Error(), "no list") {
		t.Errorf("with no list: %v", err)
	}

	write("deb.deps", "# A comment\nlibnss3 (>= 2:3.35)\n\nlibgtk-3-0 (>= 3.9.10) | libgtk-4-1\n")
	var calls strings.Builder
	const want = "[update][satisfy][-y][--no-install-recommends][--no-remove][--][libnss3 (>= 2:3.35), libgtk-3-0 (>= 3.9.10) | libgtk-4-1]"
	if err := install(&calls); err != nil || calls.String() != want {
		t.Errorf("apt was given %s (%v), want %s", &calls, err, want)
	}

	write("apt-get", "#!/bin/sh\nexit 100\n")
	if err := install(io.Discard); err == nil || errors.Is(err, ErrManualDependencies) || !strings.Contains(err.Error(), "apt-get satisfy 'libnss3") {
		t.Errorf("when apt fails: %v", err)
	}
}
