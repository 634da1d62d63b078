package home

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestIDsAreThoseOfTheNodeTool(t *testing.T) {
	equal(t, "unnamed", Identity{Dir: "/home/u/app"}.ID(), "cbac0c714ec8b0c7")
	equal(t, "named", Identity{Dir: "/home/u/app", Name: "mobile"}.ID(), "dca4600f58991cc1")
}

func TestWorktrees(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	at := func(path string) Identity {
		who, err := Identify(filepath.Join(root, path), "n")
		must(t, err)
		return who
	}
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.test"}, args...)...)
		cmd.Dir, cmd.Env = root, append(os.Environ(), "GIT_CONFIG_GLOBAL=/dev/null")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	git("init", "-b", "trunk", "repo")
	git("-C", "repo", "commit", "--allow-empty", "-m", "first")
	git("-C", "repo", "worktree", "add", "-b", "fix/cart", "nested")
	must(t, os.MkdirAll(root+"/repo/nested/src/ui", 0o700), os.MkdirAll(root+"/plain/sub", 0o700), os.Symlink("repo", root+"/link"))

	equal(t, "a link", at("link"), at("repo"))
	equal(t, "lineage stops at the worktree", at("repo/nested/src/ui").WithParents(), []Identity{at("repo/nested/src/ui"), at("repo/nested/src"), at("repo/nested")})
	equal(t, "lineage outside git", at("plain/sub").WithParents(), []Identity{at("plain/sub")})
	equal(t, "branches", []string{at("repo").Branch(), at("repo/nested/src").Branch(), at("plain").Branch()}, []string{"trunk", "fix/cart", ""})
	equal(t, "worktrees share a repository", at("repo/nested/src").RepositoryID(), at("repo").RepositoryID())
	equal(t, "plain directories do not", at("plain").RepositoryID() == at("plain/sub").RepositoryID(), false)
}

func TestANameThatJSONCannotHoldIsRefused(t *testing.T) {
	if _, err := Identify(t.TempDir(), "caf\xe9"); err == nil {
		t.Error("it was accepted")
	}
}
