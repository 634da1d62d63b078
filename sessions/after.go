package sessions

// Afters: how a pinned element looks once the agent has worked on its comment.

import (
	"encoding/json"
	"slices"
)

// Progress holds the state of a pinned element's After. Read it through [Progress.AfterState].
type Progress struct {
	// AfterDue is set from the agent's ready until the element has been photographed again.
	AfterDue bool   `json:"afterDue,omitempty"`
	After    *After `json:"after,omitempty"`
	// Interim is shown until there is an After.
	Interim *Interim `json:"interim,omitempty"`
}

// Interim holds pictures of an element from the agent's last look. The code may have changed since, so they are only
// displayed, never compared. The files belong to the look, and are not among [Comment.Files].
type Interim struct {
	Screenshot string  `json:"screenshot,omitempty"`
	Framed     *Framed `json:"framed,omitempty"`
}

// ShowInterim sets the interim pictures of the elements whose Afters Gloss has not tried to take yet. The keys are ids
// from [Comment.Targets].
func (r *Review) ShowInterim(pictures map[string]Interim) {
	for id, interim := range pictures {
		if p := r.progress(id); p != nil && p.AfterState() == AfterComing {
			p.Interim = &interim
		}
	}
}

// AfterState says who, if anyone, still has to take an element's After.
type AfterState int

// The states of an After.
const (
	// AfterSettled means that the After has been taken, or that none is needed.
	AfterSettled AfterState = iota
	// AfterComing means that Gloss has not tried to take it yet.
	AfterComing
	// AfterRetrying means that Gloss will try again, because the failure may be temporary.
	AfterRetrying
	// AfterNeedsReviewer means that Gloss cannot reach the element, or that the element has gone.
	AfterNeedsReviewer
)

// AfterState derives the state from the stored fields.
func (p Progress) AfterState() AfterState {
	switch {
	case !p.AfterDue:
		return AfterSettled
	case p.After == nil:
		return AfterComing
	case p.After.Retry:
		return AfterRetrying
	}
	return AfterNeedsReviewer
}

// IsOpenToReviewer reports whether the bar should take the After when the element appears in the reviewer's tab.
func (p Progress) IsOpenToReviewer() bool { return p.AfterDue && p.After != nil && !p.After.Found }

// After is a pinned element as it is now.
type After struct {
	Found      bool     `json:"found"`
	Changed    *bool    `json:"changed,omitempty"` // unset where there is nothing to compare with
	Screenshot string   `json:"screenshot,omitempty"`
	Changes    []Change `json:"changes,omitempty"`
	// Reason says why Gloss could not reach the element or, if the element was found, why Gloss could not compare it.
	// An element that is not found, with no reason, has gone.
	Reason string `json:"reason,omitempty"`
	// Recorded means that recorded responses were used instead of the app's server. Changed is then never false.
	Recorded bool `json:"recorded,omitempty"`
	Outcome

	// Unhovered means that only the element's unhovered style changed, so Screenshot should be compared with
	// [Pin.Unhovered].
	Unhovered bool `json:"unhovered,omitempty"`
	// Retry means that the failure may be temporary, such as a broken page or a crashed browser.
	Retry bool `json:"retry,omitempty"`
	// Framed is the element with its surroundings or, if it has gone, where it was.
	Framed *Framed `json:"framed,omitempty"`
	// Screen is the whole viewport, with the element outlined.
	Screen    string       `json:"screen,omitempty"`
	Elsewhere []SideEffect `json:"elsewhere,omitempty"`
	// Appearance has the same format as [Pin.Appearance]. A comment that reopens this one starts from it.
	Appearance json.RawMessage `json:"appearance,omitempty"`
}

// Files names the After's pictures.
func (a *After) Files() []string {
	names := []string{a.Screenshot, a.Screen, a.Framed.file()}
	for _, effect := range a.Elsewhere {
		names = append(names, effect.Before.file(), effect.After.file())
	}
	return withoutBlanks(names...)
}

