// Package steps records what the reviewer has done in one tab: the steps to attach to their next comment, and the way
// back to the page's current state.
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
	// MaxHistory is how many steps are kept in memory, across all routes. maxWayBack is how many are stored with a comment.
	MaxHistory, maxWayBack = 60, 20

	maxValueBytes   = 4 << 10
	maxControlBytes = 16 << 10
	maxTextBytes    = 200
)

// History is one tab's steps. It has no lock, so only the tab's queue may use it. The zero value is ready to use.
type History struct {
	page     string // the tab's current address
	previous string // its address before the current document or route
	arrived  int64  // when it reached the current document or route
	taken    []Taken
	pending  []timedStep // since the last comment
	pinned   []timedStep // earlier steps that were attached only to pins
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
	if step.At < h.arrived { // The step caused the navigation, and was reported after it.
		next.Page = h.previous
	}
	next.Step.Selector, next.Step.Text = public.Selector, public.Text // Masked, because messages may quote them.
	if len(step.Control) > maxControlBytes || len(step.Step.Value) > maxValueBytes {
		next.Control, next.Step.Value = nil, "" // The step can then no longer be replayed.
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

// Pending returns the steps to attach to the next comment.
func (h *History) Pending() []sessions.Step { return public(h.pending) }

// ForGeneral returns the steps to attach to a general comment. They include steps that are already attached to pins,
// because a general comment is often about what happened before those pins.
func (h *History) ForGeneral() []sessions.Step { return public(slices.Concat(h.pinned, h.pending)) }

// PassOn is called after the pending steps were attached to a pin. The next pin starts with no steps.
func (h *History) PassOn() {
	h.pinned, h.pending = keepLast(slices.Concat(h.pinned, h.pending), sessions.MaxSteps), nil
}

// ClearPending forgets the steps that would be attached to later comments. It does not change the way back.
func (h *History) ClearPending() { h.pinned, h.pending = nil, nil }

// ForgetCarried stops steps that are attached to a pin from also being attached to a later general comment.
func (h *History) ForgetCarried() { h.pinned = nil }

func public(timed []timedStep) []sessions.Step {
	var steps []sessions.Step
	for _, step := range timed {
		step.URL = redact.URL(step.URL) // Mask only now, because a secret field can be reported after the navigation.
		steps = append(steps, step.Step)
	}
	return sessions.LatestSteps(steps)
}

// Taken returns the latest steps, across all routes.
func (h *History) Taken() []Taken { return slices.Clone(h.taken) }

// WayBack returns the way back to the tab's state at the given time. The caller adds the [bar.Place] and the trail.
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

// SameRoute reports whether two addresses have the same host and path. It ignores the query, and any fragment that is not
// a path such as "#/orders", because a page changes those as it is used.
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
