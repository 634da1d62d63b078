package packaging

import (
	"regexp"
	"runtime/debug"
	"testing"
)

func TestTheReleaseIsThreeNumbers(t *testing.T) {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(Release()) {
		t.Errorf("VERSION holds %q", Release())
	}
}

func TestOnlyAReleaseBuildHasNoCommitInItsVersion(t *testing.T) {
	const commit = "4f80016a11112222333344445555666677778888"
	for _, test := range []struct{ built, module, commit, modified, want string }{
		{"from a source archive", "(devel)", "", "", "1.2.3"},
		{"at the tag", "v1.2.3", commit, "false", "1.2.3"},
		{"at the tag, with edits", "v1.2.3+dirty", commit, "true", "1.2.3+4f80016.dirty"},
		{"past the tag", "v1.2.4-0.20261201000000-4f80016a1111", commit, "false", "1.2.3+4f80016"},
	} {
		info := &debug.BuildInfo{
			Main:     debug.Module{Version: test.module},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: test.commit}, {Key: "vcs.modified", Value: test.modified}},
		}
		if got := describe("1.2.3", info); got != test.want {
			t.Errorf("built %s, the version is %s, want %s", test.built, got, test.want)
		}
	}
}