// AwaitingAfter returns the elements that Gloss should photograph, as [Comment.Targets] does: those not tried yet, and
// those to retry. A comment of the last round is tried once even if it has been resolved, because that visit also finds
// the side effects on its page.
func (r *Review) AwaitingAfter() (due []Comment) {
	if r.Phase != Reviewing || r.Round > 1 && !r.IsAnswered(r.Round-1) { // The code may be half edited.
		return nil
	}
	for _, c := range r.Comments {
		if c.Resolved && c.SentIn != r.Round-1 {
			continue
		}
		for _, target := range c.Targets() {
			if state := target.AfterState(); state == AfterComing || state == AfterRetrying && !c.Resolved {
				due = append(due, target)
			}
		}
	}
	return due
}

// dropUnreachedAfters gives up on the Afters that can only be taken in the reviewer's tab. An After that failed
// on a broken page stays due.
func (r *Review) dropUnreachedAfters() {
	for i, c := range r.Comments {
		r.Comments[i] = c.withProgress(func(p *Progress) { p.AfterDue = p.AfterDue && p.AfterState() != AfterNeedsReviewer })
	}
}

// RecordAfter stores how a target looks now. The After stays due if the page was broken, or if the element was not
// found, because the reviewer may still reach it. Nothing is stored while the agent has a round, since the code may be
// half edited.
func (r *Review) RecordAfter(id string, after After) {
	if p := r.progress(id); p != nil && p.AfterDue && !r.withAgent() {
		*p = Progress{After: &after, AfterDue: !after.Found || after.Retry}
	}
}

// DropSideEffects removes side effects from the last round's Afters if wasAsked reports that a comment requested them.
func (r *Review) DropSideEffects(wasAsked func(SideEffect) bool) {
	for i, c := range r.Comments {
		if c.SentIn != r.Round-1 {
			continue
		}
		r.Comments[i] = c.withProgress(func(p *Progress) {
			if p.After != nil && slices.ContainsFunc(p.After.Elsewhere, wasAsked) {
				p.After = new(*p.After)
				p.After.Elsewhere = slices.DeleteFunc(slices.Clone(p.After.Elsewhere), wasAsked)
			}
		})
	}
}

// Change is one difference in an element that a person would notice.
type Change struct {
	// Property is "text", "width", "height", a CSS property, or "order" for its place among its siblings, such as "4th".
	Property string `json:"property"`
	From     string `json:"from"`
	To       string `json:"to"`
	// Of names the container that has changed, such as "the row", if it is not the element itself.
	Of string `json:"of,omitempty"`
	// Hovered means that the change is visible only on hover.
	Hovered bool `json:"hovered,omitempty"`
	// More counts the other visible elements of the same kind that have changed in the same way.
	More int `json:"more,omitempty"`
}

// Framed is a picture of an element, outlined, with enough around it to be understood.
type Framed struct {
	Picture string `json:"picture"`
	// Width and Height are the picture's, in CSS pixels, so that two can be shown at one scale.
	Width  int `json:"width"`
	Height int `json:"height"`
}

func (f *Framed) file() string {
	if f == nil {
		return ""
	}
	return f.Picture
}

// SideEffect is an element outside the pins whose styles have changed since a comment was written.
type SideEffect struct {
	Selector string `json:"selector"`
	// Name is what a person would call it, such as `the button "Export"`, and Route is the path of its page.
	Name    string   `json:"name,omitempty"`
	Route   string   `json:"route,omitempty"`
	Text    string   `json:"text"`
	Changes []Change `json:"changes,omitempty"`
	// Signatures has a key for each change. The key is the same for any element of the same kind, on any route.
	Signatures []string `json:"signatures,omitempty"`
	Before     *Framed  `json:"before,omitempty"`
	After      *Framed  `json:"after,omitempty"`
}
