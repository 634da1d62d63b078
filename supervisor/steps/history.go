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
	"gloss/sessions"
)

const (
	// MaxHistory is how many steps are kept in memory, on any route, and maxWayBack how many are stored with a comment.
	MaxHistory, maxWayBack = 60, 20

	maxValueBytes   = 4 << 10
	maxControlBytes = 16 << 10
	maxTextBytes    = 200
)

// History has no lock: only its tab's queue may call it. The zero value is ready to use.
type History struct {
	page     string // where the tab is
	previous string // where it was before it came to that document or route
	arrived  int64  // when it came there
	taken    []Taken
	pending  []timedStep // since the last comment
	pinned   []timedStep // before that, if only pins have carried them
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

	next := Taken{StepRequest: step, Page: h.page}
	if step.At < h.arrived { // It led here, and its report came late.
		next.Page = h.previous
	}
	next.Step.Selector, next.Step.Text = public.Selector, public.Text // A reason may name the step by these.
	if len(step.Control) > maxControlBytes || len(step.Step.Value) > maxValueBytes {
		next.Control, next.Step.Value = nil, "" // Its control will not be found.
	}
	if last := len(h.taken) - 1; step.Continues && last >= 0 && h.taken[last].Step.Action == step.Step.Action {
		next.Page, next.Since = h.taken[last].Page, h.taken[last].Began()
		h.taken = h.taken[:last]
	}
	h.taken = keepLast(append(h.taken, next), MaxHistory)
}

// Navigated notes that the tab's address has changed, or that it has loaded a new document.
// byReviewer is false for a move that the agent asked for.
func (h *History) Navigated(address string, newDocument, byReviewer bool, at time.Time) {
	moved := !SameRoute(address, h.page)
	if byReviewer && h.page != "" && (moved || newDocument && address != h.page) {
		h.addPending(timedStep{sessions.Step{Action: sessions.Navigate, URL: address}, at.UnixMilli()}, false)
	}
	if moved || newDocument {
		h.previous, h.arrived = h.page, at.UnixMilli()
	}
	h.page = address
}

// Pending are the steps that the next comment will carry.
func (h *History) Pending() []sessions.Step { return public(h.pending) }

// ForGeneral are those that a general comment carries. It is often about what happened before the pins that came between.
func (h *History) ForGeneral() []sessions.Step { return public(slices.Concat(h.pinned, h.pending)) }

// PassOn starts the next pin's steps afresh, once a pin has carried the pending ones.
func (h *History) PassOn() {
	h.pinned, h.pending = keepLast(slices.Concat(h.pinned, h.pending), sessions.MaxSteps), nil
}

// ClearPending forgets the steps that any later comment would carry. The way back stays.
func (h *History) ClearPending() { h.pinned, h.pending = nil, nil }

// ForgetCarried keeps a later comment from carrying the steps that an earlier one had.
func (h *History) ForgetCarried() { h.pinned = nil }

func public(timed []timedStep) []sessions.Step {
	var steps []sessions.Step
	for _, step := range timed {
		step.URL = redact.URL(step.URL) // Only now: the report of a secret field can come after the navigation.
		steps = append(steps, step.Step)
	}
	return sessions.LatestSteps(steps)
}

// Taken are the latest steps, on any route.
func (h *History) Taken() []Taken { return slices.Clone(h.taken) }

// WayBack is how to get to where the tab is at a moment. It lacks the [bar.Place] and the trail.
func (h *History) WayBack(at time.Time) WayBack {
	onPage := slices.DeleteFunc(h.Taken(), func(step Taken) bool { return step.At < h.arrived })
	return WayBack{Page: h.page, Steps: keepLast(onPage, maxWayBack), Arrived: h.arrived, At: at.UnixMilli()}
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

// Path is the part of an address that names its route, such as "/orders" or "/#/orders".
func Path(address string) string {
	_, path, _ := strings.Cut(strings.TrimSuffix(route(address), "#"), "/")
	return "/" + path
}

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
