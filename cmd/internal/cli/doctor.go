package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"gloss/browser"
	"gloss/browser/locate"
	"gloss/httpapi"
	"gloss/packaging"
	"gloss/sessions/home"
	"gloss/supervisor/client"
	"gloss/supervisor/launch"
	"gloss/supervisor/sandbox"
	"gloss/supervisor/service"
	"gloss/supervisor/workspace"
)

// level is the severity of a finding.
type level string

const (
	levelOK   level = "ok"
	levelWarn level = "warn"
	levelFail level = "FAIL" // `gloss open` would fail
)

type finding struct {
	level level
	text  string
}

func (l level) finding(format string, args ...any) finding {
	return finding{l, fmt.Sprintf(format, args...)}
}

func doctorCommand() *cobra.Command {
	return onHome(&cobra.Command{
		Use:   "doctor",
		Short: "Check that gloss open would work, and say what to do if not",
		Long: `Check Gloss's files, the browser (by starting it), the display, the supervisor,
the service and your agents' settings. Exit 1 if gloss open would fail.`,
		Example: "  gloss doctor",
	}, doctor)
}

func doctor(cmd *cobra.Command, h home.Home) (err error) {
	report := func(topic string, found finding) {
		const columns = "%-4s  %-10s  "
		indented := printableLines(found.text, fmt.Sprintf(columns, "", ""))
		fmt.Fprintf(cmd.OutOrStdout(), columns+"%s\n", found.level, topic, indented)
		if found.level == levelFail {
			err = errors.New("`gloss open` would fail: see the lines marked FAIL")
		}
	}
	if blocked := sandbox.Check(h); blocked != nil { // The other checks would report misleading causes.
		report("sandbox", levelFail.finding("%v", blocked))
		return err
	}
	ctx, files := cmd.Context(), checkFiles(h)
	report("files", files)
	if found, remote := checkDesktop(ctx, h); remote {
		report("link", found)
		return err
	}
	// Put the trial profile where a session's profile goes, because a snap-packaged browser fails only there.
	trial := browser.Options{Profiles: h.ProfilesDir()}
	if files.level == levelFail {
		trial.Profiles = os.TempDir()
	}
	var found finding
	trial.Program, found = checkBrowsers(ctx, h, trial)
	report("browser", found)
	report("display", checkDisplay(ctx, h, trial))
	report("supervisor", checkSupervisor(ctx, h))
	report("service", checkService(h))
	for _, found := range checkAgents(h) {
		report("agent", found)
	}
	for _, found := range checkMachines(ctx, h) {
		report("link", found)
	}
	_, hasService := launch.Service(h)
	for _, advice := range macAdvice(runtime.GOOS, trial.Program, hasService) {
		report("macOS", advice)
	}
	return err
}

func checkFiles(h home.Home) finding {
	err := os.MkdirAll(string(h), 0o700)
	if err == nil {
		var discard func()
		if _, discard, err = h.WriteRequest(home.OpenRequest{}); err == nil {
			discard()
		}
	}
	if err != nil {
		return levelFail.finding("cannot write to %s (%v): free some disk space, or set GLOSS_HOME to a folder of your own", h, err)
	}
	var exposed []string
	_ = filepath.WalkDir(string(h)+"/", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == h.ProfilesDir() { // Files may vanish during the walk, and the browser sets its own modes.
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && entry.Type() != fs.ModeSymlink && info.Mode()&0o077 != 0 {
			exposed = append(exposed, path)
		}
		return nil
	})
	if len(exposed) > 0 {
		return levelWarn.finding("%s open to other users, such as %s: run `chmod -R go= %q`", plural(len(exposed), "path"), exposed[0], h)
	}
	return levelOK.finding("%s is private and writable", h)
}

// checkBrowsers returns the first browser that starts, if any does.
func checkBrowsers(ctx context.Context, h home.Home, trial browser.Options) (string, finding) {
	programs, err := locate.Browsers(os.Getenv("GLOSS_CHROMIUM"), h.DownloadsDir())
	if err != nil {
		return "", levelFail.finding("%v", err)
	}
	var failures []error
	trial.Headless = true
	for _, trial.Program = range programs {
		product, err := tryBrowser(ctx, trial)
		switch {
		case err != nil:
			failures = append(failures, err)
		case len(failures) > 0:
			return trial.Program, levelWarn.finding("%s at %s, because\n%v", product, trial.Program, errors.Join(failures...))
		default:
			return trial.Program, levelOK.finding("%s at %s", product, trial.Program)
		}
	}
	return "", levelFail.finding("%v", errors.Join(failures...))
}

// checkDisplay starts the browser on the display, because DISPLAY may name one that no longer exists.
func checkDisplay(ctx context.Context, h home.Home, trial browser.Options) finding {
	if trial.Program == "" {
		return levelWarn.finding("not checked, because no browser works")
	}
	settings, err := client.LaunchFromEnv(h)
	if err != nil {
		return levelFail.finding("%v", err)
	}
	if settings.Headless {
		return levelWarn.finding("GLOSS_HEADLESS is set, so no window will show")
	}
	trial.Desktop = settings.Desktop
	if _, err := tryBrowser(ctx, trial); err != nil {
		return levelFail.finding("%v", err)
	}
	return levelOK.finding("%s", cmp.Or(settings.Desktop["WAYLAND_DISPLAY"], settings.Desktop["DISPLAY"], "the desktop"))
}

func checkSupervisor(ctx context.Context, h home.Home) finding {
	running, ok := h.Supervisor()
	if !ok {
		return levelOK.finding("not running; `gloss open` starts it")
	}
	if err := launch.CheckReplaceable(h); err != nil && running.Protocol < httpapi.Protocol {
		return levelFail.finding("%v", err)
	}
	if err := sandbox.CheckReachable(h); err != nil {
		return levelFail.finding("%v", err)
	}
	open, err := launch.Client(running).List(ctx)
	stalled := slices.IndexFunc(open, func(s httpapi.SessionSummary) bool { return s.ReadsStalled })
	switch {
	case stalled >= 0:
		return levelWarn.finding("running (pid %d), but %v", running.PID, workspace.StalledError(open[stalled].Cwd))
	case err != nil:
		return levelFail.finding("pid %d does not answer (%v): run `gloss service restart`", running.PID, err)
	case running.Version != packaging.Version():
		return levelWarn.finding("running (pid %d) with %s, but it is version %s and this is %s: run `gloss service restart`",
			running.PID, plural(len(open), "session"), running.Version, packaging.Version())
	}
	return levelOK.finding("running (pid %d, version %s) with %s", running.PID, running.Version, plural(len(open), "session"))
}

// checkService never reports a failure, because `gloss open` starts a supervisor if the service cannot.
func checkService(h home.Home) finding {
	unit, ours := launch.Service(h)
	program, _ := os.Executable() // On an error, the path is empty and matches no program.
	switch {
	case unit == service.Unit{}:
		return levelOK.finding("not installed, and not needed; `gloss service install` starts the supervisor at login")
	case !ours:
		return levelOK.finding("installed for another GLOSS_HOME, %s", unit.Home)
	case !service.SameFile(unit.Program, program):
		return levelWarn.finding("installed, but it runs %s: `gloss service install` makes it run this program", unit.Program)
	}
	return levelOK.finding("installed, and starts %s at login", unit.Program)
}
