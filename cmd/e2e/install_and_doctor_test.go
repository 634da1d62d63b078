package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gloss/cmd/internal/harness"
)

const noSandboxScript = "echo 'No usable sandbox!' >&2; exit 1"

// serveChromeMirror offers, for every platform, a "browser" that is a shell script.
func serveChromeMirror(t *testing.T, version, script string) *harness.Site {
	t.Helper()
	const macProgram = "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"
	var archive bytes.Buffer
	var downloads []string
	writer := zip.NewWriter(&archive)
	for platform, program := range map[string]string{"linux64": "chrome", "linux-arm64": "chrome", "mac-x64": macProgram, "mac-arm64": macProgram} {
		header := &zip.FileHeader{Name: "chrome-" + platform + "/" + program}
		header.SetMode(0o755)
		file, err := writer.CreateHeader(header)
		harness.Must(t, err)
		fmt.Fprintf(file, "#!/bin/sh\n%s\n", script)
		downloads = append(downloads, fmt.Sprintf(`{"platform": %q, "url": "chrome.zip"}`, platform))
	}
	harness.Must(t, writer.Close())
	site := harness.Serve(t, harness.Pages{"/last-known-good-versions-with-downloads.json": fmt.Sprintf(
		`{"channels": {"Stable": {"version": %q, "downloads": {"chrome": [%s]}}}}`, version, strings.Join(downloads, ","))})
	site.Handle("/chrome.zip", func(w http.ResponseWriter, _ *http.Request) { _, _ = archive.WriteTo(w) })
	return site
}

func wantPrinted(t *testing.T, result harness.Result, code int, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(result.Exits(code).Stdout + result.Stderr) {
			t.Errorf("%v; want %q", result, pattern)
		}
	}
}

func TestInstallChromiumGivesOpenItsBrowser(t *testing.T) {
	t.Parallel()
	world := harness.Private(t, "GLOSS_CHROMIUM=", noAgents(t))
	starts := filepath.Join(world.Root, "starts")
	mirror := serveChromeMirror(t, "156.0.1.1", fmt.Sprintf(`echo >>'%s'; exec '%s' "$@"`, starts, world.Chromium))
	app := world.Project().WithEnv("GLOSS_DOWNLOAD_URL=" + mirror.URL)
	wantPrinted(t, app.Gloss("install-chromium"), 0, "^Installed Chrome for Testing 156.0.1.1")
	wantPrinted(t, app.Gloss("install-chromium"), 0, "156.0.1.1 is up to date")

	broken := serveChromeMirror(t, "157.0.1.1", noSandboxScript)
	wantPrinted(t, app.WithEnv("GLOSS_DOWNLOAD_URL="+broken.URL).Gloss("install-chromium"), 1, "not installed: .* no usable sandbox")

	app.Open(harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"}).URL + "/")
	if log, err := os.ReadFile(starts); len(log) != 2 {
		t.Errorf("the download was started %d times (%v), want once to check it and once by open", len(log), err)
	}
	wantPrinted(t, app.Gloss("doctor"), 0, `^ok +files`, `^ok +browser +\w+/\d+.*156.0.1.1`, `^ok +supervisor +running .* 1 session$`)
}

func TestDoctorFailsWhenOpenWould(t *testing.T) {
	t.Parallel()
	world := harness.Private(t, noAgents(t))
	sandboxless := filepath.Join(world.Root, "sandboxless")
	harness.Must(t, os.WriteFile(sandboxless, []byte("#!/bin/sh\n"+noSandboxScript), 0o700))
	page := harness.Serve(t, harness.Pages{"/": "<h1>Orders</h1>"}).URL
	for variable, want := range map[string]string{
		"GLOSS_CHROMIUM=" + world.Root + "/missing": `^FAIL +browser .*gloss install-chromium`,
		"GLOSS_CHROMIUM=" + sandboxless:             `^FAIL +browser .*no usable sandbox`,
		"GLOSS_HOME=" + sandboxless + "/home":       `^FAIL +files .*set GLOSS_HOME`,
	} {
		app := world.Project().WithEnv(variable)
		wantPrinted(t, app.Gloss("doctor"), 1, want)
		app.Gloss("open", page).Exits(1)
	}
}

func TestDoctorWarnsOfFilesThatOthersCanRead(t *testing.T) {
	t.Parallel()
	world := harness.Private(t, noAgents(t))
	app := world.Project()
	app.OK("service", "start")
	harness.Must(t, os.Chmod(filepath.Join(world.Home, "supervisor.json"), 0o644))
	wantPrinted(t, app.Gloss("doctor"), 0, `^warn +files +1 path .*supervisor.json.*chmod`)
}

func TestServiceCommandsNeedNoService(t *testing.T) {
	t.Parallel()
	world := harness.Private(t)
	app := world.Project()
	wantPrinted(t, app.Gloss("service", "status"), 1, `^supervisor +not running`)
	if first, again := app.OK("service", "start"), app.OK("service", "start"); first != again {
		t.Errorf("two starts said %q and %q, want one process", first, again)
	}
	first := world.SupervisorPID()
	wantPrinted(t, app.Gloss("service", "status"), 0, fmt.Sprintf(`^supervisor +running \(pid %d,`, first))
	app.OK("service", "restart")
	if world.SupervisorPID() == first {
		t.Error("restart kept the process")
	}
	wantPrinted(t, app.Gloss("service", "stop"), 0, "^Stopped")
	wantPrinted(t, app.Gloss("service", "stop"), 0, "^No supervisor")
	app.Gloss("service").Fails(2, "install, uninstall")
	app.Gloss("service", "reload").Fails(2, "reload")
}

// noAgents is a variable that keeps doctor from reading the agents' settings of whoever runs the tests.
func noAgents(t *testing.T) string { return "HOME=" + t.TempDir() }
