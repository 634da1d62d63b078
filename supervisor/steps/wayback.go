package steps

import (
	"fmt"
	"slices"

	"gloss/bar"
)

// WayBack is all that it takes to return to where a comment was written. It is stored, and never shown to the agent.
type WayBack struct {
	// Page is the address that the tab had.
	Page string `json:"page"`
	// AnswersForm says that the page came of a POST, so that its address does not lead to it.
	AnswersForm bool `json:"answersForm,omitempty"`
	// Steps are those taken on that page, oldest first.
	Steps []Taken `json:"steps,omitempty"`
	bar.Place
}

// Taken is a step that the reviewer took.
type Taken struct {
	bar.StepRequest
	// Since is when typing began, if this stands for several keys.
	Since int64 `json:"since,omitempty"`
	// Page is the address that the tab had before it.
	Page string `json:"page"`
	// Wrote is what it did that must not be done again, such as "sent a request".
	Wrote string `json:"wrote,omitempty"`
}

// Obstacle is why the step cannot be taken again, or "" if it can.
func (t Taken) Obstacle() string {
	switch {
	case t.Wrote != "":
		return fmt.Sprintf("the step %q %s, so it was not taken again", t.Step.Name(), t.Wrote)
	case t.Secret:
		return fmt.Sprintf("what was typed into %q is secret, so it was not kept", t.Step.Name())
	}
	return ""
}

// Route is a page to load, and steps that can be taken there.
type Route struct {
	Page  string
	Steps []Taken
}

// Routes are the ways to try, likeliest first, and why they may all fall short.
// None has a step with an [Taken.Obstacle], or goes on past one.
func (w WayBack) Routes() (routes []Route, obstacle string) {
	add := func(steps []Taken) {
		route := Route{w.Page, steps}
		if len(steps) > 0 {
			route.Page = steps[0].Page
		}
		if !slices.ContainsFunc(routes, func(other Route) bool { return other.Continues(route) && route.Continues(other) }) {
			routes = append(routes, route)
		}
	}
	first, last := -1, -1
	for i, step := range w.Steps {
		if reason := step.Obstacle(); reason != "" {
			if last, obstacle = i, reason; first < 0 {
				first = i
			}
		}
	}
	// What was written is still there after a load, so the steps since then may be all that it takes.
	add(w.Steps[last+1:])
	if first > 0 {
		add(w.Steps[:first])
	}
	if routes[0].Page != w.Page { // The steps changed the query, which may be enough.
		add(nil)
	}
	return routes, obstacle
}

// Continues reports whether r is the earlier route, followed by any number of steps.
func (r Route) Continues(earlier Route) bool {
	return r.Page == earlier.Page && len(r.Steps) >= len(earlier.Steps) &&
		slices.EqualFunc(r.Steps[:len(earlier.Steps)], earlier.Steps, func(a, b Taken) bool { return a.At == b.At })
}
