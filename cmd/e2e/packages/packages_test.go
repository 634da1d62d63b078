//go:build packages

// Package packages builds a release from the last commit, installs it in each way
// outside the checkout, and runs a round with each. `make test-packages` runs it.
package packages

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

// run runs a program in dir, and returns what it printed.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return strings.TrimSpace(string(output))
}

func clone(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	run(t, dir, "git", "clone", "--quiet", "file://"+harness.Checkout(t), ".")
	return dir
}

func releaseOf(t *testing.T, source string) string {
	t.Helper()
	return run(t, source, "cat", "packaging/VERSION")
}

func wantCompletions(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		if script, err := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(script), "__gloss_") {
			t.Errorf("%s is no completion script: %.40q (%v)", name, script, err)
		}
	}
}

// review runs a round and an approval with an installed binary.
func review(t *testing.T, binary, release string) {
	t.Helper()
	t.Setenv("GLOSS_BIN", binary)
	app := harness.Private(t).Open(`<h1>Orders</h1>`)
	if version, _, _ := strings.Cut(strings.TrimSpace(app.OK("--version")), "+"); version != release {
		t.Errorf("the version is %s, want %s", version, release)
	}
	app.Pin("h1", "Too large.")
	if verdict := app.Submit(); len(verdict.Comments) != 1 || verdict.Comments[0].Target.Text != "Orders" {
		t.Fatalf("the round is %+v", verdict)
	}
	app.OK("working")
	app.OK("ready", "Made it smaller.")
	app.Tab.Says("Made it smaller.")
	app.Approve()
	if !app.Verdict().Approved {
		t.Error("the verdict is not approval")
	}
	app.OK("close")
}

func TestMakeInstallFromAClone(t *testing.T) {
	source, root := clone(t), filepath.Join(t.TempDir(), "staging area")
	release := releaseOf(t, source)
	places := []string{"DESTDIR=" + root, "PREFIX=/opt/gloss"}
	run(t, source, "make", append(places, "install")...)
	if _, err := os.Stat(filepath.Join(source, "bar/node_modules")); err == nil {
		t.Error("installing needed Node")
	}
	harness.Must(t, os.RemoveAll(source))

	prefix := filepath.Join(root, "opt/gloss")
	wantCompletions(t, filepath.Join(prefix, "share"),
		"bash-completion/completions/gloss", "fish/vendor_completions.d/gloss.fish", "zsh/site-functions/_gloss")
	t.Run("a round", func(t *testing.T) { review(t, filepath.Join(prefix, "bin/gloss"), release) })

	run(t, clone(t), "make", append(places, "uninstall")...)
	if left := run(t, root, "find", ".", "-type", "f"); left != "" {
		t.Errorf("uninstalling left:\n%s", left)
	}
}

func TestMakeDist(t *testing.T) {
	const makeDist = "make dist RELEASE_URL=https://localhost/gloss/releases/download/v1"
	source := clone(t)
	run(t, source, "sh", "-c", "umask 022 && "+makeDist)
	dist, release := filepath.Join(source, "dist"), releaseOf(t, source)
	name := "gloss_" + release + "_" + runtime.GOOS + "_" + runtime.GOARCH

	t.Run("the checksums cover four archives and two packages", func(t *testing.T) {
		if checked := run(t, dist, "sha256sum", "--check", "checksums.txt"); strings.Count(checked, ": OK") != 6 {
			t.Error(checked)
		}
	})
	t.Run("another clone gives the same bytes", func(t *testing.T) {
		other := clone(t)
		run(t, other, "sh", "-c", "umask 077 && TZ=Asia/Tokyo "+makeDist)
		run(t, other, "diff", "-r", "dist", dist)
	})
	t.Run("the formula is sound Ruby", func(t *testing.T) {
		if said := run(t, dist, "ruby", "-wc", "gloss.rb"); said != "Syntax OK" {
			t.Error(said)
		}
	})
	t.Run("an archive", func(t *testing.T) {
		dir := t.TempDir()
		run(t, dir, "tar", "-xzf", filepath.Join(dist, name+".tar.gz"))
		wantCompletions(t, filepath.Join(dir, name, "completions"), "gloss.bash", "gloss.fish", "gloss.zsh")
		review(t, filepath.Join(dir, name, "gloss"), release)
	})
	t.Run("the .deb", func(t *testing.T) {
		dir, deb := t.TempDir(), filepath.Join(dist, name+".deb")
		if got, want := run(t, dir, "dpkg-deb", "--showformat=${Package}_${Version}_linux_${Architecture}", "--show", deb), name; got != want {
			t.Errorf("the package calls itself %s, want %s", got, want)
		}
		run(t, dir, "dpkg-deb", "--extract", deb, ".")
		wantCompletions(t, filepath.Join(dir, "usr/share"),
			"bash-completion/completions/gloss", "fish/vendor_completions.d/gloss.fish", "zsh/vendor-completions/_gloss")
		review(t, filepath.Join(dir, "usr/bin/gloss"), release)
	})
}
