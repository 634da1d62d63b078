package download

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gloss/browser/locate"
)

func install(t *testing.T, in Installer) Result {
	t.Helper()
	result, err := in.Install(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantFailure(t *testing.T, in Installer, reason string) {
	t.Helper()
	if _, err := in.Install(t.Context()); err == nil || !strings.Contains(err.Error(), reason) {
		t.Fatalf("Install gave %v, want an error with %q", err, reason)
	}
}

// wantInstalled checks which version Gloss would run, and that only the expected versions are on disk.
func wantInstalled(t *testing.T, dir, version string, alsoKept ...string) {
	t.Helper()
	program, _ := locate.Downloaded(dir)
	if content, err := os.ReadFile(program); string(content) != "program "+version {
		t.Errorf("the browser is %q (%v), want version %s", content, err, version)
	}
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := slices.Concat(alsoKept, []string{version, locate.CurrentLink, lockName}); err != nil || !slices.Equal(names, want) {
		t.Errorf("the folder holds %q (%v), want %q", names, err, want)
	}
}

func TestInstallsAgainOnlyWhenStableChanges(t *testing.T) {
	m := newMirror(t)
	in := m.installer(t)
	first, again := install(t, in), install(t, in)
	if !first.Downloaded || again.Downloaded || again.Program != first.Program || len(m.requests()) != 1 {
		t.Errorf("two runs gave %+v and %+v with %d downloads, want one", first, again, len(m.requests()))
	}
	wantInstalled(t, in.Dir, "156.0.8078.73")

	for _, version := range []string{"157.0.1.1", "158.0.1.1"} {
		m.publish(t, version)
		install(t, in)
	}
	wantInstalled(t, in.Dir, "158.0.1.1", "157.0.1.1")
}

func TestRepairsAnInterruptedOrDamagedInstall(t *testing.T) {
	in := newMirror(t).installer(t)
	if err := errors.Join(os.Remove(install(t, in).Program), os.Mkdir(filepath.Join(in.Dir, "partial-1"), 0o700)); err != nil {
		t.Fatal(err)
	}
	install(t, in)
	wantInstalled(t, in.Dir, "156.0.8078.73")
}

func TestRacingInstallsDownloadOnce(t *testing.T) {
	m := newMirror(t)
	in := m.installer(t)
	var racers sync.WaitGroup
	for range 3 {
		racers.Go(func() {
			if _, err := in.Install(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	if n := len(m.requests()); n != 1 {
		t.Errorf("%d downloads, want 1", n)
	}
}

func TestKeepsLinksAndMakesFilesPrivate(t *testing.T) {
	m := newMirror(t)
	m.publish(t, "157.0.1.1",
		link("Framework/Helper", "Versions/Current/Helper"), link("Framework/Versions/Current", "157"),
		entry{"Framework/Versions/157/", fs.ModeDir | 0o777, ""},
		entry{"Framework/Versions/157/Helper", fs.ModeSetuid | 0o755, "helper"}, entry{"resources.pak", 0o666, ""})
	in := m.installer(t)
	install(t, in)
	for name, want := range map[string]fs.FileMode{
		"Framework/Helper": 0o700, "Framework/Versions/Current": fs.ModeDir | 0o700, "resources.pak": 0o600,
	} {
		if info, err := os.Stat(filepath.Join(in.Dir, "157.0.1.1", name)); err != nil || info.Mode() != want {
			t.Errorf("%s is %v (%v), want mode %v", name, info, err, want)
		}
	}
}

func TestRetriesTransientFailures(t *testing.T) {
	resumed := fmt.Sprintf("bytes=%d-", cutAt)
	for name, test := range map[string]struct {
		faults []fault
		ranges []string
	}{
		"cut off":                   {[]fault{cutOff}, []string{"", resumed}},
		"cut off, and no resuming":  {[]fault{cutOff, ignoreRange}, []string{"", resumed}},
		"corrupt":                   {[]fault{flipBytes}, []string{"", ""}},
		"cut off, then unavailable": {[]fault{cutOff, answer(http.StatusServiceUnavailable)}, []string{"", resumed, resumed}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t)
			m.faults = test.faults
			in := m.installer(t)
			install(t, in)
			wantInstalled(t, in.Dir, "156.0.8078.73")
			if got := m.requests(); !slices.Equal(got, test.ranges) {
				t.Errorf("asked for ranges %q, want %q", got, test.ranges)
			}
		})
	}
}

func TestGivesUpOnAStalledTransferAndTriesAgain(t *testing.T) {
	m := newMirror(t)
	m.faults = []fault{stall}
	in := m.installer(t)
	in.stallLimit = time.Second
	install(t, in)
	wantInstalled(t, in.Dir, "156.0.8078.73")
}

func TestAFailedUpdateLeavesTheOldBrowser(t *testing.T) {
	always := func(f fault) []fault { return slices.Repeat([]fault{f}, attempts) }
	for name, test := range map[string]struct {
		faults  []fault
		entries []entry
		check   error
		reason  string
	}{
		"cut off":          {faults: always(cutOff), reason: "cut off"},
		"corrupt":          {faults: always(flipBytes), reason: "corrupt"},
		"not a zip":        {faults: always(sendLoginPage), reason: "corrupt"},
		"missing":          {faults: []fault{answer(http.StatusNotFound)}, reason: "404"},
		"will not start":   {check: errors.New("no sandbox"), reason: "not installed: no sandbox"},
		"climbing path":    {entries: []entry{{"../../escaped", 0o644, "x"}}, reason: "unsafe"},
		"link out":         {entries: []entry{link("out", "../..")}, reason: "unsafe"},
		"links out in two": {entries: []entry{link("a/up", ".."), link("out", "a/up/..")}, reason: "unsafe"},
		"file through link": {
			entries: []entry{link("out", "../.."), {"out/escaped", 0o644, "x"}}, reason: "escapes",
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t)
			in := m.installer(t)
			install(t, in)
			m.faults = test.faults
			m.publish(t, "157.0.1.1", test.entries...)
			in.Check = func(context.Context, string) error { return test.check }
			wantFailure(t, in, test.reason)
			wantInstalled(t, in.Dir, "156.0.8078.73")
		})
	}
}

func TestRefusesAnAbsolutePath(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "escaped")
	m := newMirror(t)
	m.publish(t, "157.0.1.1", entry{outside, 0o644, "x"})
	wantFailure(t, m.installer(t), "unsafe")
	if _, err := os.Stat(outside); err == nil {
		t.Errorf("%s was written", outside)
	}
}

func TestExplainsABadIndexOrArchive(t *testing.T) {
	m := newMirror(t)
	in := m.installer(t)
	m.archive = zipOf(t, []entry{{"README", 0o644, ""}})
	wantFailure(t, in, "holds no "+m.platform.program)

	m.publish(t, "../157.0.1.1")
	wantFailure(t, in, "names no Stable version")

	m.publish(t, "157.0.1.1")
	m.platform.name = "another"
	wantFailure(t, in, "install your system's Chromium")

	in.Mirror = m.URL + "/nothing.json"
	wantFailure(t, in, "/nothing.json: the server answered 404")

	in.Mirror = "cft"
	wantFailure(t, in, "GLOSS_DOWNLOAD_URL must be")
}

func TestAMirrorsCopyOfTheIndexLeadsToTheMirror(t *testing.T) {
	const archive = "156.0.8078.73/linux64/chrome-linux64.zip"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"channels": {"Stable": {"version": "156.0.8078.73",
			"downloads": {"chrome": [{"platform": "linux64", "url": %q}]}}}}`, googleStorage+archive)
	}))
	defer server.Close()
	stable, err := Installer{Mirror: server.URL + "/cft/"}.findStable(t.Context(), platform{name: "linux64"})
	if want := server.URL + "/cft/" + archive; err != nil || stable.url.String() != want {
		t.Errorf("the archive is at %v (%v), want %s", stable.url, err, want)
	}
}
