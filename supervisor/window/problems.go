package window

// What has gone wrong in the window's pages.

import (
	"slices"

	"gloss/browser/problems"
	"gloss/sessions"
	"gloss/supervisor/look"
)

// maxErrorKeys is how many different errors are remembered as old.
const maxErrorKeys = 200

type problemLog struct {
	sinceReady []sessions.Problem
	onThisPage []sessions.Problem // since a tab last loaded a document
	errorKeys  []string           // since the tabs were last reloaded
	broken     string
}

func (l *problemLog) add(problem problems.Problem) {
	l.sinceReady, l.onThisPage = look.WithReported(l.sinceReady, problem), look.WithReported(l.onThisPage, problem)
	key := sessions.Problem{Kind: problem.Kind, Text: problem.Text, URL: problem.URL}.ErrorKey()
	if key != "" && len(l.errorKeys) < maxErrorKeys && !slices.Contains(l.errorKeys, key) {
		l.errorKeys = append(l.errorKeys, key)
	}
}

// Problems are those that the pages have had since the code last changed.
func (w *Window) Problems() []sessions.Problem {
	return ask(w, func() []sessions.Problem { return w.problems.sinceReady })
}

// PageProblems are those of the [Window.Problems] that have come since a tab last loaded a document.
func (w *Window) PageProblems() []sessions.Problem {
	return ask(w, func() []sessions.Problem { return w.problems.onThisPage })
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
	})
}

// SetBroken tells the bars how the page is broken, or with "" that it is not, and reports whether it was.
func (w *Window) SetBroken(how string) (wasBroken bool) {
	w.do(func() {
		if wasBroken = w.problems.broken != ""; w.problems.broken != how {
			w.problems.broken = how
			w.push()
		}
	})
	return wasBroken
}
