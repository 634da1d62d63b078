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

// maxErrorKeys is the maximum length of [Window.ErrorKeys].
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

// Problems returns the problems that the pages have had since the code last changed.
func (w *Window) Problems() []sessions.Problem {
	return ask(w, func() []sessions.Problem { return w.problems.sinceReady })
}

// Problems returns the part of [Window.Problems] that the tab's current document raised before [Tab.WasUsed] became
// true.
func (t *Tab) Problems() []sessions.Problem {
	return ask(t.window, func() []sessions.Problem { return t.problems })
}

// ErrorKeys has the [sessions.Problem.ErrorKey] of each error since the tabs were last reloaded.
func (w *Window) ErrorKeys() []string {
	return ask(w, func() []string { return slices.Clone(w.problems.errorKeys) })
}

// ClearProblems forgets the problems. It keeps the error keys unless the tabs are about to reload, because the pages
// still have those errors.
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

// WasUsed reports whether the reviewer has used the tab since the last ready, by input in its current document or by
// navigating to that document.
func (t *Tab) WasUsed() bool {
	return ask(t.window, func() bool { return t.wasUsed(t.LastInput()) })
}

func (t *Tab) wasUsed(lastInput time.Time) bool {
	return lastInput.After(t.unusedSince) || t.leftAt.After(t.unusedSince)
}

// SetBroken tells the tab's bar about a broken page. own says how this tab's page is broken. If own is "", the bar gets
// another, which says how a different page is broken. It reports whether the tab's own page was broken before this call.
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
