package harness

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SupervisorPID is the pid of the world's supervisor, or 0 if it has none.
func (w *World) SupervisorPID() int {
	var file struct{ PID int }
	text, err := os.ReadFile(filepath.Join(w.Home, "supervisor.json"))
	if err != nil || json.Unmarshal(text, &file) != nil {
		return 0
	}
	// The file outlives a killed supervisor, whose pid may have been reused.
	if family := Family(file.PID); len(family) == 0 || !strings.Contains(family[0].Command, " supervisor") {
		return 0
	}
	return file.PID
}

// Processes lists the supervisor and its descendants.
func (w *World) Processes() []Process { return Family(w.SupervisorPID()) }

// Chromiums lists the main processes of the supervisor's browsers.
func (w *World) Chromiums() []Process { return w.browsers(false) }

// WindowlessChromiums lists the main processes of the browsers for copies of pages.
func (w *World) WindowlessChromiums() []Process { return w.browsers(true) }

func (w *World) browsers(windowless bool) []Process {
	all := w.Processes()
	return slices.DeleteFunc(slices.Clone(all), func(p Process) bool {
		return p.Parent != all[0].PID || !strings.Contains(p.Command, "--user-data-dir") || strings.Contains(p.Command, "--mute-audio") != windowless
	})
}

// Renderers lists the processes that run pages.
func (w *World) Renderers() []Process {
	return slices.DeleteFunc(w.Processes(), func(p Process) bool { return !strings.Contains(p.Command, "--type=renderer") })
}

// KillSupervisor sends the supervisor SIGKILL, and waits until it and its browsers have ended.
func (w *World) KillSupervisor() {
	w.t.Helper()
	all, browsers := w.Processes(), w.Chromiums()
	if len(all) == 0 {
		w.t.Fatalf("there is no supervisor to kill")
	}
	all[0].Kill()
	Eventually(w.t, "the supervisor and its Chromium to end", func() error { return Ended(append(browsers, all[0])...) })
	w.disconnectBrowser()
}

// KillChromium waits for the supervisor to have a browser, sends the browser SIGKILL, and waits until it has ended.
func (w *World) KillChromium() {
	w.t.Helper()
	var browsers []Process
	Until(w.t, "a Chromium to kill", func() bool {
		browsers = w.Chromiums()
		return len(browsers) > 0
	})
	browsers[0].Kill()
	Eventually(w.t, "Chromium to end", func() error { return Ended(browsers[0]) })
	w.disconnectBrowser()
}

func (w *World) disconnectBrowser() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.browser != nil {
		w.browser.Close()
		w.browser = nil
	}
}
