package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gloss/browser/browsertest"
)

// World is an isolated GLOSS_HOME, with its own supervisor and Chromium.
type World struct {
	Root         string   // a scratch folder, which holds Home and the projects
	Home         string   // GLOSS_HOME
	Chromium     string   // GLOSS_CHROMIUM
	DevToolsPort int      // GLOSS_CDP_PORT
	Env          []string // of every command; a later entry overrides an earlier one

	t     T
	enter []string // a prefix for its commands
	*worldState
}

// worldState is the part of a world that its copies from With share.
type worldState struct {
	stop func() error

	mu         sync.Mutex
	browser    *browsertest.Browser
	outputRead int // how much of the supervisor's output has been searched for races and panics
}

// Private is a new world for one test, which may kill, stop or damage anything in it. Its commands also get env.
func Private(t T, env ...string) *World {
	t.Helper()
	world, err := newWorld(Binary(t))
	Must(t, err)
	watchForHang(t)
	world = world.With(t)
	world.Env = append(world.Env, env...)
	t.Cleanup(func() { world.report(world.close()) })
	return world
}

// With returns the same world, bound to another test such as a subtest.
func (w *World) With(t T) *World {
	other := *w
	other.t, other.Env = t, slices.Clone(w.Env)
	return &other
}

func newWorld(binary string) (*World, error) {
	root, err := os.MkdirTemp("", "gloss-")
	if err != nil {
		return nil, err
	}
	w := &World{worldState: &worldState{}}
	if err := w.setUp(root, binary); err != nil {
		return nil, errors.Join(err, os.RemoveAll(root))
	}
	return w, nil
}

func (w *World) setUp(root, binary string) (err error) {
	if w.Root, err = filepath.EvalSymlinks(root); err != nil {
		return err
	}
	if w.Chromium, err = browsertest.Offline(w.Root); err != nil {
		return err
	}
	if w.DevToolsPort, err = freePort(); err != nil {
		return err
	}
	w.Home = filepath.Join(w.Root, "home")
	w.Env = append(slices.DeleteFunc(os.Environ(), isUserSetting),
		"GLOSS_HOME="+w.Home, "GLOSS_HEADLESS=1", "GLOSS_CHROMIUM="+w.Chromium, "GLOSS_CDP_PORT="+strconv.Itoa(w.DevToolsPort),
		"GORACE=atexit_sleep_ms=0", // Otherwise every command would wait a second before exiting.
	)
	stop := exec.Command("sh", "-c", `read -r _; "$0" service stop`, binary)
	stop.Env = w.Env
	w.stop, err = startCleanupScript(stop)
	return err
}

// isUserSetting reports whether a variable would point a test at the settings or the desktop of whoever runs it.
func isUserSetting(variable string) bool {
	return slices.ContainsFunc([]string{"GLOSS_", "GIT_", "DISPLAY=", "WAYLAND_DISPLAY=", "DBUS_SESSION_BUS_ADDRESS="},
		func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

// close stops the supervisor, kills whatever it leaves, and removes the world's files.
func (w *World) close() error {
	w.mu.Lock()
	if w.browser != nil {
		w.browser.Close()
	}
	w.mu.Unlock()
	var started []Process
	if pid := w.SupervisorPID(); pid != 0 {
		started = Family(pid)
	}
	err := w.stop()
	if err == nil {
		err = browsertest.Poll(browsertest.Patience, func() error { return Ended(started...) })
	}
	for _, process := range stillRunning(started) {
		process.Kill()
	}
	return errors.Join(err, w.newRacesAndPanics(), browsertest.Poll(browsertest.Patience, func() error { return os.RemoveAll(w.Root) }))
}

var raceOrPanic = regexp.MustCompile(`(?m)^(WARNING: DATA RACE|panic: |fatal error: )`)

// newRacesAndPanics returns the races and panics that the supervisor has reported since the last call.
func (w *World) newRacesAndPanics() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	output, _ := os.ReadFile(filepath.Join(w.Home, "logs", "supervisor.out")) // Missing until one has started.
	if len(output) < w.outputRead {
		w.outputRead = 0
	}
	fresh := output[w.outputRead:]
	w.outputRead = len(output)
	if raceOrPanic.Match(fresh) {
		return fmt.Errorf("the supervisor reported:\n%s", fresh)
	}
	return nil
}

func (w *World) report(err error) {
	if err != nil {
		w.t.Errorf("%v", err)
	}
}

// TryBrowser connects to the world's Chromium, and reconnects if it has been replaced.
func (w *World) TryBrowser() (*browsertest.Browser, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.browser == nil || w.browser.Gone() {
		browser, err := browsertest.Dial(w.DevToolsPort)
		if err != nil {
			return nil, err
		}
		w.browser = browser
	}
	return w.browser, nil
}

// Browser waits for the world's Chromium.
func (w *World) Browser() (browser *browsertest.Browser) {
	w.t.Helper()
	Eventually(w.t, "Chromium's DevTools port", func() (err error) {
		browser, err = w.TryBrowser()
		return err
	})
	return browser
}

// Pages lists the tabs whose URL starts with prefix.
func (w *World) Pages(prefix string) []browsertest.Page {
	w.t.Helper()
	pages, err := w.Browser().Pages(prefix)
	Must(w.t, err)
	return pages
}

// Attach waits for a tab whose URL starts with prefix.
func (w *World) Attach(prefix string) (tab *Tab) {
	w.t.Helper()
	Eventually(w.t, "a tab at "+prefix, func() (err error) {
		tab, err = w.tryAttach(prefix)
		return err
	})
	return tab
}

func (w *World) tryAttach(prefix string) (*Tab, error) {
	browser, err := w.TryBrowser()
	if err != nil {
		return nil, err
	}
	pages, err := browser.Pages(prefix)
	if err != nil {
		return nil, err
	}
	if len(pages) == 0 {
		return nil, errors.New("there is none")
	}
	tab, err := browser.Attach(w.t, pages[0].ID)
	if err != nil {
		return nil, err
	}
	return NewTab(w.t, tab), nil
}

// Tab waits for a tab whose URL starts with prefix, and for its bar. It tries each such tab.
func (w *World) Tab(prefix string) (tab *Tab) {
	w.t.Helper()
	attached := map[string]*browsertest.Tab{}
	Eventually(w.t, "the bar in a tab at "+prefix, func() error {
		browser, err := w.TryBrowser()
		if err != nil {
			return err
		}
		pages, err := browser.Pages(prefix)
		failure := errors.Join(fmt.Errorf("there are %d", len(pages)), err)
		for _, page := range pages {
			if known := attached[page.ID]; known == nil || known.Session.Context().Err() != nil {
				if attached[page.ID], err = browser.Attach(w.t, page.ID); err != nil {
					return err
				}
			}
			tab = NewTab(w.t, attached[page.ID])
			if _, err = tab.Peek("toolbar", "Gloss"); err == nil {
				return nil
			}
			failure = errors.Join(failure, err)
		}
		return failure
	})
	return tab
}
