// Package systemd tests the service under a real systemd. Its tests run inside
// namespaces of their own, and never meet the service manager of whoever runs them.
package systemd

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gloss/browser/browsertest"
	"gloss/cmd/internal/harness"
)

//go:embed user-systemd.sh
var userSystemd string

const insideVariable = "INSIDE_PRIVATE_SYSTEMD"

func TestMain(m *testing.M) {
	if os.Getenv(insideVariable) != "" {
		os.Exit(harness.Main(m))
	}
	os.Exit(harness.Main(harness.Program(runAgainInside)))
}

// runAgainInside runs this test binary under a private systemd.
func runAgainInside(t harness.T) {
	unshare := []string{"--mount", "--pid", "--cgroup", "--net", "--fork", "--kill-child", "--mount-proc"}
	if os.Geteuid() != 0 {
		unshare = append(unshare, "--user", "--map-current-user", "--keep-caps")
	}
	if output, err := exec.Command("unshare", append(unshare, "true")...).CombinedOutput(); err != nil {
		t.Fatalf("the service's tests need to make namespaces (%v): %s"+
			"Run them as root (in a container, a privileged one), or allow user namespaces; on Ubuntu:\n"+
			"  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0", err, output)
	}
	browser, err := browsertest.Find()
	harness.Must(t, err)
	self, err := os.Executable()
	harness.Must(t, err)

	// Root hands over to another user, who must be able to read the programs. The name tries systemd's quoting.
	dir, err := os.MkdirTemp("", "gloss 100%h $x ")
	harness.Must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	harness.Must(t, os.Chmod(dir, 0o755))
	for name, from := range map[string]string{"tests": self, "gloss": harness.Binary(t)} {
		harness.Must(t, exec.Command("install", "-m", "755", from, filepath.Join(dir, name)).Run())
	}

	tests := []string{insideVariable + "=1", "GLOSS_BIN=" + filepath.Join(dir, "gloss"), "GLOSS_CHROMIUM=" + browser, "./tests"}
	cmd := exec.Command("unshare", slices.Concat(unshare, []string{"sh", "-c", userSystemd, "user-systemd"}, tests, portableFlags())...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	harness.Must(t, cmd.Run())
}

// portableFlags are go test's flags, less those that name a file which the other user could not write.
func portableFlags() []string {
	return slices.DeleteFunc(slices.Clone(os.Args[1:]), func(flag string) bool { return strings.Contains(flag, "=/") })
}
