package locate

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func writeProgram(t *testing.T, path, script string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func symlink(t *testing.T, target, path string) {
	t.Helper()
	if err := os.Symlink(target, path); err != nil {
		t.Fatal(err)
	}
}

func download(t *testing.T) (downloads, program string) {
	downloads = t.TempDir()
	symlink(t, "1.2.3.4/chrome", filepath.Join(downloads, CurrentLink))
	return downloads, writeProgram(t, filepath.Join(downloads, "1.2.3.4/chrome"), "")
}

func TestTheDownloadComesFirstAndSnapsLast(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	downloads, downloaded := download(t)
	snap := writeProgram(t, filepath.Join(bin, "chromium-browser"), `exec /snap/bin/chromium "$@"`)
	chrome := writeProgram(t, filepath.Join(bin, "google-chrome-stable"), "")
	symlink(t, chrome, filepath.Join(bin, "google-chrome"))
	brave := writeProgram(t, filepath.Join(t.TempDir(), "Brave Browser"), "")

	got, err := choose(downloads, []string{"google-chrome-stable", "google-chrome", "chromium", "chromium-browser", brave})
	if want := []string{downloaded, chrome, brave, snap}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestAnOverrideIsTheOnlyChoice(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Chdir(bin)
	downloads, _ := download(t)
	mine := writeProgram(t, filepath.Join(bin, "mine"), "")
	for _, override := range []string{mine, "mine", "./mine"} {
		if got, err := Browsers(override, downloads); err != nil || !slices.Equal(got, []string{mine}) {
			t.Errorf("%s gave %q (%v), want only %s", override, got, err, mine)
		}
	}
	for _, override := range []string{filepath.Join(bin, "missing"), bin} {
		if got, err := Browsers(override, downloads); err == nil || !strings.Contains(err.Error(), "gloss install-chromium") {
			t.Errorf("%s gave %q (%v), want no fallback and the cure", override, got, err)
		}
	}
}

func TestWithNoBrowserTheErrorSaysWhatToDo(t *testing.T) {
	downloads := t.TempDir()
	symlink(t, "deleted/chrome", filepath.Join(downloads, CurrentLink))
	if got, err := choose(downloads, []string{filepath.Join(downloads, "chromium")}); err == nil || !strings.Contains(err.Error(), "gloss install-chromium") {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestAMacIsSearchedInBothApplicationsFolders(t *testing.T) {
	t.Setenv("HOME", "/Users/u")
	for _, want := range []string{
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Users/u/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	} {
		if !slices.Contains(usualPrograms("darwin"), want) {
			t.Errorf("%s is not looked for", want)
		}
	}
}

func TestCheckVersion(t *testing.T) {
	for product, ok := range map[string]bool{
		"Chrome/133.0.6943.53": true, "HeadlessChrome/156.0.8078.73": true, "Edg/1000.0.0.0": true, "Unknown": true,
		"Chrome/132.0.6834.159": false, "HeadlessChrome/99.0.1.1": false,
	} {
		if err := CheckVersion(product); (err == nil) != ok {
			t.Errorf("%s gave %v", product, err)
		}
	}
}

func TestExplainSaysWhatToDo(t *testing.T) {
	for _, test := range []struct{ path, stderr, want string }{
		{"/x/chrome", "/x/chrome: error while loading shared libraries: libnss3.so: cannot open shared object file", "needs libnss3.so,"},
		{"/x/chrome", "[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! If you are running on Ubuntu", ".deb"},
		{"/x/chrome", "[1:1:ERROR:ozone_platform_x11.cc(245)] Missing X server or $DISPLAY", "GLOSS_HEADLESS=1"},
		{"/x/chromium-browser", "Command '/usr/bin/chromium-browser' requires the chromium snap to be installed.", "not installed"},
		{"/snap/bin/chromium", "Failed to create SingletonLock: Permission denied", "hidden folder"},
		{"/x/chrome", "1\n2\n3\n\n4\n5\n6\n", "it said:\n  2\n  3\n  4\n  5\n  6\nRun `gloss doctor`"},
		{"/x/chrome", "", "no reason"},
	} {
		if got := Explain(test.path, test.stderr); !strings.HasPrefix(got, test.path) || !strings.Contains(got, test.want) {
			t.Errorf("%q gave %q, want the path and %q", test.stderr, got, test.want)
		}
	}
}
