package window

// What has gone wrong in the window's pages.

import (
	"cmp"
	"slices"
	"time"

	"gloss/browser/problems"
	"gloss/sessions"
	"gloss/supervisor/health"
)

// maxErrorKeys is how many different errors are remembered as old.
const maxErrorKeys = 200

type problemLog struct {
	sinceReady []sessions.Problem
	errorKeys  []string // since the tabs were last reloaded
}

func (l *problemLog) add(problem problems.Problem) {
	l.sinceReady = health.WithReported(l.sinceReady, problem)
	key := sessions.Problem{Kind: problem.Kind, Text: problem.Text, URL: problem.URL}.ErrorKey()
	if key != "" && len(l.errorKeys) < maxErrorKeys && !slices.Contains(l.errorKeys, key) {
		l.errorKeys = append(l.errorKeys, key)
	}
}

// Problems are those that the pages have had since the code last changed.
func (w *Window) Problems() []sessions.Problem {
	return ask(w, func() []sessions.Problem { return w.problems.sinceReady })
}

// Problems are those of the [Window.Problems] that come from the document that the tab shows, from before [Tab.WasUsed].
func (t *Tab) Problems() []sessions.Problem {
	return ask(t.window, func() []sessions.Problem { return t.problems })
}

// ErrorKeys has the [sessions.Problem.ErrorKey] of each error since the tabs were last reloaded.
func (w *Window) ErrorKeys() []string {
	return ask(w, func() []string { return slices.Clone(w.problems.errorKeys) })
}

// ClearProblems forgets them. Unless the tabs are to be reloaded, they still have their errors, so the keys stay.
func (w *Window) ClearProblems(reloading bool) {
	w.do(func() {
		keys := w.problems.errorKeys
		if w.problems = (problemLog{}); !reloading {
			w.problems.errorKeys = keys
		}
		for _, tab := range w.webTabs() {
			tab.problems, tab.broken, tab.ownBroken, tab.unusedSince = nil, "", false, time.Now()
		}
	})
}

// WasUsed reports whether the reviewer has used the tab since the last ready, in its document or on the way to it.
func (t *Tab) WasUsed() bool {
	return ask(t.window, func() bool { return t.wasUsed(t.LastInput()) })
}

func (t *Tab) wasUsed(lastInput time.Time) bool {
	return lastInput.After(t.unusedSince) || t.leftAt.After(t.unusedSince)
}

// SetBroken tells the tab's bar how its page is broken or, failing that, how another is. It reports whether its own page was.
func (t *Tab) SetBroken(own, another string) (wasBroken bool) {
	t.window.do(func() {
		wasBroken, t.ownBroken = t.ownBroken, own != ""
		if how := cmp.Or(own, another); t.broken != how {
			t.broken = how
			t.instance.push()
		}
	})
	return wasBroken
}
