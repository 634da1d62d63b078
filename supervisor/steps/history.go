// Package steps owns what the reviewer has done in one tab: the steps that their next comment carries, and the way
// back to where they are.
package steps

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"gloss/bar"
	"gloss/browser/redact"
	"gloss/browser/writes"
	"gloss/sessions"
)

const (
	// maxWayBack is how many steps are kept for going back to a place.
	maxWayBack = 20
	// pressTime is how long before a click is reported its pointerdown may have written something.
	pressTime = 250 * time.Millisecond

	maxValueBytes   = 4 << 10
	maxControlBytes = 16 << 10
	maxTextBytes    = 200
)

// History has no lock: only its tab's queue may call it. The zero value is ready to use.
type History struct {
	page    string // where the tab is
	arrived int64  // when it came to that document or route
	taken   []Taken
	writes  []write
	pending []timedStep // since the last comment
}

type write struct {
	what string
	at   int64
}

type timedStep struct {
	sessions.Step
	at int64
}

// Record adds a step that the page's script has reported.
func (h *History) Record(step bar.StepRequest) {
	public := step.Step
	public.Selector, public.Text, public.Value = redact.Secrets(public.Selector), redact.Text(public.Text, maxTextBytes), redact.Text(public.Value, maxTextBytes)
	h.addPending(timedStep{public, step.At}, step.Continues)

	if step.At < h.arrived { // It led here, and its report came late.
		return
	}
	next := Taken{StepRequest: step, Page: h.page}
	next.Step.Selector, next.Step.Text = public.Selector, public.Text // A reason may name the step by these.
	if len(step.Control) > maxControlBytes || len(step.Step.Value) > maxValueBytes {
		next.Control, next.Step.Value = nil, "" // Its control will not be found.
	}
	if last := len(h.taken) - 1; step.Continues && last >= 0 && h.taken[last].Step.Action == step.Step.Action {
		begun := h.taken[last]
		next.Page, next.Since, next.Wrote = begun.Page, cmp.Or(begun.Since, begun.At), begun.Wrote
		h.taken = h.taken[:last]
	}
	h.taken = keepLast(append(h.taken, next), maxWayBack)
}

// Navigated notes that the tab's address has changed, or that it has loaded a new document.
// byReviewer is false for a move that the agent asked for.
func (h *History) Navigated(address string, newDocument, byReviewer bool, at time.Time) {
	moved := !SameRoute(address, h.page)
	if byReviewer && h.page != "" && (moved || newDocument && address != h.page) {
		h.addPending(timedStep{sessions.Step{Action: sessions.Navigate, URL: redact.URL(address)}, at.UnixMilli()}, false)
	}
	if moved || newDocument {
		h.taken, h.writes, h.arrived = nil, nil, at.UnixMilli()
	}
	h.page = address
}

// Wrote notes that the page has written something. what completes `the step "Delete" …`.
func (h *History) Wrote(what string, at time.Time) {
	h.writes = append(h.writes, write{what, at.UnixMilli()})
	if settled := len(h.writes) - maxWayBack; settled > 0 {
		h.taken = blame(h.taken, h.writes[:settled])
		h.writes = slices.Delete(h.writes, 0, settled)
	}
}

// Pending are the steps that the next comment will carry.
func (h *History) Pending() []sessions.Step {
	var steps []sessions.Step
	for _, step := range h.pending {
		steps = append(steps, step.Step)
	}
	return sessions.LatestSteps(steps)
}

// ClearPending starts the next comment's steps afresh. The way back stays.
func (h *History) ClearPending() { h.pending = nil }

// WayBack is how to get to where the tab is now. It lacks the [bar.Place].
func (h *History) WayBack() WayBack {
	return WayBack{Page: h.page, Steps: blame(h.taken, h.writes)}
}

// blame marks the step before each write, and any typing or choice shortly before that, since those are often saved
// after a delay. It is done late, because a step's report can come after its write's.
func blame(steps []Taken, written []write) []Taken {
	steps = slices.Clone(steps)
	for _, w := range written {
		isLast := true
		for i, step := range slices.Backward(steps) {
			if cmp.Or(step.Since, step.At)-pressTime.Milliseconds() > w.at {
				continue
			}
			isEdit := step.Step.Action == sessions.Type || step.Step.Action == sessions.Choose
			if (isLast || isEdit) && w.at-step.At <= writes.InputEffect.Milliseconds() {
				steps[i].Wrote = cmp.Or(step.Wrote, w.what)
			}
			isLast = false
		}
	}
	return steps
}

func (h *History) addPending(step timedStep, continues bool) {
	if last := len(h.pending) - 1; continues && last >= 0 && h.pending[last].Action == step.Action {
		h.pending = h.pending[:last]
	}
	h.pending = append(h.pending, step)
	slices.SortStableFunc(h.pending, func(a, b timedStep) int { return cmp.Compare(a.at, b.at) })
	h.pending = keepLast(h.pending, sessions.MaxSteps)
}

// SameRoute reports whether two addresses differ only in what a page changes as it is used: the query, and a fragment that is no path.
func SameRoute(a, b string) bool { return route(a) == route(b) }

func route(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	path, _, _ := strings.Cut(strings.TrimPrefix(parsed.Fragment, "!"), "?")
	if !strings.HasPrefix(path, "/") {
		path = ""
	}
	return parsed.Host + parsed.Path + "#" + path
}

func keepLast[T any](list []T, count int) []T { return slices.Delete(list, 0, max(0, len(list)-count)) }
