//go:build clients && linux

// Package clients runs reviews under the real Claude Code and Codex, with a scripted model. `make test-clients` runs it.
// The tests run in a network namespace that has only loopback, and each client gets an empty environment and a new HOME.
package clients

import (
	"net"
	"os"
	"os/exec"
	"slices"
	"testing"

	"gloss/cmd/internal/harness"
)

// homesVariable is set inside the namespaces, to the folder that holds each test's HOME.
const homesVariable = "CLIENTS_HOMES"

func TestMain(m *testing.M) {
	if os.Getenv(homesVariable) != "" {
		os.Exit(harness.Main(m))
	}
	os.Exit(harness.Main(harness.Program(runAgainInside)))
}

// runAgainInside runs this test binary in new namespaces. The one for process ids ends whatever a client leaves running.
func runAgainInside(t harness.T) {
	unshare := []string{"--net", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if os.Geteuid() != 0 {
		unshare = append(unshare, "--user", "--map-current-user", "--keep-caps")
	}
	if output, err := exec.Command("unshare", append(unshare, "true")...).CombinedOutput(); err != nil {
		t.Fatalf("the clients' tests need to make namespaces (%v): %s"+
			"Run them as root (in a container, a privileged one), or allow user namespaces; on Ubuntu:\n"+
			"  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0", err, output)
	}
	self, err := os.Executable()
	harness.Must(t, err)
	// Codex wants its home outside the temporary folder, and its background server writes there until the namespaces end.
	cache, err := os.UserCacheDir()
	harness.Must(t, err)
	harness.Must(t, os.MkdirAll(cache, 0o700))
	homes, err := os.MkdirTemp(cache, "gloss-clients-")
	harness.Must(t, err)
	t.Cleanup(func() { harness.Must(t, os.RemoveAll(homes)) })
	// The shell stays as process 1, to reap orphans. The clients' sandbox refuses to start with inherited capabilities.
	const script = `PATH=$PATH:/usr/sbin:/sbin ip link set lo up && setpriv --inh-caps=-all --ambient-caps=-all "$@"; exit`
	cmd := exec.Command("unshare", slices.Concat(unshare, []string{"sh", "-c", script, "sh", self}, os.Args[1:])...)
	cmd.Env = append(os.Environ(), homesVariable+"="+homes, "GLOSS_BIN="+harness.Binary(t))
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	harness.Must(t, cmd.Run())
}

func requireOnlyLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	harness.Must(t, err)
	for _, found := range interfaces {
		if found.Flags&net.FlagUp != 0 && found.Flags&net.FlagLoopback == 0 {
			t.Fatalf("a client could reach the network through %s", found.Name)
		}
	}
}
